import { setTimeout } from "node:timers/promises";
import {
  Annotation,
  createReactAgent,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";

/** A state that is a list of what has happened. */
export const Log = Annotation.Root({
  log: Annotation<unknown[]>({ reducer: (log, more) => [...log, ...more], default: () => [] }),
});

/** A graph of one node. */
export const oneNode = (action: Parameters<StateGraph<typeof Log>["addNode"]>[1], name = "only") =>
  new StateGraph(Log).addNode(name, action).addEdge(START, name).compile();

const add = tool(({ a, b }) => a + b, { name: "add", schema: z.object({ a: z.number(), b: z.number() }) });

/** A scripted model that calls `add`, and then tells its result. */
const model = scriptedModel((messages) =>
  messages.at(-1)?.type === "human"
    ? { tool_calls: [{ name: "add", args: { a: 2, b: 3 } }] }
    : `The sum is ${messages.at(-1)?.text}.`,
);

const ask = oneNode(() => ({ log: [interrupt("Go on?")] }), "ask");

export const graphs = {
  agent: createReactAgent({ model, tools: [add], checkpointer: new MemorySaver() }),
  echo: oneNode(() => ({ log: ["echo"] })),
  ask,
  nested: new StateGraph(Log).addNode("inner", ask).addEdge(START, "inner").compile(),
  fail: oneNode(() => {
    throw new RangeError("Out of range.");
  }),
  /** Logs "first", and then waits for as many milliseconds as its context says before it logs "second". */
  slow: new StateGraph(Log)
    .addNode("first", () => ({ log: ["first"] }))
    .addNode("second", async (_, { context, signal, writer }) => {
      writer("waiting");
      await setTimeout(context?.ms ?? 600_000, undefined, { signal });
      return { log: ["second"] };
    })
    .addEdge(START, "first")
    .addEdge("first", "second")
    .compile(),
  approve: new StateGraph(MessagesAnnotation)
    .addNode("approve", () => ({ messages: [{ role: "assistant", content: `You said ${interrupt("Pay?")}.` }] }))
    .addEdge(START, "approve")
    .compile(),
};
