import { START, StateGraph } from "@pawl/graph";
import { InMemoryStore } from "@pawl/memory";
import { AIMessage, MessagesAnnotation } from "@pawl/messages";
import { expect, test } from "vitest";
import { ToolNode } from "../node/tool-node.ts";
import { createMemoryTools } from "./memory-tools.ts";

const tools = createMemoryTools<{ user: string[] }>({ namespace: ({ user }) => ["memories", ...user], limit: 2 });
const [save, search, remove] = tools;
const as = (store: InMemoryStore, ...user: string[]) => ({ store, context: { user } });

test("a memory can be saved, found, corrected and deleted", async () => {
  const ada = as(new InMemoryStore(), "ada");
  await save.invoke({ text: "Takes the train" }, ada);
  await save.invoke({ text: "Likes pizza" }, ada);
  const found = await search.invoke({ query: "pizza" }, ada);
  expect(found).toEqual([{ id: expect.any(String), text: "Likes pizza" }]);
  const id = found[0]?.id as string;
  await save.invoke({ id, text: "Hates pizza" }, ada);
  expect(await search.invoke({ query: "pizza" }, ada)).toEqual([{ id, text: "Hates pizza" }]);
  await remove.invoke({ id }, ada);
  expect(await search.invoke({}, ada)).toMatchObject([{ text: "Takes the train" }]);
});

test("a query that shares no word with any memory lists the user's memories", async () => {
  const store = new InMemoryStore();
  await save.invoke({ text: "Prefers email" }, as(store, "ada"));
  await save.invoke({ text: "Contact by post" }, as(store, "bob"));
  const found = await search.invoke({ query: "contact preference" }, as(store, "ada"));
  expect(found).toMatchObject([{ text: "Prefers email" }]);
});

test("one user cannot read, replace or delete another's memory, whatever the model sends", async () => {
  const store = new InMemoryStore();
  await store.put(["memories", "ada"], "k", { text: "secret" });
  const bob = as(store, "bob");
  const extra = { namespace: ["memories", "ada"], user: ["ada"] };
  expect(await search.invoke({ query: "secret", ...extra }, bob)).toEqual([]);
  await expect(save.invoke({ id: "k", text: "mine", ...extra }, bob)).rejects.toThrow("No memory has the id");
  await expect(remove.invoke({ id: "k", ...extra }, bob)).rejects.toThrow("No memory has the id");
  expect((await store.get(["memories", "ada"], "k"))?.value).toEqual({ text: "secret" });
});

test("a search leaves out the namespaces below its own, however many items they have", async () => {
  const store = new InMemoryStore();
  for (let n = 0; n < 150; n++) await store.put(["memories", "acme", "ada"], `k${n}`, { text: "red tea" });
  for (const key of ["a", "b", "c"]) await store.put(["memories", "acme"], key, { text: "tea" });
  const found = await search.invoke({ query: "red tea" }, as(store, "acme"));
  expect(found.map(({ id }) => id)).toEqual(["a", "b"]);
});

test.each([
  [{ store: new InMemoryStore(), context: { user: [undefined] } }, "non-empty strings"],
  [{ store: new InMemoryStore() }, "namespace function"],
  [{ context: { user: ["ada"] } }, "need a store"],
])("a mistake in the program fails the node instead of going to the model", async (config, cause) => {
  const asked = new AIMessage({ content: "", tool_calls: [{ id: "1", name: "search_memories", args: {} }] });
  await expect(new ToolNode(tools).invoke([asked], config)).rejects.toThrow(cause);
});

test("saves that are run again add no second copies", async () => {
  const store = new InMemoryStore();
  let attempts = 0;
  async function remember(): Promise<void> {
    for (const text of ["Likes tea", "Likes jam"]) await save.invoke({ text });
    if (attempts++ === 0) throw new Error("lost");
  }
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("remember", remember, { retryPolicy: { initialInterval: 1, jitter: false } })
    .addEdge(START, "remember")
    .compile();
  await graph.invoke({ messages: "hi" }, as(store, "ada"));
  expect(attempts).toBe(2);
  expect((await store.search(["memories"])).map(({ value }) => value.text)).toEqual(["Likes tea", "Likes jam"]);
});

type Ids = { userId?: unknown; org?: string; user?: { id?: string } };

test.each<[string, (context: Ids) => string, Ids]>([
  ...[undefined, null, Number.NaN, "", {}].map((userId): [string, (context: Ids) => string, Ids] => [
    `user-${userId}`,
    (context) => `user-${context.userId}`,
    { userId },
  ]),
  ["undefined-notes", ({ userId }) => `${userId}-notes`, {}],
  ["member", ({ userId }) => `member${userId}`, { userId: "" }],
  ["user-undefined", ({ user }) => `user-${user?.id}`, { user: {} }],
])("the label %s, built from a missing value, fails the node", async (label, labelOf, context) => {
  const node = new ToolNode(createMemoryTools<Ids>({ namespace: (given) => ["memories", labelOf(given)] }));
  const asked = new AIMessage({ content: "", tool_calls: [{ id: "1", name: "save_memory", args: { text: "Tea" } }] });
  const store = new InMemoryStore();
  await expect(node.invoke([asked], { store, context })).rejects.toThrow(JSON.stringify(["memories", label]));
  expect(await store.listNamespaces()).toEqual([]);
});

test.each<[string, (context: Ids) => string]>([
  ["default", ({ org }) => org ?? "default"],
  ["org-none", ({ org }) => `org-${org ?? "none"}`],
  ["notes", ({ org }) => `notes${org ?? ""}`],
  ["personal", ({ org }) => (org ? `org-${org}` : "personal")],
  ["undefined-behaviour", () => "undefined-behaviour"],
])("the label %s, which is a fallback or a word, is used", async (label, labelOf) => {
  const [saveThere] = createMemoryTools<Ids>({ namespace: (given) => [labelOf(given)] });
  const store = new InMemoryStore();
  await saveThere.invoke({ text: "Tea" }, { store, context: {} });
  expect(await store.listNamespaces()).toEqual([[label]]);
});
