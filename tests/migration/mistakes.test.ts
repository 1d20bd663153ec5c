import { setImmediate } from "node:timers/promises";
import {
  Annotation,
  Command,
  createReactAgent,
  END,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  ReducedValue,
  START,
  StateGraph,
  StateSchema,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";

const builder = () => new StateGraph(MessagesAnnotation).addNode("a", () => ({})).addEdge(START, "a");

test.each([
  [/Did you mean "__start__"/, () => builder().addEdge("START", "a").compile()],
  [/Did you mean "__end__"/, () => builder().addEdge("a", "END").compile()],
  [/use addConditionalEdges/, () => builder().addEdge("a", () => END)],
  [/add an edge to each/, () => builder().addEdge(START, ["a", END])],
  [/Was `new` left out/, () => builder().compile({ checkpointer: MemorySaver })],
  [/store is a promise/, () => builder().compile({ store: Promise.resolve({}) })],
  [/zod object straight to StateGraph/, () => new StateSchema(z.object({ n: z.number() }))],
  [/needs a reducer/, () => new ReducedValue(z.number(), (a, b) => a + b)],
  [/default of "n" must be a function/, () => new StateGraph(Annotation.Root({ n: Annotation({ default: 0 }) }))],
  [/no field "goTo". Did you mean "goto"/, () => new Command({ goTo: "a" })],
  [/Command takes an object/, () => new Command("a")],
])("a newcomer's mistake is refused with its remedy: %s", (message, mistake) => {
  expect(mistake).toThrow(message);
});

test("a Command can be spread into another", () => {
  expect(new Command({ ...new Command({ goto: "a" }), resume: 1 })).toMatchObject({ goto: ["a"], resume: 1 });
});

test("a forgotten await fails the run, and the call that this aborts does not end the process", async () => {
  const unhandled = vi.fn();
  process.on("unhandledRejection", unhandled);
  onTestFinished(() => void process.off("unhandledRejection", unhandled));
  const call = (signal) => new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("a", (_, { signal }) => ({ messages: [call(signal), call(signal)] }))
    .addEdge(START, "a")
    .compile();
  await expect(graph.invoke({})).rejects.toThrow(/await it first/);
  await setImmediate();
  expect(unhandled).not.toHaveBeenCalled();
});

test("a tool that asks without a checkpointer fails the run, and does not tell the model", async () => {
  const pay = tool(() => interrupt("Pay?"), { name: "pay" });
  const model = scriptedModel([{ tool_calls: [{ name: "pay", args: {} }] }, "Paid."]);
  await expect(createReactAgent({ model, tools: [pay] }).invoke({ messages: "Pay." })).rejects.toMatchObject({
    code: "MISSING_CHECKPOINTER",
  });
});
