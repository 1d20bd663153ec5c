import { type } from "arktype";
import {
  Command,
  createAgent,
  createSwarm,
  InMemoryCache,
  interrupt,
  MemorySaver,
  START,
  StateGraph,
  ToolMessage,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import * as mini from "zod/mini";

const thread = { configurable: { thread_id: "t" } };
const ordered = ({ from, to }) => from <= to;
const INVALID = { code: "INVALID_STATE_VALUE" };
const Plain = z.object({ from: z.number(), to: z.number() });
const Range = Plain.refine(ordered, "ends before it starts");

const graphOf = (schemas, nodes = { a: () => ({}) }) =>
  new StateGraph(schemas)
    .addNode(nodes)
    .addConditionalEdges(START, () => Object.keys(nodes))
    .compile({ checkpointer: new MemorySaver() });

describe.each([
  ["zod", Range],
  ["zod/mini", mini.object({ from: mini.number(), to: mini.number() }).check(mini.refine(ordered))],
  ["Valibot", v.pipe(v.object({ from: v.number(), to: v.number() }), v.check(ordered))],
  ["ArkType", type({ from: "number", to: "number" }).narrow(ordered)],
])("a refinement of a whole state in %s", (_, State) => {
  test("refuses input before it is saved, but not while a required key is missing", async () => {
    const graph = graphOf(State);
    await expect(graph.invoke({ from: 2, to: 1 }, thread)).rejects.toMatchObject(INVALID);
    expect(await graph.invoke({ from: 2 }, thread)).toEqual({ from: 2 });
  });

  test("judges a step's writes together", async () => {
    const graph = graphOf(State, { a: () => ({ from: 5 }), b: () => ({ to: 6 }) });
    expect(await graph.invoke({ from: 1, to: 2 }, thread)).toEqual({ from: 5, to: 6 });
  });

  test("fails the step that breaks it, whose writes an update then leaves out", async () => {
    const graph = graphOf(State, { a: () => ({ from: 5 }) });
    await expect(graph.invoke({ from: 1, to: 2 }, thread)).rejects.toMatchObject({ ...INVALID, nodes: ["a"] });
    await graph.updateState(thread, { to: 3 }, "a");
    expect((await graph.getState(thread)).values).toEqual({ from: 1, to: 3 });
  });
});

test("updates from outside are refused", async () => {
  const graph = graphOf(Range, { a: () => void interrupt("?") });
  await graph.invoke({ from: 1, to: 2 }, thread);
  const update = { to: 0 };
  await expect(graph.updateState(thread, update)).rejects.toThrow("ends before it starts");
  for (const command of [{ update }, { update, resume: true }])
    await expect(graph.invoke(new Command(command), thread)).rejects.toMatchObject(INVALID);
  expect((await graph.getState(thread)).values).toEqual({ from: 1, to: 2 });
});

test("a node that breaks it has failed, so it runs again or takes another answer", async () => {
  const ends = [0, 9];
  const retried = graphOf(Range, { a: () => ({ to: ends.shift() }) });
  await expect(retried.invoke({ from: 1, to: 2 }, thread)).rejects.toMatchObject(INVALID);
  expect(await retried.invoke(null, thread)).toEqual({ from: 1, to: 9 });

  const asking = graphOf(Range, { a: () => ({ to: interrupt("Until when?") }) });
  await asking.invoke({ from: 1, to: 2 }, thread);
  await expect(asking.invoke(new Command({ resume: 0 }), thread)).rejects.toMatchObject(INVALID);
  expect(await asking.invoke(new Command({ resume: 7 }), thread)).toEqual({ from: 1, to: 7 });
});

test("a result that breaks it goes to the error handler, and not into the cache", async () => {
  const ends = [0, 9];
  const graph = new StateGraph(Range)
    .addNode("a", () => ({ to: ends.shift() }), { cachePolicy: true, errorHandler: () => ({ to: 5 }) })
    .addEdge(START, "a")
    .compile({ cache: new InMemoryCache() });
  expect(await graph.invoke({ from: 1, to: 2 })).toEqual({ from: 1, to: 5 });
  expect(await graph.invoke({ from: 1, to: 2 })).toEqual({ from: 1, to: 9 });
});

describe.each(["an agent", "its parent"])("new input after a tool's update, with the refinement on %s", (owner) => {
  test.each([
    [{ from: 10 }, { from: 1, to: 2 }],
    [
      { from: 10, to: 20 },
      { from: 10, to: 20 },
    ],
  ])("keeps %o only if it holds", async (update, expected) => {
    const schema = z.object({});
    const move = tool(
      (_, { toolCallId }) => new Command({ update: { ...update, messages: [new ToolMessage("Moved", toolCallId)] } }),
      { name: "move", schema },
    );
    const tools = [move, tool(() => "Paid", { name: "pay", schema, needsApproval: true })];
    const calls = { tool_calls: tools.map(({ name }) => ({ name, args: {} })) };
    const options = { name: "a", model: scriptedModel([calls, "Bye"]), tools };
    const checkpointer = new MemorySaver();
    const graph =
      owner === "an agent"
        ? createAgent({ ...options, stateSchema: Range, checkpointer })
        : createSwarm({
            agents: [createAgent({ ...options, stateSchema: Plain })],
            defaultActiveAgent: "a",
            stateSchema: Range,
          }).compile({ checkpointer });
    await graph.invoke({ messages: "Go", from: 1, to: 2 }, thread);
    const { messages, ...state } = await graph.invoke({ messages: "Never mind" }, thread);
    expect(state).toMatchObject(expected);
    expect(messages.map(({ type }) => type)).toEqual(["human", "ai", "tool", "tool", "human", "ai"]);
  });
});

test("new input answers a tool call whose update failed its node, and leaves the update out", async () => {
  const move = tool(
    (_, { toolCallId }) => new Command({ update: { from: 10, messages: [new ToolMessage("Moved", toolCallId)] } }),
    { name: "move", schema: z.object({}) },
  );
  const model = scriptedModel([{ tool_calls: [{ name: "move", args: {} }] }, "Bye"]);
  const agent = createAgent({ model, tools: [move], stateSchema: Range, checkpointer: new MemorySaver() });
  await expect(agent.invoke({ messages: "Go", from: 1, to: 2 }, thread)).rejects.toMatchObject(INVALID);
  const { messages, from } = await agent.invoke({ messages: "Never mind" }, thread);
  expect(from).toBe(1);
  expect(messages[2].text).toContain("ends before it starts");
});

test("it sees parsed values, which are not transformed again", async () => {
  const length = z.string().transform((text) => text.length);
  const graph = graphOf(z.object({ from: length, to: length }).refine(ordered));
  await expect(graph.invoke({ from: "aa", to: "b" }, thread)).rejects.toMatchObject(INVALID);
  expect(await graph.invoke({ from: "b", to: "aa" }, thread)).toEqual({ from: 1, to: 2 });
});

test("those of an input schema, an output schema, a node's input and an agent's state run too", async () => {
  const agent = createAgent({ model: scriptedModel(["Hi"]), stateSchema: Range });
  const reader = new StateGraph(Plain).addNode("a", () => ({}), { input: Range }).addEdge(START, "a");
  const graphs = [graphOf({ state: Plain, input: Range }), graphOf({ state: Plain, output: Range }), reader.compile()];
  for (const graph of [...graphs, agent])
    await expect(graph.invoke({ from: 2, to: 1 }, thread)).rejects.toThrow("ends before it starts");
});

test("an asynchronous one is refused", async () => {
  const graph = graphOf(Plain.refine(async () => true));
  await expect(graph.invoke({ from: 1, to: 2 }, thread)).rejects.toThrow("cannot be asynchronous");
});
