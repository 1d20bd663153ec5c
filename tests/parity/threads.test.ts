import { setMaxListeners } from "node:events";
import * as peer from "@langchain/langgraph";
import fc from "fast-check";
import * as pawl from "pawl";
import { expect, test } from "vitest";
import { settled, streamedSteps, text } from "./observe.ts";
import { build, nodeNames, randomGraph } from "./random-graph.ts";

// LangGraph.js warns of its own listeners in wide steps.
setMaxListeners(0);

const seed = Number(process.env.PAWL_SEED ?? 20_262);
const numRuns = Number(process.env.PAWL_RUNS ?? 60);
const thread = { configurable: { thread_id: "t" }, recursionLimit: 200 };
const MOST_PAUSES = 12;

const scenario = fc.record({
  spec: randomGraph(true),
  before: fc.option(fc.nat(5), { freq: 2 }),
  after: fc.option(fc.nat(5), { freq: 2 }),
  oneByOne: fc.boolean(),
  replay: fc.nat(),
  fork: fc.record({ at: fc.nat(), as: fc.nat(5) }),
});

/** LangGraph.js still lists a question after its task has finished. */
const waitingIn = (tasks) => tasks.filter(({ result, interrupts }) => !result && interrupts.length > 0);

/** A snapshot without its ids, and sorted, as LangGraph.js lists tasks in another order once it has loaded them. */
function describe({ values, next, tasks, metadata: { source, step } }) {
  const waiting = waitingIn(tasks);
  return {
    values,
    // LangGraph.js leaves a task out of `next` while it waits for its second answer.
    next: [...new Set([...next, ...waiting.map(({ name }) => name)])].sort(),
    tasks: tasks.map(({ name, result }) => text([name, result])).sort(),
    questions: waiting.flatMap(({ interrupts }) => interrupts.map(({ value }) => value)).sort(),
    source,
    step,
  };
}

/** Plays a scenario on one runtime, and adds all that it sees to `seen`. */
async function play(lib, { spec, before, after, oneByOne, replay, fork }, seen, listeners = undefined) {
  const names = nodeNames(spec);
  const named = (index) => (index === null ? undefined : [names[index % names.length]]);
  const checkpointer = new lib.MemorySaver();
  const graph = build(lib, spec, { checkpointer, interruptBefore: named(before), interruptAfter: named(after) });
  const history = async () => {
    const all = [];
    for await (const snapshot of graph.getStateHistory(thread)) all.push(snapshot);
    return all;
  };

  async function finish(input, config) {
    for (let pauses = 0; ; pauses++) {
      if (pauses > MOST_PAUSES) throw new RangeError("too many pauses");
      const options = { ...thread, ...config, ...listeners, subgraphs: true, streamMode: ["values", "updates"] };
      const steps = await streamedSteps(graph.stream(input, options));
      const state = await graph.getState(thread);
      seen.push(
        steps.map(({ values, chunks }) => ({ values, chunks: chunks.filter((chunk) => chunk.startsWith("[[]")) })),
      );
      seen.push(describe(state));
      if (state.tasks.length === 0) return;
      const open = waitingIn(state.tasks).flatMap(({ interrupts }) => interrupts);
      open.sort((a, b) => (a.value < b.value ? -1 : 1));
      const answers = open.slice(0, oneByOne ? 1 : undefined).map(({ id, value }) => [id, `=${value.slice(0, 3)}`]);
      input = open.length === 0 ? null : new lib.Command({ resume: Object.fromEntries(answers) });
      config = {};
    }
  }

  await finish({ log: ["in"] }, {});
  await finish({ log: ["again"] }, {});
  const past = await history();
  const midway = past.filter(({ next }) => next.length > 0);
  await finish(null, midway[replay % midway.length].config);
  const [from, asNode] = [past[fork.at % past.length], named(fork.as)[0]];
  // LangGraph.js runs a released deferred node even after an update has stood in for it.
  fc.pre(!(from.next.includes(asNode) && spec.nodes[names.indexOf(asNode)].defer));
  const forked = await graph.updateState(from.config, { log: ["edit"] }, asNode);
  seen.push(describe(await graph.getState(forked)));
  await finish(null, forked);
  const all = await history();
  const places = all.map(({ config }) => config.configurable.checkpoint_id);
  seen.push(
    all.map(({ values, next, metadata, parentConfig }) => ({
      values,
      next: next.toSorted(),
      source: metadata.source,
      step: metadata.step,
      parent: places.indexOf(parentConfig?.configurable.checkpoint_id),
    })),
  );
}

test("random graphs pause, resume, replay and fork as in LangGraph.js, with the same history", async () => {
  let paused = 0;
  const property = fc.asyncProperty(scenario, async (given) => {
    const controller = new AbortController();
    const handoffs = new Set();
    let tasks = 0;
    const onEvent = (event) => {
      if (event.type === "task:start" && ++tasks > 120) controller.abort();
      if (event.type === "task:end" && event.result?.handoff) handoffs.add(event.taskId);
    };
    const [ours, theirs] = [[], []];
    const ended = await settled(() => play(pawl, given, ours, { signal: controller.signal, listeners: [{ onEvent }] }));
    // Left to other tests: graphs that blow up or fail, and handoffs, of which LangGraph.js keeps one in a step.
    fc.pre(!ended?.threw && handoffs.size === 0);
    if (text(ours).includes("__interrupt__")) paused++;
    await settled(() => play(peer, given, theirs));
    for (const [index, observed] of ours.entries()) expect(text(observed)).toBe(text(theirs[index]));
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: !process.env.PAWL_SHRINK });
  expect(paused).toBeGreaterThan(numRuns / 2);
}, 600_000);
