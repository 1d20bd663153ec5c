import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { serve } from "pawl/server";
import { SqliteSaver } from "pawl/sqlite";
import { record } from "pawl/viewer";
import type { Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { batch, trip } from "./long-graphs.ts";
import { button, eventually, shows, tab, visit } from "./visit.ts";

const folder = mkdtempSync(join(tmpdir(), "pawl-timeline-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const file = (name: string): URL => pathToFileURL(join(folder, `${name}.html`));
beforeAll(() => record(trip, file("trip"), (graph) => graph.invoke({})));

const names = (page: Page): Promise<string[]> => page.locator(".span-name > span.clip").allTextContents();
const chosen = (page: Page): Locator => page.locator('.span-row[aria-pressed="true"]');

/** Whether the middle of an element can be seen, with nothing over it. */
const inView = (element: Locator): Promise<boolean> =>
  element.evaluate((row) => {
    const { x, y, width, height } = row.getBoundingClientRect();
    return row.contains(row.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  });

async function find(page: Page, text: string): Promise<Locator> {
  await button(page, "Search this run").click();
  await page.getByLabel("Text to find").fill(text);
  return page.getByRole("region", { name: "Matches" }).getByRole("button");
}

it("sorts, filters and collapses the timeline, by pointer and by keyboard", async () => {
  const page = await visit(`${file("trip").href}#view=timeline`);
  await eventually(() => names(page)).toContain("geocode");
  await button(page, "Collapse all").click();
  await eventually(() => names(page)).toEqual(["plan", "ask", "pack"]);
  await page.getByLabel("Sort the rows").selectOption("tokens");
  await eventually(() => names(page)).toEqual(["ask", "plan", "pack"]);
  await shows(page.locator("button.span-row").first(), "1,020 tok");

  await button(page, "Filter the rows").click();
  await page.getByLabel("Filter by kind").selectOption("model");
  await eventually(() => page.locator("button.span-row > small").allTextContents()).toEqual([
    "910 tok",
    expect.any(String),
    "110 tok",
    expect.any(String),
  ]);
  await page.getByLabel("Filter by kind").selectOption("tool");
  await eventually(() => names(page)).toEqual(["weather", "geocode"]);
  await page.getByLabel("Sort the rows").selectOption("duration");
  await eventually(() => names(page)).toEqual(["geocode", "weather"]);
  await page.getByLabel("Filter by status").selectOption("failed");
  await eventually(() => names(page)).toEqual(["weather"]);
  await page.getByLabel("Filter by name").fill("GEO");
  await shows(page.getByRole("tabpanel"), "No task or call matches");
  await page.getByLabel("Sort the rows").selectOption("start");
  await button(page, "Filter the rows").click();

  for (const key of ["Home", "j", "ArrowDown", "c"]) await page.keyboard.press(key);
  await eventually(() => names(page)).toEqual(["plan", "ask", "agent", "tools", "agent", "pack"]);
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("region", { name: "Details of tools" }).waitFor();
  await button(page, "Collapse").click();
  await eventually(() => names(page)).toEqual(["plan", "ask", "pack"]);
});

it("leads from a failure's banner to the innermost failed row among 1,000 Sends, whatever hides it", async () => {
  await expect(record(batch, file("batch"), (graph) => graph.invoke({}))).rejects.toThrow("617");
  const page = await visit(file("batch").href);
  await tab(page, "Timeline");
  await button(page, "Collapse all").click();
  await eventually(() => names(page)).toEqual(["price ×1,000"]);
  await button(page, "Show where").click();
  await shows(page.getByRole("region", { name: "Details of parse" }), "item 617 is not a number");
  await eventually(() => inView(chosen(page))).toBe(true);

  await button(page, "Filter the rows").click();
  await page.getByLabel("Filter by name").fill("fetch");
  await chosen(page).waitFor({ state: "detached" });
  await button(page, "Show where").click();
  await eventually(() => inView(chosen(page))).toBe(true);

  await page.waitForURL(/span=/);
  const linked = await visit(`${file("batch").href}#${/span=[^&]+/.exec(page.url())?.[0]}`);
  await shows(chosen(linked), "parse");
  await eventually(() => inView(chosen(linked))).toBe(true);
});

it("finds text at every depth, in any script and case, and leads to its row or step", async () => {
  const page = await visit(file("trip").href);
  const hits = await find(page, "GROSSE STRASSE");
  const argument = hits.filter({ hasText: "geocodearguments" });
  expect(await argument.locator("mark").textContent()).toBe("Große Straße");
  await shows(argument, "Step 2, in ask");
  await argument.click();
  await shows(chosen(page), "geocode");

  for (const [query, found] of [
    ["ΟΔΌΣ", "Οδός"],
    ["сервер", "Сервер"],
    ["天気", "天気"],
  ] as const) {
    await find(page, query);
    await eventually(() => hits.first().locator("mark").textContent()).toBe(found);
    await page.keyboard.press("Escape");
  }
  await page.keyboard.press("s");
  await page.getByLabel("Text to find").fill("nowhere");
  await shows(page.getByRole("dialog"), "Nothing matches.");
  await page.getByLabel("Text to find").fill("izmir");
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  await shows(page.getByRole("tabpanel", { name: "State" }), "İzmir");
  await shows(page.locator(".scrubber"), "Step 1 of 3");
});

it("searches a database that is opened without its code", async () => {
  const db = join(folder, "trips.db");
  const checkpointer = SqliteSaver.fromConnString(db);
  await trip.invoke({}, { checkpointer, configurable: { thread_id: "trip" } });
  await checkpointer.close();
  const server = await serve({ graphs: {}, db, readOnly: true, port: 0, handleSignals: false });
  onTestFinished(() => server.close({ graceMs: 0 }));
  const page = await visit(`${server.url}/#thread=trip`);
  await (await find(page, "ερμού")).first().click();
  await shows(page.getByRole("tabpanel"), "Οδός Ερμού");
});
