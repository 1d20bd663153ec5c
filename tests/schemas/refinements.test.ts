import { type } from "arktype";
import { Command, createAgent, interrupt, MemorySaver, START, StateGraph } from "pawl";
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
