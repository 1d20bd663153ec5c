import assert from "node:assert/strict";
import { Command, interrupt, START, StateGraph, StateSchema } from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import * as z from "zod";

const builder = new StateGraph(new StateSchema({ name: z.string().optional() }))
  .addNode("ask", () => ({ name: interrupt("Your name?", { responseSchema: z.string() }) }))
  .addEdge(START, "ask");
const thread = { configurable: { thread_id: "installed" } };

const first = SqliteSaver.fromConnString("threads.db");
const paused = await builder.compile({ checkpointer: first }).invoke({}, thread);
assert.equal(paused.__interrupt__?.[0]?.value, "Your name?");
await first.close();

const second = SqliteSaver.fromConnString("threads.db");
const { name } = await builder.compile({ checkpointer: second }).invoke(new Command({ resume: "Ada" }), thread);
assert.equal(name, "Ada");
await second.close();

console.log("The installed package paused a thread in a SQLite file and resumed it.");
