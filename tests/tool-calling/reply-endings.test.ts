import { ChatOpenAI } from "@langchain/openai";
import { createAgent, modelRetryMiddleware, tool } from "pawl";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { calling, clients, request, server } from "./clients.ts";

const question = { messages: "Clean up" };

describe.each(Object.entries(clients))("an agent on %s", (client, model) => {
  const anthropic = client.endsWith("anthropic");

  function purging(options = {}) {
    const purge = vi.fn(() => "purged");
    const tools = [tool(purge, { name: "purge", schema: z.object({}) })];
    return { purge, agent: createAgent({ model, tools, ...options }) };
  }

  test("ends its turn at a refusal, and runs none of its calls", async () => {
    server.script([{ ...calling(["purge"]), finish: anthropic ? "refusal" : "content_filter" }]);
    const { agent, purge } = purging();
    const { messages } = await agent.invoke(question);
    expect([messages.length, purge.mock.calls.length]).toEqual([2, 0]);
  });

  test("tells the model of a cut-off reply, and runs none of its calls", async () => {
    server.script([{ ...calling(["purge"], ["purge"]), cutOff: true }, "Sorry."]);
    const { agent, purge } = purging();
    const { messages } = await agent.invoke(question);
    expect(messages.slice(2).map(({ text }) => text)).toEqual([
      ...Array(2).fill(expect.stringContaining("cut off")),
      "Sorry.",
    ]);
    expect(purge).not.toHaveBeenCalled();
  });

  test("gets its reply through modelRetryMiddleware, after one failure", async () => {
    server.script([{ status: 500 }, "Done."]);
    const { agent } = purging({ middleware: [modelRetryMiddleware({ initialDelayMs: 1 })] });
    expect([(await agent.invoke(question)).messages.at(-1).text, server.requests.length]).toEqual(["Done.", 2]);
  });
});

test.each(["@ai-sdk/anthropic", "@langchain/anthropic"])("an agent on %s goes on after pause_turn", async (client) => {
  server.script([{ text: "Let me search.", finish: "pause_turn" }, "The answer."]);
  const { messages } = await createAgent({ model: clients[client], tools: [] }).invoke(question);
  expect(messages.map(({ text }) => text)).toEqual(["Clean up", "Let me search.", "The answer."]);
  expect(request(1).body.messages.at(-1).role).toBe("assistant");
});

test("modelRetryMiddleware takes the place of a LangChain client's own retries", async () => {
  server.script(() => ({ status: 500 }));
  const model = new ChatOpenAI({ model: "gpt-4o", apiKey: "not-a-key", configuration: { baseURL: server.baseURL } });
  const middleware = [modelRetryMiddleware({ maxRetries: 1, initialDelayMs: 1, onFailure: "error" })];
  await expect(createAgent({ model, tools: [], middleware }).invoke(question)).rejects.toThrow("500");
  expect(server.requests).toHaveLength(2);
});
