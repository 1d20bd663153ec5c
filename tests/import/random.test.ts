import { setMaxListeners } from "node:events";
import * as peer from "@langchain/langgraph";
import fc from "fast-check";
import * as pawl from "pawl";
import { expect, test } from "vitest";
import { openStorage } from "../formats/open.ts";
import { build, nodeNames, randomGraph } from "../parity/random-graph.ts";
import { DATABASES, databaseForTest } from "../server/harness.ts";
import { runImport, theirSaver } from "./databases.ts";
import { historyOf, on, openIn, whole } from "./observe.ts";

setMaxListeners(0);

const seed = Number(process.env.PAWL_SEED ?? 20_263);
const numRuns = Number(process.env.PAWL_RUNS ?? 20);

const scenario = fc.record({
  spec: randomGraph(true),
  before: fc.option(fc.nat(5), { freq: 2 }),
  oneByOne: fc.boolean(),
  durability: fc.constantFrom("sync", "async", "exit"),
  movesAt: fc.nat(),
});

/** Takes a thread one run further, with the next of `turns` if it has ended. Gives false once there is nothing left to do. */
async function advance(lib, graph, config, oneByOne, turns) {
  const state = await graph.getState(config);
  const open = openIn(state).slice(0, oneByOne ? 1 : undefined);
  if (state.tasks.length === 0 && turns.length === 0) return false;
  const resume = Object.fromEntries(open.map(({ id, value }) => [id, `=${value.slice(0, 3)}`]));
  const continuing = open.length === 0 ? null : new lib.Command({ resume });
  await graph.invoke(state.tasks.length === 0 ? { log: [turns.shift()] } : continuing, config);
  return true;
}

async function finish(lib, graph, config, oneByOne, [...turns]) {
  const seen = [];
  while (await advance(lib, graph, config, oneByOne, turns)) {
    const state = await graph.getState(config);
    seen.push({ values: state.values, open: openIn(state).map(({ value }) => value) });
    if (seen.length > 16) throw new RangeError("too many pauses");
  }
  return seen;
}

test.each(DATABASES)(
  "random graphs that move from %s at any pause go on as in LangGraph.js",
  async (kind) => {
    const url = await databaseForTest(kind);
    const theirs = await theirSaver(url);
    let [count, waiting] = [0, 0];
    const property = fc.asyncProperty(scenario, async ({ spec, before, oneByOne, durability, movesAt }) => {
      const names = nodeNames(spec);
      const interruptBefore = before === null ? undefined : [names[before % names.length]];
      const config = on(`t${++count}`);
      // Left to other tests: graphs that blow up or fail, and handoffs, of which LangGraph.js keeps one in a step.
      const controller = new AbortController();
      let tasks = 0;
      function onEvent({ type, result }) {
        if ((type === "task:start" && ++tasks > 80) || (type === "task:end" && result?.handoff)) controller.abort();
      }
      const trial = build(pawl, spec, { checkpointer: new pawl.MemorySaver(), interruptBefore });
      const watched = { ...config, signal: controller.signal, listeners: [{ onEvent }] };
      const turns = ["first", "second"];
      const expected = await finish(pawl, trial, watched, oneByOne, turns).catch(() => undefined);
      fc.pre(expected !== undefined && !controller.signal.aborted);

      const old = build(peer, spec, { checkpointer: theirs, interruptBefore });
      const runs = 1 + (movesAt % expected.length);
      for (let run = 0; run < runs; run++) await advance(peer, old, { ...config, durability }, oneByOne, turns);
      expect((await runImport(url)).failures).toEqual([]);
      const { saver } = openStorage(url);
      try {
        const moved = build(pawl, spec, { checkpointer: saver, interruptBefore });
        expect((await historyOf(moved, config)).map(whole)).toEqual((await historyOf(old, config)).map(whole));
        const state = await moved.getState(config);
        expect(whole(state)).toEqual(whole(await old.getState(config)));
        if (openIn(state).length > 0) waiting++;
        const went = await finish(pawl, moved, config, oneByOne, turns);
        expect(went).toEqual(await finish(peer, old, config, oneByOne, turns));
        expect(went).toEqual(expected.slice(runs));
      } finally {
        await theirs.deleteThread(config.configurable.thread_id);
        await saver.close();
      }
    });
    await fc.assert(property, {
      seed: seed + DATABASES.indexOf(kind),
      numRuns,
      endOnFailure: !process.env.PAWL_SHRINK,
    });
    expect(waiting).toBeGreaterThan(numRuns / 4);
  },
  600_000,
);
