import { awaitAllCallbacks } from "@langchain/core/callbacks/promises";
import { RunnableLambda } from "@langchain/core/runnables";
import { LangChainTracer } from "@langchain/core/tracers/tracer_langchain";
import { Client } from "langsmith";
import { traceable } from "langsmith/traceable";
import { MessagesAnnotation, START, StateGraph } from "pawl";
import { expect, it } from "vitest";
import { collector, DESK_TREE, desk, outline } from "./desk.ts";

/** The runs that LangSmith is sent while `work` runs with its tracer, in the order in which they started. */
async function traced(work) {
  const { url, bodies } = await collector();
  const client = new Client({ apiUrl: url, apiKey: "test", autoBatchTracing: false });
  await work({ configurable: { thread_id: "t" }, callbacks: [new LangChainTracer({ client, projectName: "test" })] });
  await awaitAllCallbacks();
  await client.awaitPendingTraceBatches();
  const runs = new Map();
  for (const body of bodies) runs.set(body.dotted_order, { ...runs.get(body.dotted_order), ...body });
  return [...runs.values()]
    .sort((a, b) => (a.dotted_order < b.dotted_order ? -1 : 1))
    .map((run) => ({ ...run, parent: run.parent_run_id ?? undefined }));
}

it("LangSmith gets a whole run as one trace, in which every run has ended", async () => {
  const runs = await traced((config) => desk().invoke({ messages: "Hi" }, config));
  expect(outline(runs)).toEqual(DESK_TREE);
  expect(runs.filter(({ trace_id, end_time }) => trace_id !== runs[0].id || !end_time)).toEqual([]);
  expect(runs.at(-1)).toMatchObject({
    run_type: "llm",
    inputs: { messages: [expect.arrayContaining([expect.objectContaining({ type: "human", content: "Hi" })])] },
    outputs: { generations: [[{ text: "Done." }]] },
    extra: { metadata: { thread_id: "t", langgraph_node: "agent", usage_metadata: { total_tokens: 7 } } },
  });
});

it("a graph nests in the runnable that calls it, and a traceable function in the tool that calls it", async () => {
  const agent = desk(traceable(() => 1, { name: "audit" }));
  const outer = RunnableLambda.from(() => agent.invoke({ messages: "Hi" })).withConfig({ runName: "outer" });
  const runs = await traced((config) => outer.invoke(0, config));
  const expected = DESK_TREE.flatMap((line) => (line === "    pay" ? [line, "      audit"] : [line]));
  expect(outline(runs)).toEqual(["outer", ...expected.map((line) => `  ${line}`)]);
});

it("a node's tracePolicy changes what LangSmith gets of it", async () => {
  const tracePolicy = { processInputs: () => ({ hidden: true }) };
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("n", () => ({}), { tracePolicy })
    .addEdge(START, "n")
    .compile();
  const runs = await traced((config) => graph.invoke({ messages: "secret" }, config));
  expect(runs.map(({ inputs }) => inputs)).toEqual([{ messages: "secret" }, { hidden: true }]);
});
