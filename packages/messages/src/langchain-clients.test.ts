import { ChatAnthropic } from "@langchain/anthropic";
import * as langchain from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { ChatOpenAI } from "@langchain/openai";
import { freezeValue, START, StateGraph } from "@pawl/graph";
import { startModelServer } from "@pawl/model-server";
import { describe, expect, expectTypeOf, onTestFinished, test } from "vitest";
import { z } from "zod";
import {
  AIMessage,
  type BaseMessage,
  coerceMessages,
  HumanMessage,
  MessagesAnnotation,
  SystemMessage,
  ToolMessage,
} from "./index.ts";

type Server = Awaited<ReturnType<typeof startModelServer>>;

const openai = ({ baseURL }: Server, useResponsesApi: boolean): ChatOpenAI =>
  new ChatOpenAI({ model: "gpt-4o", apiKey: "test", maxRetries: 0, useResponsesApi, configuration: { baseURL } });

const clients = {
  "OpenAI chat": (server: Server) => openai(server, false),
  "OpenAI Responses": (server: Server) => openai(server, true),
  Anthropic: ({ origin }: Server) =>
    new ChatAnthropic({ model: "claude-sonnet-4-5", apiKey: "test", maxRetries: 0, anthropicApiUrl: origin }),
};

async function serve(...script: Parameters<typeof startModelServer>): Promise<Server> {
  const server = await startModelServer(...script);
  onTestFinished(() => server.close());
  return server;
}

describe.each(Object.entries(clients))("LangChain's %s client", (_, connect) => {
  test("sends frozen Pawl messages exactly as it sends its own", async () => {
    const server = await serve(["one", "two"]);
    const call = (id: string) => ({ id, name: "pay", args: { cents: 1 }, type: "tool_call" as const });
    const theirs = [
      new langchain.SystemMessage("Be brief."),
      new langchain.HumanMessage([{ type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } }]),
      new langchain.AIMessage({ content: "Paying.", tool_calls: [call("a"), call("b")] }),
      new langchain.ToolMessage({ content: "paid", tool_call_id: "a" }),
      new langchain.ToolMessage({ content: "no", tool_call_id: "b", status: "error" }),
      new langchain.AIMessage({ contentBlocks: [{ type: "text", text: "Again." }, call("c")] }),
      new langchain.ToolMessage({ content: "paid", tool_call_id: "c" }),
      new langchain.HumanMessage({ contentBlocks: [{ type: "image", data: "AAAA", mimeType: "image/png" }] }),
    ];
    await connect(server).invoke(freezeValue(coerceMessages(theirs)));
    await connect(server).invoke(theirs);
    expect(server.requests[0]?.body).toEqual(server.requests[1]?.body);
  });

  test("takes a graph's messages, and its reply goes back into state", async () => {
    const server = await serve([{ toolCalls: [{ name: "pay", args: { cents: 45 } }] }]);
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("model", async (state) => ({
        messages: [await connect(server).invoke([new SystemMessage("Be brief."), ...state.messages])],
      }))
      .addEdge(START, "model")
      .compile();
    const { messages } = await graph.invoke({ messages: [new HumanMessage("Pay.")] });
    expect(messages[1]?.constructor).toBe(AIMessage);
    expect(messages[1]).toMatchObject({ tool_calls: [{ name: "pay", args: { cents: 45 } }] });
  });
});

test("a LangChain tool passes on a Pawl ToolMessage as it is", async () => {
  const result = new ToolMessage("ok", "c");
  const ping = tool(() => result, { name: "ping", description: "Pings.", schema: z.object({}) });
  expect(await ping.invoke({ type: "tool_call", id: "c", name: "ping", args: {} })).toBe(result);
});

test("the types fit in both directions, and still catch a misspelt field", () => {
  expectTypeOf<(BaseMessage | AIMessage | ToolMessage)[]>().toExtend<Parameters<ChatOpenAI["invoke"]>[0]>();
  const reply: AIMessage = new langchain.AIMessageChunk("x");
  const list: BaseMessage[] = [reply, new langchain.ToolMessage("x", "c")];
  // @ts-expect-error: no such field
  expect(list[0]?.contnet).toBeUndefined();
});
