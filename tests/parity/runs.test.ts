import { setMaxListeners } from "node:events";
import * as peer from "@langchain/langgraph";
import fc from "fast-check";
import * as pawl from "pawl";
import { expect, test } from "vitest";
import { settled, streamedSteps } from "./observe.ts";
import { build, randomGraph } from "./random-graph.ts";

// LangGraph.js warns of its own listeners in wide steps.
setMaxListeners(0);

const seed = Number(process.env.PAWL_SEED ?? 20_261);
const numRuns = Number(process.env.PAWL_RUNS ?? 150);
const input = { log: ["in"], stray: 1 };
const config = { recursionLimit: 200 };

/** Graphs whose Sends multiply would take LangGraph.js minutes. */
async function isSmall(spec) {
  const controller = new AbortController();
  let tasks = 0;
  const listeners = [{ onEvent: ({ type }) => type === "task:start" && ++tasks > 60 && controller.abort() }];
  await settled(() => build(pawl, spec).invoke(input, { ...config, listeners, signal: controller.signal }));
  return tasks <= 60;
}

const handsOff = (spec) => spec.nodes.some(({ child }) => child.nodes[0].handsOff);

test("random graphs give the same results and streams as LangGraph.js", async () => {
  let completed = 0;
  const property = fc.asyncProperty(randomGraph(), async (spec) => {
    fc.pre(await isSmall(spec));
    const [ours, theirs] = [build(pawl, spec), build(peer, spec)];
    const result = await settled(() => ours.invoke(input, config));
    // LangGraph.js applies only one of the Commands that a step's tasks give to their parent.
    fc.pre(!(await handsOffTwice(ours)));
    expect(result).toEqual(await settled(() => theirs.invoke(input, config)));
    if (result.threw) return;
    completed++;

    // LangGraph.js reports a task that hands off as failed, so those graphs are compared from the top only.
    const subgraphs = !handsOff(spec);
    const options = { ...config, subgraphs: true, streamMode: ["values", "updates", "custom", "tasks", "debug"] };
    const observe = async (graph) => {
      const steps = await streamedSteps(graph.stream(input, options));
      return subgraphs
        ? steps
        : steps.map((step) => ({ ...step, chunks: step.chunks.filter((c) => c.startsWith("[[]")) }));
    };
    expect(await observe(ours)).toEqual(await observe(theirs));
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: !process.env.PAWL_SHRINK });
  expect(completed).toBeGreaterThan(numRuns / 2);
}, 600_000);

async function handsOffTwice(graph) {
  const handoffs = [];
  const onEvent = (event) => event.type === "task:end" && event.result?.handoff && handoffs.push(event.ns.join());
  await settled(() => graph.invoke(input, { ...config, listeners: [{ onEvent }] }));
  return new Set(handoffs).size < handoffs.length;
}
