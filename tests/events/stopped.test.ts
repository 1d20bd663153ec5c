import { savedEvents, savedOutcome } from "@pawl/graph";
import { createAgent, MemorySaver, RunControl, type RunEvent, START, StateGraph, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { configurable, graphOf, hearing, Log } from "./program.ts";

const never = () => new Promise<never>(() => {});
const aborted = (signal: AbortSignal) =>
  new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(new Error("Hung up"))));

/** How each run, task and tool call ended, in the order of their names. */
function verdicts(events: RunEvent[]): string[] {
  const names = new Map(events.flatMap((event) => (event.type === "call:start" ? [[event.id, event] as const] : [])));
  return events
    .flatMap((event) => {
      const how = "stopped" in event ? "stopped" : "error" in event ? "failed" : "done";
      if (event.type === "run:end") return `run ${event.status === "drained" ? "drained" : how}`;
      if (event.type === "call:end" && names.get(event.id)?.kind === "tool") return `call ${how}`;
      return event.type === "task:end" ? `${event.node} ${how}` : [];
    })
    .sort();
}

/** Runs a graph that throws, and expects its listener and its log to tell the same. */
async function expectEnds(graph, config: object, expected: string[], outcome: string): Promise<void> {
  const checkpointer = new MemorySaver();
  const { events, listeners } = hearing();
  await expect(graph.invoke({}, { configurable, checkpointer, listeners, ...config })).rejects.toThrow();
  expect(verdicts(events)).toEqual(expected);
  expect(verdicts(await savedEvents(checkpointer, "t"))).toEqual(expected);
  expect(await savedOutcome(checkpointer, "t")).toBe(outcome);
}

test.each(["AbortError", "OrderCancelledError"])("a node that throws an %s fails, and stops its sibling", (name) => {
  const graph = new StateGraph(Log)
    .addNode("a", () => Promise.reject(Object.assign(new Error("No"), { name })))
    .addNode("b", (_, { signal }) => aborted(signal))
    .addEdge(START, "a")
    .addEdge(START, "b")
    .compile();
  return expectEnds(graph, {}, ["a failed", "b stopped", "run failed"], "failed");
});

test("a cancel with any reason stops the run and its tasks at every depth", () => {
  const controller = new AbortController();
  const child = graphOf("inner", () => {
    controller.abort(new TypeError("The user left"));
    return never();
  });
  const expected = ["inner stopped", "outer stopped", "run stopped", "run stopped"];
  return expectEnds(
    graphOf("outer", () => child.invoke({})),
    { signal: controller.signal },
    expected,
    "stopped",
  );
});

test("a node that times out has failed", () =>
  expectEnds(graphOf("a", never, undefined, { timeout: 5 }), {}, ["a failed", "run failed"], "failed"));

test("a step that times out fails its run, and its tasks are stopped", () => {
  const graph = new StateGraph(Log).addNode("a", never).addEdge(START, "a").compile({ stepTimeout: 5 });
  return expectEnds(graph, {}, ["a stopped", "run failed"], "failed");
});

const chain = (first: () => unknown) =>
  new StateGraph(Log)
    .addSequence([
      ["a", () => void first()],
      ["b", () => ({})],
    ])
    .addEdge(START, "a")
    .compile();

test("a run that meets its recursion limit has failed", () =>
  expectEnds(chain(Date.now), { recursionLimit: 1 }, ["a done", "run failed"], "failed"));

test("a drain within a child stops the task that called it", () => {
  const control = new RunControl();
  const child = chain(() => control.requestDrain());
  const expected = ["a done", "outer stopped", "run drained", "run drained"];
  return expectEnds(
    graphOf("outer", () => child.invoke({})),
    { control },
    expected,
    "stopped",
  );
});

test("a tool call that a cancel cuts off is stopped", async () => {
  const controller = new AbortController();
  const wait = tool(
    (_, { signal }) => {
      queueMicrotask(() => controller.abort());
      return aborted(signal);
    },
    { name: "wait", schema: z.object({}) },
  );
  const agent = createAgent({ model: scriptedModel([{ tool_calls: [{ name: "wait", args: {} }] }]), tools: [wait] });
  const { events, listeners } = hearing();
  await expect(agent.invoke({ messages: "Go" }, { listeners, signal: controller.signal })).rejects.toThrow();
  expect(verdicts(events)).toEqual(expect.arrayContaining(["call stopped", "run stopped", "tools stopped"]));
});
