// Runs beside each version of zod that Pawl supports, so it uses only what they share.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import {
  Command,
  createAgent,
  createMiddleware,
  InjectedState,
  interrupt,
  MemorySaver,
  MessagesZodState,
  START,
  StateGraph,
  tool,
  withLangGraph,
} from "pawl";
import { serve } from "pawl/server";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";

assert.ok(!existsSync("node_modules/pawl/node_modules/zod"), "Pawl must use the project's zod");

const book = tool(({ on, seats, user }) => `${user.toUpperCase()}: ${seats} on ${on.toISOString().slice(0, 10)}`, {
  name: "book",
  schema: z.object({ on: z.date(), seats: z.number().default(2), user: InjectedState<string>("user").describe("Who") }),
  needsApproval: true,
});
assert.deepEqual(book.schema, {
  type: "object",
  properties: { on: { type: "string", format: "date-time" }, seats: { type: "number", default: 2 } },
  required: ["on"],
});
export const withoutInjectedField = () => book.invoke({ on: new Date() });

const agent = createAgent({
  model: scriptedModel([
    { tool_calls: [{ name: "book", args: { on: "2030-01-02T00:00:00Z" } }] },
    { tool_calls: [{ name: "extract-1", args: { done: true } }] },
  ]),
  tools: [book],
  stateSchema: MessagesZodState.extend({ user: z.string() }),
  contextSchema: z.object({ tenant: z.string() }),
  middleware: [createMiddleware({ name: "tier", contextSchema: z.object({ tier: z.string().default("free") }) })],
  responseFormat: z.object({ done: z.boolean() }),
  checkpointer: new MemorySaver(),
});
const config = { configurable: { thread_id: "t" }, context: { tenant: "acme" } };
await agent.invoke({ messages: "Book it", user: "ada" }, config);
const booked = await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), config);
assert.equal(booked.messages[2]?.text, "ADA: 2 on 2030-01-02");
assert.equal(booked.structuredResponse.done satisfies boolean, true);

const State = z.object({
  ...MessagesZodState.shape,
  total: withLangGraph(z.number(), { reducer: { fn: (sum, more) => sum + more }, default: () => 1 }),
});
const counter = new StateGraph(State)
  .addNode("ask", () => ({ total: interrupt("How many?", { responseSchema: z.coerce.number() }), messages: "Added" }))
  .addEdge(START, "ask")
  .compile({ checkpointer: new MemorySaver() });
await counter.invoke({ total: 2 }, config);
const counted = await counter.invoke(new Command({ resume: "4" }), config);
// @ts-expect-error: this would compile if the state's types had decayed to `any`
const total: string = counted.total;
assert.deepEqual([total, counted.messages[0]?.text], [7, "Added"]);

const server = await serve({ graphs: { agent }, db: ":memory:", port: 0 });
const read = async (path: string) => (await fetch(server.url + path)).text();
assert.deepEqual(JSON.parse(await read("/assistants/agent/schemas")).context_schema.required, ["tenant"]);
assert.match(await read("/openapi.json"), /"assistant_id"/);
await server.close();

console.log("The installed package took the project's own zod schemas.");
