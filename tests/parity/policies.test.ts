import { setMaxListeners } from "node:events";
import * as peer from "@langchain/langgraph";
import { InMemoryCache } from "@langchain/langgraph-checkpoint";
import fc from "fast-check";
import * as pawl from "pawl";
import { expect, test } from "vitest";
import { settled, streamedSteps, text } from "./observe.ts";
import { build, randomGraph } from "./random-graph.ts";

setMaxListeners(0);

const seed = Number(process.env.PAWL_SEED ?? 20_263);
const numRuns = Number(process.env.PAWL_RUNS ?? 80);
const policy = fc.record({ kind: fc.constantFrom("none", "cached", "handled", "rerouted"), to: fc.nat(5) });

/** Gives the nodes of a random graph a cache, or has them fail at every other time on the clock and be handled. */
const withPolicies = (spec, policies) => ({
  ...spec,
  policiesFor(lib, i, code, at) {
    const { kind, to } = policies[i];
    if (kind === "none" || typeof code !== "function") return {};
    if (kind === "cached") return { options: { cachePolicy: { keyFunc: ([state]) => text(state) } } };
    const failing = (state, config) => (state.clock % 2 ? code(state, config) : Promise.reject(new Error("Even")));
    function errorHandler(state, { node, error }) {
      const update = { log: [`${node}!${error.message}`], clock: state.clock + 1 };
      return kind === "rerouted" && state.clock < spec.fuel ? new lib.Command({ update, goto: at(to) }) : update;
    }
    return { code: failing, options: { errorHandler } };
  },
});

/** Two runs, so that the second finds the first one's results. */
async function observe(lib, spec, config = {}) {
  // Pawl is given LangGraph.js's own cache too.
  const graph = build(lib, spec, { cache: new InMemoryCache() });
  const options = { ...config, recursionLimit: 200, streamMode: ["values", "updates"], subgraphs: true };
  const run = async () =>
    (await streamedSteps(graph.stream({ log: ["in"] }, options))).map(({ values, chunks }) => ({
      values,
      chunks: chunks.filter((chunk) => chunk.startsWith("[[]")),
    }));
  return [(await run()).map(({ values }) => values), await run()];
}

test("random graphs with caches and error handlers run and stream as in LangGraph.js", async () => {
  const seen = { cached: 0, __error_handler__: 0 };
  const policies = fc.array(policy, { minLength: 6, maxLength: 6 });
  const property = fc.asyncProperty(randomGraph(), policies, async (graph, chosen) => {
    fc.pre(!graph.nodes.some(({ child, kind }) => child.nodes[0].handsOff && ["child", "caller"].includes(kind)));
    const spec = withPolicies(graph, chosen);
    const controller = new AbortController();
    let tasks = 0;
    const onEvent = (event) => {
      if (event.type === "task:start" && ++tasks > 100) controller.abort();
      // LangGraph.js applies a cached result more than once if a step has equal Sends.
      const sends = event.type === "step" ? event.tasks.filter(({ trigger }) => trigger === "send").map(text) : [];
      if (new Set(sends).size < sends.length) controller.abort();
    };
    const listeners = [{ onEvent }];
    const ours = await settled(() => observe(pawl, spec, { listeners, signal: controller.signal }));
    fc.pre(!ours.threw);
    expect(ours).toEqual(await settled(() => observe(peer, spec)));
    for (const word of Object.keys(seen)) if (text(ours).includes(word)) seen[word]++;
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: !process.env.PAWL_SHRINK });
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(numRuns / 10);
}, 600_000);
