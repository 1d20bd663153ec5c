import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "pawl/server";
import { SqliteSaver } from "pawl/sqlite";
import type { Page } from "playwright-core";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { checkout, late, order, parts, stuck, thrice, till } from "./status-graphs.ts";
import { button, eventually, node, settled, shows, tab, visit } from "./visit.ts";

const folder = mkdtempSync(join(tmpdir(), "pawl-status-"));
const graphs = { checkout, order, stuck, late, parts, thrice };
const server = await serve({ graphs, db: ":memory:", port: 0, handleSignals: false });
afterAll(async () => {
  await server.close({ graceMs: 0 });
  rmSync(folder, { recursive: true, force: true });
});

async function run(graph: keyof typeof graphs): Promise<Page> {
  const page = await visit(`${server.url}/#graph=${graph}`);
  await button(page, "Run").click();
  return page;
}

const statusOf = (page: Page, name: string) => eventually(() => node(page, name).getAttribute("data-status"));
const edge = (page: Page, id: string) =>
  eventually(() => page.locator(`.react-flow__edge[data-id="${id}"] .edge`).getAttribute("data-state"));

/** Expects the page's header and the thread's entry in the list to agree on a status. */
async function stands(page: Page, status: "Finished" | "Waiting" | "Failed" | "Stopped"): Promise<void> {
  await settled(page, status);
  const entry = page.getByRole("navigation", { name: "Threads" }).locator("[aria-current=page]");
  await eventually(() => entry.locator(".status-icon").first().getAttribute("aria-label")).toBe(status);
}

async function expectForks(page: Page, statuses: string[]): Promise<void> {
  const tree = await tab(page, "Forks");
  const icons = () => tree.locator(".fork > .status-icon").evaluateAll((all) => all.map((one) => one.ariaLabel));
  await eventually(icons).toEqual(statuses);
  await shows(tree, "2 forks");
}

it.each([
  ["ask", "Waiting", "Approve"],
  ["fail", "Failed", "Retry"],
  ["hang", "Stopped", "Continue"],
] as const)("after a fork, goes on in the original branch of a subgraph that did %s", async (next, status, action) => {
  Object.assign(till, { paid: 0, next });
  const page = await run("checkout");
  if (next === "hang") {
    await button(page, "Expand billing").click();
    await statusOf(page, "pay").toBe("running");
    await button(page, "Cancel run").click();
  }
  await stands(page, status);
  till.next = "ask";
  await page.getByRole("slider", { name: "Step" }).press("Home");
  await button(await tab(page, "Forks"), "Fork from step 0").click();
  await button(page, "Fork and run").click();
  await expectForks(page, [status, "Waiting"]);
  await settled(page, "Waiting");

  await page
    .locator(".fork", { has: page.locator(".status-icon") })
    .first()
    .click();
  await page.waitForURL(/fork=/);
  till.next = next === "ask" ? "ask" : "pay";
  await button(page, action).click();
  await stands(page, "Finished");
  await expectForks(page, ["Finished", "Waiting"]);
  await page.reload();
  await expectForks(page, ["Finished", "Waiting"]);
  expect([await button(page, action).count(), till.paid]).toEqual([0, 1]);
});

it("shows a failure as one whatever its error is called, and a timeout too", async () => {
  const page = await run("order");
  await stands(page, "Failed");
  await shows(page.locator(".halt"), "ship failed");
  await shows(page.locator(".halt"), "OrderCancelledError: The order is gone");
  await button(page, "Retry").waitFor();
  await statusOf(page, "ship").toBe("failed");
  await statusOf(page, "notify").toBe("stopped");
  await shows(node(page, "lookup"), "Failed, and handled");
  await edge(page, "lookup|unreached").toBe("idle");
  const rows = (await tab(page, "Timeline")).locator("button.span-row");
  await eventually(() => rows.filter({ hasText: "notify" }).getAttribute("data-outcome")).toBe("stopped");

  await page.goto(`${server.url}/#graph=late`);
  await button(page, "Run").click();
  await stands(page, "Failed");
  await shows(page.locator(".halt"), "The run failed inside work");
});

it("shows an inner node that failed in one of three Sends, and colours no edge beyond them", async () => {
  const page = await run("parts");
  await stands(page, "Failed");
  await shows(node(page, "worker"), "1 of 3 Sends failed");
  await shows(page.locator(".halt"), "check failed in worker");
  await button(page, "Expand worker").click();
  await statusOf(page, "check").toBe("failed");
  await edge(page, "__start__|worker").not.toBe("idle");
  await edge(page, "worker|merge").toBe("idle");
});

it("gives the total and the slowest time of a node that ran three times", async () => {
  const page = await run("thrice");
  await settled(page, "Finished");
  await eventually(() => node(page, "work").textContent()).toMatch(/[\d.]+ s in all\sslowest [\d.]+ s×3/);
});

it("tells forks, cancels and timeouts from a program's database alone, with no time that it lacks", async () => {
  const db = join(folder, "program.db");
  const checkpointer = SqliteSaver.fromConnString(db);
  const on = (thread_id: string, more = {}) => ({ checkpointer, configurable: { thread_id, ...more } });
  Object.assign(till, { paid: 0, next: "fail" });
  await checkout.invoke({}, on("forked")).catch(() => {});
  const { config, parentConfig } = await checkout.getState(on("forked"));
  till.next = "ask";
  await checkout.invoke(null, on("forked", parentConfig.configurable));
  till.next = "pay";
  await checkout.invoke(null, on("forked", config.configurable));
  await late.invoke({}, on("late")).catch(() => {});
  const stop = new AbortController();
  const listeners = [{ onEvent: ({ type }) => type === "task:start" && setImmediate(() => stop.abort()) }];
  await stuck.invoke({}, { ...on("cancelled"), signal: stop.signal, listeners }).catch(() => {});
  await checkpointer.close();

  const reader = await serve({ db, readOnly: true, port: 0, handleSignals: false });
  onTestFinished(() => reader.close({ graceMs: 0 }));
  const page = await visit(`${reader.url}/#thread=forked`);
  await expectForks(page, ["Finished", "Waiting"]);
  await page.goto(`${reader.url}/#thread=late`);
  await stands(page, "Failed");
  await page.goto(`${reader.url}/#thread=cancelled`);
  await stands(page, "Stopped");
  await shows(await tab(page, "Timeline"), "work");
  expect(await page.getByRole("main").textContent()).not.toMatch(/\d ms/);
});
