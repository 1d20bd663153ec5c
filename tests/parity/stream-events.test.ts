import { setMaxListeners } from "node:events";
import * as peer from "@langchain/langgraph";
import fc from "fast-check";
import * as pawl from "pawl";
import { expect, test } from "vitest";
import { settled, text } from "./observe.ts";
import { build, randomGraph } from "./random-graph.ts";

// LangGraph.js warns of its own listeners in wide steps.
setMaxListeners(0);

const seed = Number(process.env.PAWL_SEED ?? 20_265);
const numRuns = Number(process.env.PAWL_RUNS ?? 40);
const input = { log: ["in"] };
const config = { recursionLimit: 200, tags: ["random"] };

/** Left to other tests: graphs that blow up or fail, and handoffs, which LangGraph.js reports as failures. */
async function isComparable(spec) {
  const controller = new AbortController();
  let tasks = 0;
  const onEvent = ({ type, result }) =>
    (result?.handoff || (type === "task:start" && ++tasks > 30)) && controller.abort();
  const options = { ...config, listeners: [{ onEvent }], signal: controller.signal };
  return !(await settled(() => build(pawl, spec).invoke(input, options))).threw && !controller.signal.aborted;
}

/** The two libraries' Commands have different fields of their own. */
function outputOf(lib, output) {
  if (Array.isArray(output)) return output.map((each) => outputOf(lib, each));
  return lib.isCommand(output) ? { update: output.update, goto: [output.goto].flat().length } : output;
}

/** The set of events, without the runs that only LangGraph.js has: those of START and of routers. */
async function version2(lib, spec) {
  const events = [];
  for await (const { event, name, tags, metadata, data } of build(lib, spec).streamEvents(input, {
    ...config,
    version: "v2",
  })) {
    if (tags.includes("langsmith:hidden") || name === "RunnableLambda") continue;
    const { langgraph_node, langgraph_step, langgraph_checkpoint_ns } = metadata;
    const place = [langgraph_node, langgraph_step, langgraph_checkpoint_ns];
    events.push(text([event, name, tags.toSorted(), place, { ...data, output: outputOf(lib, data.output) }]));
  }
  return [events[0], events.at(-1), events.sort()];
}

/** The outermost graph's states in order, each with the set of events, of any depth, that came before it. */
async function version3(lib, spec) {
  const run = await build(lib, spec).streamEvents(input, { ...config, version: "v3" });
  const steps = [[]];
  for await (const { method, params } of run) {
    // Without a thread, LangGraph.js gives a checkpoint no parent.
    const data = method === "checkpoints" ? { ...params.data, parent_id: undefined } : params.data;
    steps.at(-1).push(text([method, { ...params, data }]));
    if (method === "values" && params.namespace.length === 0) steps.push([]);
  }
  return [steps.map((events) => events.sort()), text(await run.output)];
}

test.each([
  [2, version2],
  [3, version3],
])(
  "random graphs give the same streamEvents of version %i as LangGraph.js",
  { timeout: 600_000 },
  async (_version, observe) => {
    const property = fc.asyncProperty(randomGraph(), async (spec) => {
      fc.pre(await isComparable(spec));
      expect(await observe(pawl, spec)).toEqual(await observe(peer, spec));
    });
    await fc.assert(property, { seed, numRuns, endOnFailure: !process.env.PAWL_SHRINK });
  },
);
