import assert from "node:assert/strict";
import { createReactAgent, InMemoryStore, START, StateGraph, StateSchema, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";

const store = new InMemoryStore();
const add = tool(
  async ({ a, b }, runtime) => {
    await runtime.store?.put(["sums"], "last", { sum: a + b });
    return a + b;
  },
  { name: "add", schema: z.object({ a: z.number(), b: z.number() }) },
);
const model = scriptedModel((messages) =>
  messages.length === 1 ? { tool_calls: [{ name: "add", args: { a: 2, b: 3 } }] } : `It is ${messages.at(-1)?.text}.`,
);

const { messages } = await createReactAgent({ model, tools: [add], store }).invoke({ messages: "What is 2 + 3?" });
assert.equal(messages.at(-1)?.text, "It is 5.");
assert.deepEqual((await store.get(["sums"], "last"))?.value, { sum: 5 });

const doubler = new StateGraph(new StateSchema({ count: z.number() }))
  .addNode("double", ({ count }) => ({ count: count * 2 }))
  .addEdge(START, "double")
  .compile();
// @ts-expect-error: this would compile if the installed types had decayed to `any`
const count: string = (await doubler.invoke({ count: 2 })).count;
assert.equal(count, 4);

console.log("The installed package ran an agent and a workflow.");
