import { type TraceEvent, threadTrace, traceListener } from "@pawl/trace";
import { Annotation, interrupt, MemorySaver, START, StateGraph, sleep, task, waitFor } from "pawl";
import { expect, it } from "vitest";
import { foldAll, settle } from "./fold.ts";
import { statusOf } from "./steps.ts";
import { type Step, walkSpans } from "./thread.ts";
import { atInnerBreakpoint, openWaits } from "./waits.ts";

const HOUR = 3_600_000;
const State = Annotation.Root({ note: Annotation<string> });

it("shows the same waits live, from the saved log and from both, at any depth and without the losers of a race", async () => {
  const race = task("race", () => Promise.race([sleep(1), waitFor("never")]));
  const inner = new StateGraph(State)
    .addNode("collect", async () => {
      await race();
      await waitFor("payment", { schema: { type: "number" }, timeout: 2 * HOUR });
      await sleep(3 * HOUR);
      return {};
    })
    .addNode("confirm", () => ({ note: interrupt("Ship?", { timeout: HOUR, defaultAnswer: "no" }) }))
    .addEdge(START, "collect")
    .addEdge(START, "confirm");
  const checkpointer = new MemorySaver();
  const graph = new StateGraph(State)
    .addNode("order", inner.compile())
    .addEdge(START, "order")
    .compile({ checkpointer });
  const recorded: TraceEvent[] = [];
  const thread = { configurable: { thread_id: "t" } };
  const config = { ...thread, listeners: [traceListener((event) => recorded.push(event))] };
  async function heads(): Promise<Step[]> {
    const stored = [await threadTrace(checkpointer, "t"), await threadTrace(checkpointer, "t", { recorded })];
    return [recorded, ...stored.map(({ events }) => events)].map((events) => foldAll(events).head as Step);
  }
  async function expectOpen(...kinds: string[]): Promise<void> {
    const waits = (await graph.getState(thread)).waiting?.waits.toSorted((a, b) =>
      `${a.until}`.localeCompare(`${b.until}`),
    );
    expect(waits?.map(({ kind }) => kind)).toEqual(kinds);
    for (const head of await heads()) expect(openWaits(head.tasks)).toEqual(waits);
  }

  await graph.invoke({}, config);
  await new Promise((resolve) => setTimeout(resolve, 5));
  await graph.invoke(null, config);
  await expectOpen("deadline", "signal");
  await graph.sendSignal(thread, "payment", 5);
  await graph.invoke(null, config);
  await expectOpen("deadline", "sleep");
  for (const head of await heads()) {
    const paid = [...walkSpans(head.tasks)].filter(([span]) => span.name === "signal payment" && !span.restarted);
    expect(paid.map(([{ status, output }]) => [status, output])).toEqual([["done", 5]]);
  }
});

function napping() {
  const checkpointer = new MemorySaver();
  const builder = new StateGraph(State).addNode("nap", () => sleep(HOUR).then(() => ({}))).addEdge(START, "nap");
  async function saved() {
    const thread = settle(foldAll((await threadTrace(checkpointer, "t")).events));
    const head = thread.head as Step;
    const kinds = openWaits(head.tasks).map(({ kind }) => kind);
    return { status: statusOf(thread, head), kinds, breakpoint: atInnerBreakpoint(head.tasks) };
  }
  return { builder, saved, config: { checkpointer, configurable: { thread_id: "t" } } };
}

it("keeps a sleep through an edit of the state", async () => {
  const { builder, saved, config } = napping();
  const graph = builder.compile();
  await graph.invoke({}, { ...config, onWait: "return" });
  await graph.updateState(config, { note: "Edited" });
  expect(await saved()).toEqual({ status: "waiting", kinds: ["sleep"], breakpoint: false });
});

it("tells a breakpoint in a subgraph from the sleep beside it", async () => {
  const { builder, saved, config } = napping();
  const inner = new StateGraph(State).addNode("work", () => ({})).addEdge(START, "work");
  const graph = builder.addNode("inner", inner.compile({ interruptBefore: ["work"] })).addEdge(START, "inner");
  await graph.compile().invoke({}, { ...config, onWait: "return" });
  expect(await saved()).toEqual({ status: "waiting", kinds: ["sleep"], breakpoint: true });
});

it("shows from the saved log the sleep of a run that waits in its process, until that is cancelled", async () => {
  const { builder, saved, config } = napping();
  const stop = new AbortController();
  const graph = new StateGraph(State).addNode("inner", builder.compile()).addEdge(START, "inner").compile();
  const run = graph.invoke({}, { ...config, signal: stop.signal });
  await expect.poll(saved, { timeout: 30_000 }).toEqual({ status: "waiting", kinds: ["sleep"], breakpoint: false });
  stop.abort();
  await expect(run).rejects.toThrow();
  expect(await saved()).toMatchObject({ status: "stopped", kinds: [] });
});
