import { piiMiddleware } from "langchain";
import { AIMessage, chatResponse, createAgent, createMiddleware, MemorySaver, RemoveMessage, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { collect, newThread, serverForTest } from "./harness.ts";

const RAW = "ada@example.com";
const hi = { messages: [{ role: "user", content: "Hi" }] };
const uiMessages = [{ id: "m", role: "user", parts: [{ type: "text", text: "Hi" }] }];
const MODES = ["values", "updates", "messages", "tasks", "checkpoints", "debug", "tools"];

/** A scripted model writes an address beside a tool call, and again in its answer. */
const agentWith = (middleware, options = {}) =>
  createAgent({
    model: scriptedModel((messages) =>
      messages.at(-1).type === "tool"
        ? `Write to ${RAW} today.`
        : { content: `I look up ${RAW} now.`, tool_calls: [{ name: "look", args: {} }] },
    ),
    tools: [tool(() => "seen", { name: "look", schema: z.object({}) })],
    middleware: [middleware],
    ...options,
  });

const redacted = ({ text, tool_calls }: AIMessage) =>
  new AIMessage({ content: text.replace(RAW, "[REDACTED_EMAIL]"), tool_calls });

const REDACTORS = {
  piiMiddleware: piiMiddleware("email", { applyToOutput: true }),
  "a wrapper": createMiddleware({
    name: "redact",
    holdReply: true,
    wrapModelCall: async (request, handler) => redacted(await handler(request)),
  }),
  "a hook that removes the reply": createMiddleware({
    name: "redact",
    holdReply: true,
    afterModel({ messages }) {
      const reply = messages.at(-1) as AIMessage;
      return { messages: [new RemoveMessage({ id: reply.id }), redacted(reply)] };
    },
  }),
};

function expectRedacted(shown: unknown): void {
  expect(JSON.stringify(shown)).toContain("Write to [REDACTED_EMAIL] today.");
  expect(JSON.stringify(shown)).not.toContain(RAW);
}

async function textsOnPage(agent, options = {}): Promise<string[]> {
  const text = await (await chatResponse(agent, uiMessages, options)).text();
  return [...text.matchAll(/"text-delta".*"delta":"(.*)"/g)].map(([, delta]) => delta);
}

describe.each(Object.entries(REDACTORS))("a reply that %s redacts", (_, middleware) => {
  test.each([false, true])("is in a program's streams only as redacted (on a thread: %s)", async (onThread) => {
    const agent = agentWith(middleware, onThread ? { checkpointer: new MemorySaver() } : {});
    const config = () => (onThread ? { configurable: { thread_id: crypto.randomUUID() } } : {});
    const streamMode = MODES.filter((mode) => onThread || mode !== "checkpoints");
    expectRedacted(await collect(await agent.stream(hi, { ...config(), streamMode })));
    expectRedacted(await collect(agent.streamEvents(hi, { ...config(), version: "v2" })));
    expectRedacted(await collect(await agent.streamEvents(hi, { ...config(), version: "v3" })));
    expect(await textsOnPage(agent, config())).toEqual([
      "I look up [REDACTED_EMAIL] now.",
      "Write to [REDACTED_EMAIL] today.",
    ]);
  });

  test("is in a server's streams and history only as redacted", async () => {
    const { url, client } = await serverForTest({ graphs: { agent: agentWith(middleware) } });
    const thread = await newThread(client);
    const streamMode = [...MODES, "messages-tuple", "events"] as never;
    expectRedacted(await collect(client.runs.stream(thread, "agent", { input: hi, streamMode })));
    expectRedacted(await client.threads.getHistory(thread));
    for (const [path, body] of Object.entries({
      chat: { id: "a", messages: uiMessages },
      "ag-ui": { threadId: "b", runId: "r", messages: [{ id: "m", role: "user", content: "Hi" }] },
    })) {
      const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
      expectRedacted(await (await fetch(`${url}/${path}/agent`, request)).text());
    }
  });
});

test("piiMiddleware holds a reply back only in a run in which it checks the output", async () => {
  const agent = agentWith(piiMiddleware("email"));
  expect(await textsOnPage(agent)).toContain("Write ");
  expectRedacted(await textsOnPage(agent, { context: { applyToOutput: true } }));
});

test("nothing is shown of a reply that piiMiddleware blocks", async () => {
  const agent = agentWith(piiMiddleware("email", { strategy: "block", applyToOutput: true }));
  const errors: unknown[] = [];
  expect(await textsOnPage(agent, { onError: (error) => String(errors.push(error)) })).toEqual([]);
  expect(errors).toMatchObject([{ name: "PIIDetectionError" }]);
});

test("a holdReply that is neither a boolean nor a function is refused", () => {
  expect(() => createMiddleware({ name: "redact", holdReply: "yes" as never })).toThrow("holdReply");
});
