import { Document } from "@langchain/core/documents";
import {
  Annotation,
  Codec,
  createAgent,
  createSwarm,
  MemorySaver,
  modelCallLimitMiddleware,
  START,
  StateGraph,
} from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { scriptedModel } from "pawl/testing";
import { expect, test } from "vitest";

const State = Annotation.Root({
  log: Annotation<string[]>({ reducer: (log, more) => [...log, ...more], default: () => [] }),
  item: Annotation<unknown>,
});
const thread = { configurable: { thread_id: "t" } };
const chain = (first = () => ({ log: ["a"], item: "tea" })) =>
  new StateGraph(State)
    .addNode("a", first)
    .addNode("b", () => ({ log: ["b"] }))
    .addEdge(START, "a")
    .addEdge("a", "b");

test("an assigned checkpointer and breakpoint take effect, for this graph and not for its copies", async () => {
  const graph = chain().compile();
  const copy = graph.withConfig({ tags: ["copy"] });
  graph.checkpointer = new MemorySaver();
  graph.interruptBefore = ["b"];
  expect((await graph.invoke({}, thread)).log).toEqual(["a"]);
  expect((await graph.getState(thread)).next).toEqual(["b"]);
  expect((await copy.invoke({})).log).toEqual(["a", "b"]);
  expect(() => Object.assign(graph, { interruptBefore: ["c"] })).toThrow('"c"');
  expect(graph.interruptBefore).toEqual(["b"]);
});

test("a breakpoint that is assigned to a subgraph, or to an agent of a team, stops there", async () => {
  const child = chain().compile();
  const parent = new StateGraph(State).addNode("child", child).addEdge(START, "child");
  const graph = parent.compile({ checkpointer: new MemorySaver() });
  child.interruptBefore = ["b"];
  await graph.invoke({}, thread);
  expect((await graph.getState(thread, { subgraphs: true })).tasks[0]?.state).toMatchObject({ next: ["b"] });
  expect([...graph.getSubgraphs()]).toEqual([["child", child]]);

  const model = scriptedModel(["Hi"]);
  const agent = createAgent({ name: "a", model, middleware: [modelCallLimitMiddleware({ threadLimit: 3 })] });
  agent.graph.interruptBefore = ["agent"];
  const team = createSwarm({ agents: [agent], defaultActiveAgent: "a" }).compile({ checkpointer: new MemorySaver() });
  await team.invoke({ messages: "Hi" }, thread);
  expect(model.calls).toEqual([]);
});

test("a run that outlasts its timeout or stepTimeout fails, and its thread can go on", async () => {
  let hangs = true;
  const graph = chain(() => (hangs ? new Promise(() => {}) : { log: ["a"] }) as never).compile({
    checkpointer: new MemorySaver(),
  });
  await expect(graph.invoke({}, { ...thread, timeout: 100 })).rejects.toMatchObject({ name: "TimeoutError" });
  graph.stepTimeout = 5;
  await expect(graph.invoke({}, thread)).rejects.toThrow("stepTimeout");
  graph.stepTimeout = undefined;
  hangs = false;
  expect((await graph.invoke(null, thread)).log).toEqual(["a", "b"]);
});

test("outputKeys chooses what a run returns and streams", async () => {
  const graph = chain().compile();
  expect(await graph.invoke({}, { outputKeys: ["item"] })).toEqual({ item: "tea" });
  expect(await graph.invoke({}, { outputKeys: "item" })).toBe("tea");
  expect(await graph.invoke({}, { outputKeys: ["item"], streamMode: "updates" })).toEqual([
    { a: { item: "tea" } },
    { b: {} },
  ]);
  await expect(graph.invoke({}, { outputKeys: "items" })).rejects.toThrow('"item"');
});

test("bulkUpdateState saves all its steps or none", async () => {
  const graph = chain().compile({ checkpointer: SqliteSaver.fromConnString(":memory:") });
  const both = { updates: (["a", "b"] as const).map((asNode) => ({ values: { log: [asNode] }, asNode })) };
  const bad = { updates: [{ values: { lost: 1 } as never, asNode: "a" as const }] };
  await expect(graph.bulkUpdateState(thread, [both, bad])).rejects.toThrow("lost");
  expect((await graph.getState(thread)).values).toEqual({});
  await graph.bulkUpdateState(thread, [both, { updates: [{ values: { item: 1 }, asNode: "a" }] }]);
  expect(await graph.getState(thread)).toMatchObject({ values: { log: ["a", "b"], item: 1 }, metadata: { step: 1 } });
  await graph.updateState(thread, null, "__copy__");
  expect(await graph.getState(thread)).toMatchObject({ next: ["b"], metadata: { source: "fork" } });
  expect((await graph.invoke(null, thread)).log).toEqual(["a", "b", "b"]);
});

test("one node runs alone, with the config that it is given", async () => {
  const graph = chain(((state, { context }) => ({ log: [`${state.item} for ${context.user}`] })) as never).compile();
  expect(await graph.nodes.a.invoke({ item: "tea" }, { context: { user: "ada" } })).toEqual({ log: ["tea for ada"] });
  expect(Object.keys(graph.nodes)).toEqual([START, "a", "b"]);
});

test("a reducer may change its update, but not the value that it holds", async () => {
  const run = (reducer) =>
    new StateGraph(Annotation.Root({ rows: Annotation({ reducer, default: () => [] }) }))
      .addNode("add", () => ({ rows: [{ tags: [] }] }))
      .addEdge(START, "add")
      .compile()
      .invoke({});
  const tagging = (rows, added) => rows.concat(added.filter((row) => row.tags.push("new")));
  expect([await run(tagging), await run(tagging)]).toEqual(Array(2).fill({ rows: [{ tags: ["new"] }] }));
  await expect(run((rows, added) => rows.push(...added))).rejects.toMatchObject({ code: "STATE_MUTATION" });
});

test("a Document whose class is registered is saved and loaded as that class", () => {
  const classes = [
    { name: "Document", class: Document, encode: (one) => ({ ...one }), decode: (all) => new Document(all) },
  ];
  const text = new Codec(classes).encode(new Document({ pageContent: "Shelf 12" }));
  expect(text).toContain("$:Document");
  expect(new Codec(classes).decode(text)).toStrictEqual(new Document({ pageContent: "Shelf 12" }));
});

test("a LangChain Document is stored with no set-up, and comes back as one", async () => {
  const item = [new Document({ pageContent: "Shelf 12", metadata: { at: new Date(0) } })];
  const graph = chain(() => ({ item }) as never).compile({ checkpointer: SqliteSaver.fromConnString(":memory:") });
  await graph.invoke({}, thread);
  for await (const { values } of graph.getStateHistory(thread, { limit: 2 })) expect(values.item).toStrictEqual(item);
});
