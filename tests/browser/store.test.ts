import { Auth } from "@langchain/langgraph-sdk/auth";
import {
  AIMessage,
  Annotation,
  type BaseStore,
  HumanMessage,
  InMemoryStore,
  MessagesAnnotation,
  START,
  StateGraph,
} from "pawl";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { serverForTest } from "../server/harness.ts";
import { ownStore } from "../server/own-store.ts";
import { button, eventually, settled, shows, tab, visit } from "./visit.ts";

const MINUTE = 60_000;

async function openStore(store: BaseStore): Promise<Page> {
  const page = await visit((await serverForTest({ store })).url);
  await page.getByRole("link", { name: "Store" }).click();
  return page;
}

const field = (page: Page, name: string) => page.getByRole("dialog").getByLabel(name, { exact: true });
const confirmation = (page: Page, text: string) => shows(page.getByRole("dialog").getByRole("alert"), text);
const closed = (page: Page) => page.getByRole("dialog").waitFor({ state: "detached" });

async function retype(page: Page, name: string, change: (json) => unknown): Promise<void> {
  const json = JSON.parse(await field(page, name).inputValue());
  change(json);
  await field(page, name).fill(JSON.stringify(json));
}

it.each([
  ["Pawl's store", () => new InMemoryStore()],
  ["a store without versions", ownStore],
])("asks before it replaces or deletes an item of %s, and loses no other writer's value", async (_, make) => {
  const store = make();
  const namespace = ["users", "ada@example.com"];
  const stored = async () => (await store.get(namespace, "drink"))?.value;
  await store.put(namespace, "drink", { name: "tea" });
  const page = await openStore(store);

  await button(page, "Add item").click();
  expect((await page.getByRole("dialog").textContent())?.includes("has no versions")).toBe(!store.supportsVersions);
  await field(page, "Namespace").fill(JSON.stringify(namespace));
  await field(page, "Key").fill("drink");
  await field(page, "Value").fill('{ "name": "milk" }');
  await button(page, "Save").click();
  await confirmation(page, "already exists");
  await confirmation(page, "tea");
  expect(await stored()).toEqual({ name: "tea" });
  await button(page, "Replace it with mine").click();
  await shows(page.getByRole("article"), "milk");

  await button(page, "Edit drink").click();
  await field(page, "Value").fill('{ "name": "water" }');
  await store.put(namespace, "drink", { name: "coffee" });
  await button(page, "Save").click();
  await confirmation(page, "coffee");
  expect(await field(page, "Value").inputValue()).toBe('{ "name": "water" }');
  expect(await stored()).toEqual({ name: "coffee" });

  await button(page, "Delete").click();
  await confirmation(page, "Delete this item?");
  await store.put(namespace, "drink", { name: "juice" });
  await button(page, "Delete for good").click();
  await confirmation(page, "juice");
  expect(await stored()).toEqual({ name: "juice" });
  await button(page, "Delete").click();
  await button(page, "Delete for good").click();
  await page.getByText("Nothing is stored here").waitFor();
});

it.each(["changed", "deleted"])("keeps the types of an edit of an item that another writer has %s", async (how) => {
  const store = new InMemoryStore();
  const value = { note: "old", at: new Date(0), total: 1n, tags: new Map([["a", new Set([1])]]) };
  await store.put(["orders"], "1", value);
  const page = await openStore(store);
  await button(page, "Edit 1").click();
  await retype(page, "Value", (json) => Object.assign(json, { note: "new", total: "2" }));
  await (how === "deleted" ? store.delete(["orders"], "1") : store.put(["orders"], "1", { at: "soon" }));
  await button(page, "Save").click();
  await button(page, how === "deleted" ? "Add it again" : "Replace it with mine").click();
  await closed(page);
  expect((await store.get(["orders"], "1"))?.value).toEqual({ ...value, note: "new", total: 2n });
});

it("browses, edits and deletes in place when a handler of Auth puts labels before namespaces", async () => {
  const auth = new Auth()
    .authenticate(() => ({ identity: "ada", permissions: [] }))
    .on("store", ({ value }) => void value.namespace?.unshift("acme"));
  const { url, client } = await serverForTest({ auth });
  const stored = async () =>
    (await client.store.searchItems([])).items.map(({ namespace, value }) => [namespace, value]);
  await client.store.putItem(["notes", "food"], "drink", { name: "tea" });
  const page = await visit(`${url}/#page=store`);
  await button(page, "food").click();
  await page.getByPlaceholder("Search in notes / food").waitFor();
  await button(page, "Edit drink").click();
  await field(page, "Value").fill('{ "name": "milk" }');
  await button(page, "Save").click();
  await shows(page.getByRole("article"), "milk");
  expect(await stored()).toEqual([[["acme", "notes", "food"], { name: "milk" }]]);

  await button(page, "Edit drink").click();
  await client.store.putItem(["notes", "food"], "drink", { name: "juice" });
  await button(page, "Save").click();
  await confirmation(page, "juice");
  await button(page, "Delete").click();
  await button(page, "Delete for good").click();
  await closed(page);
  expect(await stored()).toEqual([]);
});

it("keeps an edited item's types, expiry and index setting, and names a part that does not fit its type", async () => {
  let now = 0;
  const store = new InMemoryStore({ clock: () => now, ttl: { refreshOnRead: false } });
  const value = { note: "old", at: new Date(0), total: 1n, tags: new Map([["a", new Set([1])]]) };
  await store.put(["orders"], "1", value, false, { ttl: 10 });
  now = 9 * MINUTE;
  const page = await openStore(store);
  await button(page, "Edit 1").click();
  await retype(page, "Value", (json) => Object.assign(json, { note: "new", total: "lots" }));
  await button(page, "Save").click();
  await confirmation(page, "value.total is a bigint");
  await retype(page, "Value", (json) => Object.assign(json, { total: "9007199254740993" }));
  await button(page, "Save").click();
  await closed(page);
  expect((await store.get(["orders"], "1"))?.value).toEqual({ ...value, note: "new", total: 9007199254740993n });
  expect(await store.search([], { query: "new" })).toEqual([]);
  now = 10 * MINUTE;
  expect(await store.get(["orders"], "1")).toBeNull();
});

it("finds keys and namespaces, lists every namespace, and leaves a page that has emptied", async () => {
  const store = new InMemoryStore();
  for (let n = 100; n < 310; n++) await store.put(["users", `u${n}`], `pref${n}`, { text: "none" });
  for (let n = 0; n < 26; n++) await store.put(["zoo"], `animal ${n}`, n);
  const page = await openStore(store);
  const keys = () => eventually(() => page.locator("article header code").allTextContents());
  for (const [words, found] of [
    ["PREF207", ["pref207"]],
    ["users / u305", ["pref305"]],
  ]) {
    await page.getByLabel("Search the store").fill(words);
    await page.keyboard.press("Enter");
    await keys().toEqual(found);
  }
  await button(page, "users / u305").click();
  for (let more = 0; more < 4; more++) await button(page, "More namespaces").click();
  await button(page, "u309").click();
  await keys().toEqual(["pref309"]);

  await button(page.getByRole("navigation", { name: "Namespaces" }), "zoo").click();
  await keys().toContain("animal 0");
  await button(page, "Next page").click();
  await button(page, "Edit animal 25").click();
  await button(page, "Delete").click();
  await button(page, "Delete for good").click();
  await keys().toHaveLength(25);
  expect(await button(page, "Previous page").isDisabled()).toBe(true);
});

it("keeps the types and the whole of an edited state key, and shows an item added to its front as one insertion", async () => {
  const rows = [1, 2, 3].map((n) => ({ n, at: new Date(n), bytes: Uint8Array.of(n) }));
  const long = "x".repeat(210_000);
  const seen = [];
  const typed = new StateGraph(Annotation.Root({ ...MessagesAnnotation.spec, order: Annotation<object> }))
    .addNode("make", () => ({ order: { rows, long }, messages: [new AIMessage({ content: "Hi", id: "a" })] }))
    .addNode("use", (state) => void seen.push(state))
    .addEdge(START, "make")
    .addEdge("make", "use")
    .compile();
  const { url, client } = await serverForTest({ graphs: { typed } });
  const { thread_id } = await client.threads.create();
  await client.runs.wait(thread_id, "typed", { input: {} });
  const page = await visit(`${url}/#graph=typed&thread=${thread_id}`);
  await settled(page, "Finished");
  const state = await tab(page, "State");
  await page.getByRole("slider", { name: "Step" }).press("ArrowLeft");
  await button(state, "Edit and fork").click();
  await retype(page, "order", ({ rows }) => rows.unshift({ n: 0, at: "2030-01-31" }) && rows.pop());
  await retype(page, "messages", (messages) => messages.push({ role: "user", content: "Bye" }));
  await button(page, "Fork and run").click();
  await eventually(() => seen.length).toBe(2);
  expect(seen[1].order).toEqual({ rows: [{ n: 0, at: new Date("2030-01-31") }, ...rows.slice(0, 2)], long });
  expect(seen[1].messages.map((message) => message.constructor)).toEqual([AIMessage, HumanMessage]);

  await shows(page.locator(".scrubber"), "Step 3 of 3");
  await page.getByRole("slider", { name: "Step" }).press("ArrowLeft");
  const lines = state.getByRole("region", { name: "order" }).locator(".diff-line");
  await eventually(() => lines.locator("> :not(.json)").allTextContents()).toEqual(["+", ".rows[0]", "−", ".rows[2]"]);
});
