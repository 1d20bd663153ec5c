import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { START, StateGraph } from "pawl";
import { type ServeOptions, serve } from "pawl/server";
import { SqliteSaver } from "pawl/sqlite";
import { record } from "pawl/viewer";
import type { Page } from "playwright-core";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { ledger, planner, tour } from "../../apps/viewer/src/fixtures/nested.ts";
import { copyOf } from "../formats/copy.ts";
import { chain, State } from "../threads/graphs.ts";
import { button, eventually, node, say, settled, shows, tab, visit } from "./visit.ts";

const folder = mkdtempSync(join(tmpdir(), "pawl-viewer-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

async function start(options: ServeOptions): Promise<string> {
  const server = await serve({ port: 0, handleSignals: false, ...options });
  onTestFinished(() => server.close({ graceMs: 0 }));
  return server.url;
}

async function run(graph: object): Promise<Page> {
  const page = await visit(await start({ graphs: { graph }, db: ":memory:" }));
  await button(page, "Run").click();
  await settled(page, "Finished");
  return page;
}

const crumbs = (page: Page) => page.getByRole("navigation", { name: "Graphs stepped into" });
const key = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

async function forkWith(page: Page, name: string, json: string): Promise<void> {
  await tab(page, "State");
  await button(page, "Edit and fork").click();
  await page.getByRole("dialog").getByLabel(name, { exact: true }).fill(json);
  await button(page, "Fork and run").click();
}

async function findWhoWroteMinus999(page: Page): Promise<void> {
  await tab(page, "State");
  await button(page, "History of total").click();
  const write = page.getByRole("list", { name: "Writers" }).getByRole("listitem").filter({ hasText: "-999" });
  await shows(write, "books › count › fees");
  await write.getByRole("button").click();
  await shows(crumbs(page), "bookscount");
  await shows(page.locator(".scrubber"), "Step 1 of 1");
  await shows(page.getByRole("region", { name: "Details of fees" }), "Wrotetotal-999");
}

it("shows who wrote -999 on a server, and forks two subgraphs down", async () => {
  const page = await run(ledger().compile());
  await findWhoWroteMinus999(page);
  await forkWith(page, "total", "7");
  await shows(page.getByRole("dialog").getByRole("alert"), "This step ran fees, sales, tips. Choose");
  await page.getByLabel("Continue as if written by").selectOption("fees");
  await button(page, "Fork and run").click();
  await shows(key(page, "note"), "Closed at 7, reported");
  await settled(page, "Finished");
  await shows(page.getByRole("tab", { name: "Forks" }), "2");
});

it("shows who wrote -999 in a database, without the code", async () => {
  const db = join(folder, "ledger.db");
  const checkpointer = SqliteSaver.fromConnString(db);
  await ledger()
    .compile({ checkpointer })
    .invoke({}, { configurable: { thread_id: "t" } });
  await checkpointer.close();
  await findWhoWroteMinus999(await visit(`${await start({ db, readOnly: true })}/#thread=t`));
});

it("opens a recording on its result, shows who wrote -999, links inside, and says when a link leads nowhere", async () => {
  const file = pathToFileURL(join(folder, "ledger.html"));
  await record(ledger().compile(), file, (graph) => graph.invoke({}));
  const page = await visit(file.href);
  await shows(key(page, "note"), '"Closed at -892, reported"');
  expect(await page.locator(".diff-line").count()).toBe(0);
  await findWhoWroteMinus999(page);

  await page.waitForURL(/inside=/);
  await page.reload();
  await shows(page.getByRole("region", { name: "Details of fees" }), "-999");
  expect(await node(page, "open").count()).toBe(0);
  await button(page, "Step out").click();
  await shows(page.locator(".scrubber"), "countStep 1 of 2");
  await page.keyboard.press("u");
  await shows(page.locator(".scrubber"), "booksStep 2 of 3");

  for (const [field, what] of [
    ["step", "step"],
    ["inside", "inner graph"],
  ]) {
    await page.goto(`${file.href}#${field}=gone`);
    await page.getByRole("heading", { name: `There is no such ${what} here` }).waitFor();
    expect(await page.locator(".scrubber").count()).toBe(0);
  }
  await button(page, "Show the latest step").click();
  await shows(page.locator(".scrubber"), "reportStep 3 of 3");
});

it("steps from a node into one of its Sends, and forks there", async () => {
  const page = await run(tour(["Oslo", "Rome", "Lima"]).compile());
  await button(node(page, "visit"), "Step into visit").click();
  await page.getByRole("dialog").getByRole("button", { name: /Rome/ }).click();
  await shows(crumbs(page), "Call 2 of 3");
  await button(page, "Next call").click();
  await tab(page, "State");
  await shows(key(page, "city"), "Lima");
  await button(page, "Previous step").click();
  await forkWith(page, "hotel", '"a tent"');
  await crumbs(page).waitFor({ state: "detached" });
  await settled(page, "Finished");
  await shows(key(page, "lines"), "Booked a tent");
  await shows(key(page, "lines"), "Booked Hotel Rome");
});

it("steps into an agent from its tool call and its row, and forks its conversation", async () => {
  const page = await visit(await start({ graphs: { planner: planner() }, db: ":memory:" }));
  await say(page, "Tell me about pawls");
  await settled(page, "Finished");
  await button(page.getByRole("article", { name: "Call of researcher" }), "Step into researcher").click();
  await shows(page.getByRole("article", { name: "Call of search" }), "A pawl stops a ratchet.");
  await page.goBack();
  await tab(page, "State");
  await shows(key(page, "todos"), "by tools › write_todos");
  await button(await tab(page, "Timeline"), "Step into researcher").click();
  await shows(page.locator(".scrubber"), "Step 3 of 3");

  await button(page, "Previous step").click();
  await tab(page, "State");
  await button(page, "Edit and fork").click();
  const messages = page.getByRole("dialog").getByLabel("messages", { exact: true });
  await messages.fill((await messages.inputValue()).replace("stops a ratchet", "clicks"));
  await button(page, "Fork and run").click();
  await crumbs(page).waitFor({ state: "detached" });
  await shows(await tab(page, "Conversation"), "In short. Found: A pawl clicks.");
});

it("says why an inner graph cannot be edited, and forks an undeclared one as it is", async () => {
  const inner = (options = {}) => chain({ work: () => ({ data: 1 }) }).compile(options);
  const hidden = inner();
  const nodes = { hidden: (state) => hidden.invoke(state), unsaved: inner({ checkpointer: false }) };
  const page = await run(new StateGraph(State).addSequence(nodes).addEdge(START, "hidden").compile());
  await button(node(page, "hidden"), "Step into hidden").click();
  await forkWith(page, "data", "2");
  await shows(page.getByRole("dialog").getByRole("alert"), "subgraphs option");
  await page.getByRole("dialog").getByLabel("data", { exact: true }).fill("1");
  await button(page, "Fork and run").click();
  await shows(page.locator(".scrubber"), "unsavedStep 3 of 3");
  await settled(page, "Finished");
  await button(node(page, "unsaved"), "Step into unsaved").click();
  await button(page, "Edit and fork").click();
  await shows(page.getByRole("dialog").getByRole("alert"), "not saved in this thread");
});

it.each(["format-1.db", "server-3.db"])(
  "steps into the paused agent of %s, which the last release wrote",
  async (file) => {
    const page = await visit(`${await start({ db: await copyOf(file), readOnly: true })}/#thread=paused`);
    await shows(page.locator(".dock"), "Refund 20?");
    await button(node(page, "agent"), "Step into agent").click();
    await shows(page.locator(".scrubber"), "toolsStep 2 of 2");
    await shows(page.getByRole("article", { name: "Call of notify" }), "notify: sent");
    await eventually(() => node(page, "tools").getAttribute("data-status")).toBe("waiting");
    await tab(page, "State");
    await button(page, "History of messages").click();
    await shows(page.getByRole("list", { name: "History of messages" }), 'agent0{ type: "ai"');
  },
);
