// A server in a process of its own. It prints its URL, and then the name of each node as that starts.
import { setTimeout } from "node:timers/promises";
import { createReactAgent, START, StateGraph, sleep, tool } from "pawl";
import { serve } from "pawl/server";
import { scriptedModel } from "pawl/testing";
import { graphs, Log, oneNode } from "./graphs.ts";

const [db, port, holdMs, options = "{}"] = process.argv.slice(2);

const step =
  (name: string, ms = 0) =>
  async (_: unknown, { writer }: { writer(chunk: unknown): void }) => {
    console.log(name);
    writer(name);
    await setTimeout(ms);
    return { log: [name] };
  };

const chain = new StateGraph(Log)
  .addNode("a", step("a"))
  .addNode("b", step("b", Number(holdMs)))
  .addNode("c", step("c"))
  .addEdge(START, "a")
  .addEdge("a", "b")
  .addEdge("b", "c")
  .compile();

const sleeper = new StateGraph(Log)
  .addSequence({
    a: step("a"),
    nap: (_, { context }) => sleep(context?.ms).then(() => ({})),
    b: step("b", Number(holdMs)),
  })
  .addEdge(START, "a")
  .compile();

const crash = oneNode(async () => {
  await setTimeout(200);
  process.kill(process.pid, "SIGKILL");
  return {};
});

const work = tool(
  () => {
    console.log("work");
    return setTimeout(Number(holdMs), "worked");
  },
  { name: "work" },
);

const worker = createReactAgent({
  model: scriptedModel((messages) =>
    messages.at(-1)?.type === "tool" ? "Done." : { tool_calls: [{ name: "work", args: {} }] },
  ),
  tools: [work],
});

const { url } = await serve({
  graphs: { ...graphs, chain, crash, sleeper, worker },
  db,
  port: Number(port),
  limits: { maxAttempts: 2 },
  ...JSON.parse(options),
});
console.log(url);
