import { HttpAgent } from "@ag-ui/client";
import { type ScriptedResponse, startModelServer } from "@pawl/model-server";
import { realClients } from "@pawl/model-server/clients.fixture";
import * as ai from "ai";
import { chatResponse, createAgent, MessagesAnnotation, modelRetryMiddleware, START, StateGraph } from "pawl";
import { describe, expect, onTestFinished, test } from "vitest";
import { chatClient } from "../../packages/chat/src/fixtures/chat-client.ts";
import { serverForTest } from "./harness.ts";

const retries = { middleware: [modelRetryMiddleware({ initialDelayMs: 0 })] };

const GRAPHS = {
  middleware: (model) => createAgent({ model, ...retries }),
  "a node's retryPolicy": (model) =>
    new StateGraph(MessagesAnnotation)
      .addNode("agent", createAgent({ model }), { retryPolicy: { initialInterval: 1, retryOn: () => true } })
      .addEdge(START, "agent")
      .compile(),
};

/** A real client of a scripted server, whose first reply breaks off. */
async function breakingModel() {
  const replies: ScriptedResponse[] = [{ text: "Wrong", breakStream: "error" }, { text: "Right" }];
  const server = await startModelServer(() => replies.shift() ?? "Done.");
  onTestFinished(() => server.close());
  return realClients(server).find(({ name }) => name === "@ai-sdk/openai, chat").model;
}

const textParts = ({ parts }: ai.UIMessage) =>
  parts.filter(ai.isTextUIPart).map(({ text, state, providerMetadata }) => [text, state, providerMetadata]);

const MARKED = [
  ["Wrong", "done", { pawl: { discarded: true } }],
  ["Right", "done", undefined],
];

describe.each(Object.entries(GRAPHS))("when %s retries a reply that broke off", (_, build) => {
  test("useChat has its text marked, and does not bring it back into the history", async () => {
    const graph = build(await breakingModel());
    const inputs: { text: string }[][] = [];
    const onEvent = (event) => void (event.type === "call:start" && event.kind === "model" && inputs.push(event.input));
    const chat = chatClient(ai, (messages) => chatResponse(graph, messages, { listeners: [{ onEvent }] }));
    await chat.sendMessage({ text: "Hi" });
    const reply = chat.lastMessage;
    await chat.sendMessage({ text: "More" });
    expect(inputs.at(-1).map(({ text }) => text)).toEqual(["Hi", "Right", "More"]);
    expect(textParts(reply)).toEqual(MARKED);
  });

  test("the server's chat route marks it too, and the thread does not have it", async () => {
    const { url } = await serverForTest({ graphs: { graph: build(await breakingModel()) } });
    const headers = { "content-type": "application/json" };
    const chat = chatClient(ai, (messages) =>
      fetch(`${url}/chat/graph`, { method: "POST", headers, body: JSON.stringify({ id: "t", messages }) }),
    );
    await chat.sendMessage({ text: "Hi" });
    expect(await (await fetch(`${url}/chat/graph/t`)).text()).not.toContain("Wrong");
    expect(textParts(chat.lastMessage)).toEqual(MARKED);
  });

  test("an AG-UI page never shows both", async () => {
    const { url } = await serverForTest({ graphs: { graph: build(await breakingModel()) } });
    const agent = new HttpAgent({ url: `${url}/ag-ui/graph`, threadId: "t" });
    const shown: string[] = [];
    agent.subscribe({ onMessagesChanged: ({ messages }) => void shown.push(messages.map((m) => m.content).join()) });
    agent.addMessage({ id: "m", role: "user", content: "Hi" });
    await agent.runAgent();
    expect(shown.at(-1)).toBe("Hi,Right");
    expect(shown).toContain("Hi,Wrong");
    expect(shown.filter((texts) => /Wrong.*Right/.test(texts))).toEqual([]);
  });
});
