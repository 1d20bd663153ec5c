import { createReactAgent } from "@pawl/agent";
import { Annotation, Command, END, interrupt, Send, START, StateGraph, StateSchema, UntrackedValue } from "@pawl/graph";
import { MessagesAnnotation, MessagesValue, ToolMessage } from "@pawl/messages";
import { scriptedModel } from "@pawl/models";
import { MemorySaver } from "@pawl/savers";
import { ToolNode, tool } from "@pawl/tools";
import { expect, test } from "vitest";
import * as z from "zod";
import { endings, Log, ofType, statesOf, tracing } from "../fixtures/traces.ts";

const lastState = (events) => [...statesOf(events).values()].at(-1);
const count = (events, text) => JSON.stringify(events).split(text).length - 1;

test("a run without a thread has a chain of checkpoints, with who wrote each change and the routes taken", async () => {
  const { events, listeners } = tracing();
  await new StateGraph(Log)
    .addNode("plan", () => ({ log: ["plan"] }))
    .addNode("work", ({ item }) => ({ log: [item] }))
    .addEdge(START, "plan")
    .addConditionalEdges("plan", () => [new Send("work", { item: "a" }), new Send("work", { item: "b" })])
    .compile()
    .invoke({ log: ["in"] }, { listeners });
  const checkpoints = ofType(events, "checkpoint");
  expect(checkpoints.map(({ step, source }) => `${step} ${source}`)).toEqual([
    "-1 input",
    "0 loop",
    "1 loop",
    "2 loop",
  ]);
  expect(checkpoints.slice(1).map(({ parentId }) => parentId)).toEqual(checkpoints.slice(0, -1).map(({ id }) => id));
  expect(checkpoints.map(({ changes }) => changes[0].by)).toEqual([[], [START], ["plan"], ["work"]]);
  expect(checkpoints[2].next.map(({ input }) => input)).toEqual([{ item: "a" }, { item: "b" }]);
  expect(
    ofType(events, "task:start")
      .map(({ taskId }) => taskId)
      .slice(1),
  ).toEqual(checkpoints[2].next.map(({ id }) => id));
  expect(ofType(events, "task:end")[0]).toMatchObject({ wrote: ["log"], routes: ["work"] });
  expect(lastState(events)).toEqual({ log: ["in", "plan", "a", "b"] });
});

test("retries, a failure and the sibling that it stops are told apart", async () => {
  const { events, listeners } = tracing();
  const retryPolicy = { maxAttempts: 2, initialInterval: 1, jitter: false, retryOn: () => true };
  const graph = new StateGraph(Log)
    .addNode("bad", () => Promise.reject(new RangeError("no")), { retryPolicy })
    .addNode(
      "slow",
      (_, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
    )
    .addEdge(START, "bad")
    .addEdge(START, "slow")
    .compile();
  await expect(graph.invoke({}, { listeners })).rejects.toThrow("no");
  expect(ofType(events, "task:retry")).toMatchObject([{ attempt: 1, error: { name: "RangeError" } }]);
  expect(endings(events)).toEqual(["bad failed", "slow stopped"]);
  expect(events.at(-1)).toMatchObject({
    type: "run:end",
    status: "failed",
    error: { name: "RangeError", message: "no" },
  });
});

test("an agent's calls are traced, with tokens batched and no prompt repeated", async () => {
  const { events, listeners } = tracing();
  const add = tool(({ a }) => a + 1, { name: "add", schema: z.object({ a: z.number() }) });
  const answer = "one two three four five six seven eight";
  const model = scriptedModel([{ tool_calls: [{ name: "add", args: { a: 1 }, id: "c1" }] }, answer]);
  await createReactAgent({ model, tools: [add], prompt: "Be brief." }).invoke({ messages: "Add." }, { listeners });
  const [first, call, second] = ofType(events, "call:start");
  expect(JSON.stringify(first.request)).toContain("Be brief.");
  expect(call).toMatchObject({ kind: "tool", name: "add", input: { a: 1 }, toolCallId: "c1" });
  expect(second.request.base).toBe(first.callId);
  expect(JSON.stringify(second.request)).not.toContain("Be brief.");
  const reply = ofType(events, "call:end").at(-1).output;
  const batches = ofType(events, "tokens").filter(({ messageId }) => messageId === reply.id);
  expect(batches.map(({ text }) => text).join("")).toBe(answer);
  expect(batches.length).toBeLessThan(4);
  expect(ofType(events, "tokens")[0].toolCalls).toEqual([{ index: 0, id: "c1", name: "add", args: '{"a":1}' }]);
});

test("untracked keys, context and configurable are never recorded", async () => {
  const { events, listeners } = tracing();
  const login = tool(
    (_, { toolCallId }) =>
      new Command({
        update: { hidden: "secret", messages: [new ToolMessage({ content: "ok", tool_call_id: toolCallId })] },
      }),
    { name: "login", schema: z.object({}) },
  );
  await new StateGraph(new StateSchema({ hidden: new UntrackedValue(z.string()), messages: MessagesValue }))
    .addNode("ask", () => ({
      hidden: "secret",
      messages: [{ role: "assistant", content: "", tool_calls: [{ name: "login", args: {}, id: "1" }] }],
    }))
    .addNode("tools", new ToolNode([login]))
    .addEdge(START, "ask")
    .addConditionalEdges("ask", (state) => new Send("tools", state))
    .compile()
    .invoke({ hidden: "secret" }, { listeners, context: { key: "secret" }, configurable: { key: "secret" } });
  expect(ofType(events, "call:end")).toMatchObject([{ output: { content: "ok" } }]);
  expect(JSON.stringify(events)).not.toMatch(/secret|hidden/);
});

test("2,000 steps that each return the whole list record each item once", async () => {
  const { events, listeners } = tracing();
  await new StateGraph(Annotation.Root({ items: Annotation }))
    .addNode("grow", ({ items }) => ({ items: [...items, { text: "an item" }] }))
    .addEdge(START, "grow")
    .addConditionalEdges("grow", ({ items }) => (items.length < 2000 ? "grow" : END))
    .compile()
    .invoke({ items: [] }, { listeners, recursionLimit: 2000 });
  expect(count(events, "an item")).toBe(2000);
  expect(lastState(events).items).toHaveLength(2000);
});

test("a long chat through a subgraph, with a listener for each run, does not repeat its first turn", async () => {
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("inner", createReactAgent({ model: scriptedModel(() => "Yes."), tools: [] }))
    .addEdge(START, "inner")
    .compile({ checkpointer: new MemorySaver() });
  const all = [];
  for (let turn = 0; turn < 20; turn++) {
    const { events, listeners } = tracing({ continues: true });
    await graph.invoke({ messages: `Turn ${turn}.` }, { listeners, configurable: { thread_id: "t" } });
    all.push(...events);
  }
  expect(count(all, "Turn 0.")).toBe(count(all, "Turn 19."));
  const states = statesOf(all);
  const inner = ofType(all, "checkpoint").findLast(({ ns }) => ns !== "");
  expect(states.get(inner.id).messages).toHaveLength(40);
  expect(lastState(all)).toEqual(states.get(inner.id));
});

test("a trace that begins in the middle of a thread has the whole state, and the answer", async () => {
  const graph = new StateGraph(Log)
    .addNode("ask", () => ({ log: [interrupt("Go on?")] }))
    .addEdge(START, "ask")
    .compile({ checkpointer: new MemorySaver() });
  const configurable = { thread_id: "t" };
  const [{ id }] = (await graph.invoke({ log: ["before"] }, { configurable })).__interrupt__;
  const { events, listeners } = tracing();
  await graph.invoke(new Command({ resume: "yes" }), { listeners, configurable });
  expect(ofType(events, "checkpoint")[0].whole).toBe(true);
  expect(ofType(events, "resume")).toMatchObject([{ answers: { [id]: "yes" } }]);
  expect(lastState(events)).toEqual({ log: ["before", "yes"] });
});

test("a graph that is traced inside another's node is the outermost of its trace", async () => {
  const { events, listeners } = tracing();
  const inner = new StateGraph(Log)
    .addNode("a:b", () => ({}))
    .addEdge(START, "a:b")
    .compile();
  await new StateGraph(Log)
    .addNode("outer", () => inner.invoke({}, { listeners }))
    .addEdge(START, "outer")
    .compile()
    .invoke({});
  expect(endings(events)).toEqual(["a%3Ab done"]);
  expect(new Set(events.map(({ ns }) => ns))).toEqual(new Set([""]));
});

test("a node whose error was handled shows the error, and what its handler wrote", async () => {
  const { events, listeners } = tracing();
  await new StateGraph(Log)
    .addNode("charge", () => Promise.reject(new RangeError("Declined")), { errorHandler: () => ({ log: ["sorry"] }) })
    .addEdge(START, "charge")
    .compile()
    .invoke({}, { listeners });
  expect(ofType(events, "task:end")).toMatchObject([
    { status: "failed", wrote: ["log"], error: { name: "RangeError", message: "Declined" } },
  ]);
});
