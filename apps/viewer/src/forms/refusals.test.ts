import { Command, createAgent, interrupt, MemorySaver, START, StateGraph, StateSchema, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, it } from "vitest";
import * as z from "zod";
import { describeRefusal } from "./refusals.ts";

// These are the engine's real errors, so that a change of their wording shows here.
const refusalOf = (run: Promise<unknown>): Promise<string> =>
  run.then(String, ({ message }: Error) => describeRefusal(message, (index) => ["post"][index]));

const order = z.object({ tier: z.enum(["a", "b"]).optional(), to: z.array(z.object({ mail: z.email() })).optional() });
const graph = new StateGraph({ state: new StateSchema({ order }), context: z.object({ user: z.string() }) })
  .addNode("ask", () => void interrupt("How many?", { responseSchema: z.object({ count: z.int().max(9) }) }))
  .addEdge(START, "ask")
  .compile({ checkpointer: new MemorySaver() });
const config = { configurable: { thread_id: "1" }, context: { user: "Ada" } };

it.each([
  [3, "order must be an object, not a number."],
  [{ tier: "c" }, 'tier of order must be one of "a", "b".'],
  [{ to: [{ mail: "x" }] }, "mail of item 1 of to of order is not a valid email address."],
])("names what is wrong with the input %j", async (value, words) => {
  expect(await refusalOf(graph.invoke({ order: value as never }, config))).toBe(`The input was not accepted: ${words}`);
});

it("says where a missing context is set, and names the field of a refused answer", async () => {
  const missing = graph.invoke({ order: {} }, { configurable: config.configurable });
  expect(await refusalOf(missing)).toBe("Under Options, user is required.");
  await graph.invoke({ order: {} }, config);
  expect(await refusalOf(graph.invoke(new Command({ resume: { count: 12 } }), config))).toBe(
    "The answer was not accepted: count must be at most 9.",
  );
});

it("names the call and each field of a refused edit, and keeps a schema's own words", async () => {
  const schema = z.object({
    text: z.string().max(3),
    to: z.string().refine((to) => to !== "all", "Choose one person"),
  });
  const agent = createAgent({
    model: scriptedModel([{ tool_calls: [{ name: "post", args: { text: "Hi", to: "Ada" } }] }]),
    tools: [tool(() => "Posted", { name: "post", schema, needsApproval: true })],
    checkpointer: new MemorySaver(),
  });
  await agent.invoke({ messages: "Post it" }, config);
  const decisions = [{ type: "edit", editedAction: { name: "post", args: { text: "Hello", to: "all" } } }];
  expect(await refusalOf(agent.invoke(new Command({ resume: { decisions } }), config))).toBe(
    "The edit of post was not accepted: text must have at most 3 characters; to: Choose one person.",
  );
});
