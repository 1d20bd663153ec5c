import { serve } from "pawl/server";
import { expect, it, onTestFinished } from "vitest";
import { supportDesk } from "../../apps/examples/src/support-desk/graph.ts";
import { Shop } from "../../apps/examples/src/support-desk/shop.ts";
import { button, eventually, node, say, settled, shows, visit } from "./visit.ts";

async function openDesk() {
  const shop = new Shop();
  const graphs = { desk: supportDesk(shop).compile({ description: "Ask about an order." }) };
  const server = await serve({ graphs, db: ":memory:", port: 0, handleSignals: false });
  onTestFinished(() => server.close({ graceMs: 0 }));
  return {
    page: await visit(server.url),
    refunded: (customer: string) => shop.orders(customer).map((o) => o.refunded),
  };
}

it("approves one call, edits another and rejects a third, and pays only what was allowed", async () => {
  const { page, refunded } = await openDesk();
  await shows(page.getByRole("tabpanel"), "Ask about an order.");
  await say(page, "Refund 1041, 1042 and 1043");
  await settled(page, "Waiting");
  await eventually(() => node(page, "refunds").getAttribute("data-status")).toBe("waiting");

  const calls = page.getByRole("region", { name: "Tool calls to review" }).getByRole("group", { name: "refund" });
  await shows(calls.nth(0), "1041");
  await button(calls.nth(0), "Approve").click();
  await shows(calls.nth(1), "1042");
  await button(calls.nth(1), "Edit").click();
  await calls.nth(1).getByLabel("cents").fill("6000");
  await shows(page.locator(".dock"), "1 still to decide");
  await button(calls.nth(2), "Reject").click();
  await calls.nth(2).getByLabel("Reason").fill("Still in transit");
  expect(refunded("ada")).toEqual([0, 0, 0]);

  await button(page, "Submit").click();
  await settled(page, "Finished");
  expect(refunded("ada")).toEqual([4900, 6000, 0]);
  const answer = page.locator(".message[data-role=ai]").last();
  await shows(answer, "{ order: 1042, cents: 6000 }");
  await shows(answer, '{ order: 1043, reason: "Still in transit" }');
  await shows(page.getByRole("article", { name: "Call of Resolution" }), "refunds · scripted");
});

it("resumes as the customer who began the thread, in a page that never chose one", async () => {
  const { page, refunded } = await openDesk();
  await button(page, "Options").click();
  await page.getByLabel("customer").fill("ben");
  await button(page, "Done").click();
  await say(page, "Refund 2001");
  await settled(page, "Waiting");

  const colleague = await visit(page.url());
  await shows(colleague.locator(".composer"), "New input drops the open interrupts");
  await button(colleague, "Approve and run").click();
  await settled(colleague, "Finished");
  expect(refunded("ben")).toEqual([19_900]);
  await shows(colleague.locator(".composer"), "customer: ben");
});
