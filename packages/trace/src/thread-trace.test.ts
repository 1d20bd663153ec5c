import { Command, END, interrupt, START, StateGraph, task } from "@pawl/graph";
import { MemorySaver } from "@pawl/savers";
import { expect, test } from "vitest";
import { endings, Log, ofType, statesOf, tracing } from "../fixtures/traces.ts";
import { threadTrace } from "./thread-trace.ts";

const configurable = { thread_id: "t" };
const logs = (text) => () => ({ log: [text] });
const chain = (nodes, options) =>
  new StateGraph(Log).addSequence(Object.entries(nodes)).addEdge(START, Object.keys(nodes)[0]).compile(options);
const statuses = (events) => ofType(events, "run:end").flatMap(({ ns, status }) => (ns === "" ? status : []));

/** Runs a thread that pauses in a subgraph, is resumed, fails and is continued. */
async function eventfulThread() {
  const checkpointer = new MemorySaver();
  let failures = 1;
  const review = chain({ read: logs("read"), ask: () => ({ log: [interrupt("Send?")] }) });
  const send = () => (failures-- > 0 ? Promise.reject(new Error("down")) : { log: ["sent"] });
  const graph = chain({ draft: logs("draft"), review, send }, { checkpointer });
  const runs = [];
  for (const input of [{ log: ["in"] }, new Command({ resume: "yes" }), null]) {
    const { events, listeners } = tracing({ continues: true });
    await graph.invoke(input, { configurable, listeners }).catch(() => {});
    runs.push(events);
  }
  return { checkpointer, graph, runs };
}

test("a checkpointer alone tells what a listener heard", async () => {
  const { checkpointer, runs } = await eventfulThread();
  const { events } = await threadTrace(checkpointer, "t");
  const untimed = (all) => all.map(({ time, threadId, ...event }) => event);
  expect(statuses(events)).toEqual(["paused", "failed", "done"]);
  expect(untimed(events)).toEqual(untimed(runs.flat()));
  expect(events.map(({ time }) => time)).toEqual(events.map(({ time }) => time).sort((a, b) => a - b));
});

test.for([[[0, 1, 2]], [[1]], [[0, 2]]])("with runs %j recorded, everything comes once", async ([kept]) => {
  const { checkpointer, runs } = await eventfulThread();
  const { events } = await threadTrace(checkpointer, "t", { recorded: kept.flatMap((index) => runs[index]) });
  expect(endings(events).sort()).toEqual(endings(runs.flat()).sort());
  expect(events).toHaveLength(runs.flat().length);
  expect(statesOf(events)).toEqual(statesOf(runs.flat()));
});

test("what a crash kept from being recorded is filled in", async () => {
  const { checkpointer, runs } = await eventfulThread();
  const recorded = [...runs[0], ...runs[1], runs[2][0]];
  const { events } = await threadTrace(checkpointer, "t", { recorded });
  expect(endings(events).at(-1)).toBe("send done");
  expect(statesOf(events)).toEqual(statesOf(runs.flat()));
});

test("edits and replays of an older checkpoint are forks, with the states that getStateHistory gives", async () => {
  const checkpointer = new MemorySaver();
  const graph = chain({ a: logs("a"), b: logs("b") }, { checkpointer });
  const history = async () => {
    const all = [];
    for await (const snapshot of graph.getStateHistory({ configurable })) all.push(snapshot);
    return all;
  };
  const { events: recorded, listeners } = tracing({ continues: true });
  await graph.invoke({}, { configurable, listeners });
  const { config } = (await history()).find(({ next }) => next[0] === "b");
  await graph.invoke(null, { ...(await graph.updateState(config, { log: ["edit"] })), listeners });
  await graph.invoke(null, { ...config, listeners });

  const expected = new Map((await history()).map(({ config, values }) => [config.configurable.checkpoint_id, values]));
  for (const options of [{}, { recorded }]) {
    const { events } = await threadTrace(checkpointer, "t", options);
    const forks = ofType(events, "checkpoint").filter(({ parentId }) => parentId === config.configurable.checkpoint_id);
    expect(forks.map(({ source, whole }) => [source, whole])).toEqual([
      ["loop", undefined],
      ["update", undefined],
      ["fork", undefined],
    ]);
    expect(statesOf(events)).toEqual(expected);
    expect(statuses(events)).toEqual(["done", "done", "done"]);
  }
});

test("children are found when called twice, in a durable unit, or with a state of their own", async () => {
  const checkpointer = new MemorySaver();
  const child = chain({ leaf: logs("leaf") });
  const inUnit = task("unit", () => child.invoke({}));
  const caller = async () => void [await child.invoke({}), await child.invoke({}), await inUnit()];
  const graph = chain({ caller, keeper: chain({ kept: logs("kept") }, { checkpointer: true }) }, { checkpointer });
  const { events: live, listeners } = tracing();
  for (const _ of [1, 2]) await graph.invoke({}, { configurable, listeners });
  const { events } = await threadTrace(checkpointer, "t");
  expect(endings(events).filter((ending) => ending === "caller:leaf done")).toHaveLength(6);
  expect(endings(events)).toEqual(endings(live));
  expect(statesOf(events)).toEqual(statesOf(live));
});

test("a thread of several pages is read whole, with each item once", async () => {
  const checkpointer = new MemorySaver();
  await new StateGraph(Log)
    .addNode("grow", logs("an item"))
    .addEdge(START, "grow")
    .addConditionalEdges("grow", ({ log }) => (log.length < 2000 ? "grow" : END))
    .compile({ checkpointer })
    .invoke({}, { configurable, recursionLimit: 2000 });
  const { events } = await threadTrace(checkpointer, "t");
  expect(endings(events)).toHaveLength(2000);
  expect(JSON.stringify(events).split("an item")).toHaveLength(2001);
});

test("a thread that does not exist has no events", async () => {
  expect(await threadTrace(new MemorySaver(), "none")).toEqual({ version: 1, events: [] });
});
