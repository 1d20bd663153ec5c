import { serve } from "pawl/server";
import type { Page } from "playwright-core";
import { afterAll, expect, it } from "vitest";
import { flaky, support } from "./graphs.ts";
import { layoutFaults } from "./layout.ts";
import { button, eventually, node, say, settled, shows, tab, visit } from "./visit.ts";

const server = await serve({ graphs: { support, flaky }, db: ":memory:", port: 0, handleSignals: false });
afterAll(() => server.close({ graceMs: 0 }));

const PHONES = [
  { width: 320, height: 568 },
  { width: 390, height: 844 },
];

async function expectToFit(page: Page, what: string): Promise<void> {
  for (const phone of PHONES) {
    await page.setViewportSize(phone);
    // Long lists are laid out in the frames after a change of size.
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    expect.soft(await layoutFaults(page), `${what} at ${phone.width} px`).toEqual([]);
  }
}

async function expectEachTabToFit(page: Page, when: string): Promise<void> {
  for (const each of await page.getByRole("tab").all()) {
    await each.click();
    await expectToFit(page, `${when}: ${await each.textContent()}`);
  }
}

it("fits a phone in every view, where a call can be approved and its result read", async () => {
  const page = await visit(`${server.url}/#graph=support`);
  await page.getByRole("textbox", { name: "Message" }).waitFor();
  await expectToFit(page, "A new thread");
  await say(page, "Refund my kettle, which I ordered at https://shop.example/orders/2026/kitchen/kettles/A-1042");
  await settled(page, "Waiting");
  await expectEachTabToFit(page, "Waiting");

  await button(page, "Show or hide the threads").click();
  await page.getByRole("link", { name: /^Inbox/ }).click();
  await page.getByRole("heading", { name: "Inbox" }).waitFor();
  await button(page, "Approve and run").waitFor();
  await expectToFit(page, "Inbox");
  await page.goBack();

  await tab(page, "Conversation");
  await button(page, "Approve and run").click();
  await shows(page.getByRole("tabpanel"), "All done. Refunded 120.");
  await settled(page, "Finished");
  await expectEachTabToFit(page, "Finished");

  await tab(page, "Conversation");
  for (const name of ["Request", "1,350 tokens", "Send a signal"]) {
    await page.getByRole("button", { name }).last().click();
    await page.getByRole("dialog").waitFor();
    await expectToFit(page, name);
    await page.keyboard.press("Escape");
  }

  await button(page, "Search this run").click();
  await page.getByLabel("Text to find").fill("kettle");
  await expectToFit(page, "Search");
  await page
    .getByRole("button", { name: /find_order/ })
    .first()
    .click();
  await button(page, "Filter the rows").click();
  await expectToFit(page, "Details");

  await button(page, "Graph").click();
  await node(page, "tools").waitFor();
  await expectToFit(page, "Graph");
  await node(page, "tools").getByRole("button").click();
  await page.getByRole("tabpanel", { name: "Timeline" }).waitFor();

  await button(page, "Show or hide the threads").click();
  await expectToFit(page, "Threads");
  await page.getByRole("link", { name: "Store" }).click();
  await page.locator(".sidebar").waitFor({ state: "detached" });
  await expectToFit(page, "Store");
});

it("fits a failure on a phone, and would notice controls that overlap or overflow", async () => {
  const page = await visit(`${server.url}/#graph=flaky`);
  await button(page, "Run").waitFor();
  await expectToFit(page, "A form");
  await button(page, "Run").click();
  await settled(page, "Failed");
  await button(page, "Show where").click();
  await expectToFit(page, "Failed");

  await button(page, "Next step").evaluate((next) => next.style.setProperty("margin-left", "-20px"));
  await button(page, "Light or dark").evaluate((theme) => theme.style.setProperty("translate", "90px"));
  await eventually(() => layoutFaults(page)).toEqual(
    expect.arrayContaining([expect.stringContaining('overlaps "Next step"'), "The page scrolls sideways"]),
  );
});

it("shows a tool's whole name on a phone, beside its agent and its links", async () => {
  const page = await visit(`${server.url}/#graph=support`);
  await say(page, "Refund my kettle");
  await settled(page, "Waiting");
  await page.setViewportSize({ width: 320, height: 844 });
  const name = (await tab(page, "Conversation")).locator(".tool-call > header > code", { hasText: "find_order" });
  expect(await name.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
});
