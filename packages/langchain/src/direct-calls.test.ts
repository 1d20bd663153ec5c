import { ChatPromptTemplate } from "@langchain/core/prompts";
import { type AIMessage, coerceMessage, isLangChainMessage } from "@pawl/messages";
import type { Json } from "@pawl/model-server";
import {
  chatAnthropic,
  chatOpenAI,
  collect,
  graphOf,
  joined,
  pay,
  sent,
  server,
  streamNode,
} from "@pawl/models/clients.fixture";
import { describe, expect, it } from "vitest";
import { integrateLangChain } from "./integration.ts";

integrateLangChain();

const TEXT = "One two three four.";

describe.each([
  { name: "ChatOpenAI", client: chatOpenAI() },
  { name: "ChatOpenAI responses", client: chatOpenAI({ useResponsesApi: true }) },
  { name: "ChatAnthropic", client: chatAnthropic() },
])("$name, called by a node itself", ({ client }) => {
  it.each<[string, (config: Json) => Promise<Json>]>([
    ["without the config", () => client.invoke("Hi")],
    ["with the config", (config) => client.invoke("Hi", config)],
    [
      "in a chain",
      () =>
        ChatPromptTemplate.fromMessages([["human", "Hi"]])
          .pipe(client)
          .invoke({}),
    ],
    ["through stream", async () => (await collect(client.stream("Hi"))).reduce((all, chunk) => all.concat(chunk))],
  ])("streams Pawl chunks once, under the reply's id, %s", async (_way, call) => {
    server.script([TEXT]);
    let id: string | undefined;
    const events = await streamNode(async (config) => {
      const reply = await call(config);
      id = reply.id;
      return reply;
    });
    const chunks = events.map(([chunk]) => chunk);
    expect(chunks.map((chunk) => chunk.text).filter(Boolean)).toEqual(["One t", "wo th", "ree f", "our."]);
    expect(chunks.every((chunk) => chunk.id === id && !isLangChainMessage(chunk))).toBe(true);
    expect(events[0]?.[1].langgraph_node).toBe("talk");
  });

  it("hands the node no repaired call", async () => {
    server.script([{ toolCalls: [{ id: "a", name: "pay", args: '{"cents":45' }] }]);
    let reply: Json;
    const events = await streamNode(async () => {
      reply = await client.bindTools([pay]).invoke("Pay");
    });
    for (const seen of [reply, coerceMessage(reply) as AIMessage, joined(events.map(([chunk]) => chunk))]) {
      expect(seen).toMatchObject({ tool_calls: [], invalid_tool_calls: [{ id: "a", args: '{"cents":45' }] });
    }
  });

  it("stays out of the stream under the nostream tag", async () => {
    server.script([TEXT]);
    expect(await streamNode(async () => void (await client.invoke("Hi", { tags: ["nostream"] })))).toEqual([]);
  });

  it("is left alone when nobody listens", async () => {
    server.script([TEXT]);
    await graphOf(() => client.invoke("Hi")).invoke({ messages: [] });
    expect(sent().stream).toBeFalsy();
  });

  it("is aborted when the reader leaves the run", async () => {
    server.script([{ text: TEXT, breakStream: "hang" }]);
    const stream = await graphOf(() => client.invoke("Hi")).stream({ messages: [] }, { streamMode: "messages" });
    for await (const _event of stream) break;
    await expect(server.requests[0]?.closed).resolves.toBeUndefined();
  });
});

it("emits the reply of a client that does not stream once", async () => {
  server.script([TEXT]);
  const events = await streamNode(() => chatOpenAI({ disableStreaming: true }).invoke("Hi"));
  expect(events.map(([message]) => message.text)).toEqual([TEXT]);
});
