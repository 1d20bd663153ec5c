import { inspect } from "node:util";
import * as version3 from "@ai-sdk/langchain";
import { AIMessageChunk as LangChainChunk } from "@langchain/core/messages";
import { ChatOpenAI } from "@langchain/openai";
import { startModelServer } from "@pawl/model-server";
import * as version2 from "ai-sdk-langchain-2";
import {
  AIMessageChunk,
  createAgent,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
  ToolNode,
  tool,
  toolsCondition,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { afterAll, describe, expect, it } from "vitest";
import { z } from "zod";
import { collect, fakeModel, oneNode, PAWL, plain, thread } from "./program.ts";

const server = await startModelServer();
afterAll(() => server.close());

const add = tool(({ a }) => `${a + 1}`, { name: "add", schema: z.object({ a: z.number() }) });
const call = { id: "c", name: "add", args: { a: 1 } };

function client() {
  server.script([{ toolCalls: [call] }, "It is 2."]);
  return new ChatOpenAI({ model: "gpt-4o", apiKey: "test", configuration: { baseURL: server.baseURL } });
}

const scripted = () => createAgent({ model: scriptedModel([{ tool_calls: [call] }, "It is 2."]), tools: [add] });
const agent = () => createAgent({ model: client(), tools: [add] });

function direct() {
  const model = client().bindTools([add]);
  return new StateGraph(MessagesAnnotation)
    .addNode("agent", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addNode("tools", new ToolNode([add]))
    .addEdge(START, "agent")
    .addConditionalEdges("agent", toolsCondition)
    .addEdge("tools", "agent")
    .compile();
}

const streamed = (make, streamMode) => () => make().stream({ messages: "Hi" }, { streamMode });
const events = (make) => () => make().streamEvents({ messages: "Hi" }, { version: "v2" });

const BOTH = [
  ["an agent over a LangChain client", streamed(agent, ["values", "messages"])],
  ["a node that calls a LangChain client", streamed(direct, ["values", "messages"])],
  ["streamEvents over a LangChain client", events(agent)],
  ["streamEvents over Pawl's own model", events(scripted)],
];

describe.each([
  [2, version2, BOTH],
  [
    3,
    version3,
    [
      ...BOTH,
      ["Pawl's own model", streamed(scripted, ["values", "messages"])],
      ["the tools mode", streamed(scripted, ["messages", "tools"])],
    ],
  ],
])("toUIMessageStream of @ai-sdk/langchain %i", (_version, { toUIMessageStream }, cases) => {
  it.each(cases)("gets the text and tool calls from %s", async (_name, start) => {
    const parts = await collect(toUIMessageStream(await start()));
    const ofType = (wanted) => parts.filter(({ type }) => type === wanted);
    expect(
      ofType("text-delta")
        .map(({ delta }) => delta)
        .join(""),
    ).toBe("It is 2.");
    expect(ofType("tool-input-start")).toMatchObject([{ toolName: "add" }]);
    expect(plain(ofType("tool-output-available")[0].output)).toMatch(/2$/);
    expect(ofType("error")).toEqual([]);
  });
});

it("a chunk of a LangChain client passes LangChain's test, and is otherwise like any of Pawl's", async () => {
  const graph = oneNode(
    PAWL,
    () =>
      PAWL.chatModel(fakeModel("a"))
        .invoke("x")
        .then(() => ({})),
    { checkpointer: new MemorySaver() },
  );
  const [[chunk]] = await collect(graph.stream({ messages: [] }, { ...thread, streamMode: "messages" }));
  expect([LangChainChunk.isInstance(chunk), chunk instanceof AIMessageChunk]).toEqual([true, true]);
  const twin = new AIMessageChunk({ ...chunk });
  for (const show of [JSON.stringify, inspect, String]) expect(show(chunk)).toBe(show(twin));
  await graph.updateState(thread, { messages: [chunk] });
  expect(plain((await graph.getState(thread)).values.messages)).toEqual(["ai: a"]);
});
