import { RunnableLambda } from "@langchain/core/runnables";
import { Annotation, createAgent, START, StateGraph, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { collect, fakeModel, oneNode, PAWL, PEER, plain, shop, thread } from "./program.ts";

const v2 = { ...thread, version: "v2" };
const isRootChunk = ({ event, name }) => event === "on_chain_stream" && name === "LangGraph";

/** In LangGraph.js the graph's own chunks race with the events of the next step, so they are compared apart. */
async function observe(lib, filters, options = {}) {
  const graph = shop(lib);
  const events = [
    ...(await collect(graph.streamEvents({ messages: ["hi"] }, { ...v2, ...options }, filters))),
    ...(await collect(graph.streamEvents(new lib.Command({ resume: "yes" }), { ...v2, ...options }, filters))),
  ].filter(({ tags }) => !tags.includes("langsmith:hidden"));
  // A task is part of its node in Pawl, and has that node's tags and metadata.
  const first = events.findIndex(({ name }) => name === "reserve");
  const last = events.findLastIndex(({ name }) => name === "reserve");
  const shown = events.map(({ tags, metadata, run_id, ...event }, index) =>
    plain(index >= first && index <= last ? event : { ...event, tags: tags.toSorted(), metadata }),
  );
  return { chunks: shown.filter(isRootChunk), others: shown.filter((event) => !isRootChunk(event)) };
}

describe("version 2 yields the same events as LangGraph.js", () => {
  it.each([
    ["without filters", undefined],
    ["with includeTypes", { includeTypes: ["tool", "retriever"] }],
    ["with includeTags or includeNames", { includeTags: ["final"], includeNames: ["work"] }],
    ["with exclusions", { excludeTypes: ["chat_model"], excludeNames: ["stock"], excludeTags: ["seq:step:1"] }],
    ["with another stream mode", { includeNames: ["LangGraph"] }, { streamMode: ["custom", "values"] }],
  ])("%s", async (_name, filters, options) => {
    const [ours, theirs] = [await observe(PAWL, filters, options), await observe(PEER, filters, options)];
    expect(ours.others.length).toBeGreaterThan(3);
    if (filters === undefined || filters.excludeTypes) expect(ours).toEqual(theirs);
    else expect(withoutInputs(ours)).toEqual(withoutInputs(theirs));
  });
});

/** When a filter drops the graph's start, LangChain gives the graph's input to whichever event comes first. */
const withoutInputs = ({ chunks, others }) => [
  chunks,
  others.map(({ data: { input, ...data }, ...event }) => ({ ...event, data })),
];

it("has the tokens of Pawl's own models, those tagged nostream too, and its tools' calls and errors", async () => {
  const model = scriptedModel([{ tool_calls: [{ id: "c", name: "fail", args: { a: 1 } }] }, "It has failed."]);
  const fail = tool(() => Promise.reject(new Error("Down.")), { name: "fail", schema: z.object({ a: z.number() }) });
  const agent = createAgent({ model: model.withConfig({ tags: ["nostream"] }), tools: [fail] });
  const events = await collect(agent.streamEvents({ messages: "Hi" }, { version: "v2" }));
  const dataOf = (name) => events.filter(({ event }) => event === name).map(({ data }) => data);
  expect(dataOf("on_chat_model_stream").map(({ chunk }) => chunk.text)).toEqual(["", "It ", "has ", "failed."]);
  expect(dataOf("on_tool_error")).toEqual([{ input: { a: 1 }, error: expect.stringContaining("Down.") }]);
  expect(events.at(-1)).toMatchObject({ event: "on_chain_end", run_id: events[0].run_id });
  expect(events.at(-1).data.output.messages).toHaveLength(4);
});

it("a runnable's own streamEvents has the nodes and tokens of a graph that it calls", async () => {
  const graph = oneNode(PAWL, async () => ({ messages: [await scriptedModel(["a b"]).invoke("x")] }));
  const events = await collect(RunnableLambda.from(() => graph.invoke({})).streamEvents(0, { version: "v2" }));
  expect(events.filter(({ name }) => name !== "RunnableLambda").map(({ event, name }) => `${event} ${name}`)).toEqual([
    "on_chain_start LangGraph",
    "on_chain_start n",
    "on_chat_model_start scripted",
    "on_chat_model_stream scripted",
    "on_chat_model_stream scripted",
    "on_chat_model_end scripted",
    "on_chain_end n",
    "on_chain_end LangGraph",
  ]);
});

it("a runnable that is piped into a graph streams its updates", async () => {
  const piped = fakeModel("abc")
    .pipe((reply) => ({ messages: [reply] }))
    .pipe(oneNode(PAWL, ({ messages }) => ({ messages: [`got ${messages[0].text}`] })));
  expect(plain(await collect(piped.stream("x")))).toEqual([{ n: { messages: ["human: got abc"] } }]);
});

it("yields what came before a failure, and then throws it", async () => {
  const seen = [];
  const graph = oneNode(PAWL, () => Promise.reject(new Error("Broken.")));
  const read = async () => {
    for await (const { name } of graph.streamEvents({}, { version: "v2" })) seen.push(name);
  };
  await expect(read()).rejects.toThrow("Broken.");
  expect(seen).toEqual(["LangGraph", "n"]);
});

it("leaving the loop stops the run", async () => {
  let signal: AbortSignal | undefined;
  const graph = new StateGraph(Annotation.Root({ a: Annotation }))
    .addNode("hang", (_state, runtime) => {
      signal = runtime.signal;
      runtime.writer("here");
      return new Promise(() => undefined);
    })
    .addEdge(START, "hang")
    .compile();
  for await (const event of graph.streamEvents({}, { version: "v2", streamMode: "custom" }))
    if (isRootChunk(event)) break;
  expect(signal?.aborted).toBe(true);
});

it.each([
  [{ version: "v1" }, undefined, 'needs version "v2" or "v3"'],
  [undefined, undefined, 'needs version "v2" or "v3"'],
  [{ version: "v2", encoding: "json" }, undefined, "encoding must be one of"],
  [{ version: "v2", transformers: [] }, undefined, 'only for version "v3"'],
  [{ version: "v2", includeNames: ["n"] }, undefined, "belongs in the third argument"],
  [{ version: "v2" }, { includeName: ["n"] }, "includeNames"],
  [{ version: "v2" }, { includeNames: "n" }, "must be a list"],
  [{ version: "v2", recursionLimit: 0 }, undefined, "recursionLimit"],
  [{ version: "v3" }, { includeNames: ["n"] }, "Only version 2"],
  [{ version: "v3", transformers: [{}] }, undefined, "is a function that returns"],
])("refuses %j with %j", async (options, filters, message) => {
  const graph = oneNode(PAWL, () => ({}));
  await expect((async () => collect(graph.streamEvents({}, options, filters)))()).rejects.toThrow(message);
});
