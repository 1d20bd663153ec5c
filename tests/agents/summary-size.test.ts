import { createAnthropic } from "@ai-sdk/anthropic";
import { startModelServer } from "@pawl/model-server";
import { AIMessage, createAgent, MemorySaver, summarizationMiddleware } from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, test } from "vitest";
import { hi, thread } from "./desk.ts";

const reporting = (tokens: number) =>
  new AIMessage({ content: "Yes.", usage_metadata: { input_tokens: tokens, output_tokens: 0, total_tokens: tokens } });
const keep = { messages: 1 };

test("a summary follows the tokens that the provider reported, and a report from before it counts no more", async () => {
  const writer = scriptedModel(() => "Short.");
  const model = scriptedModel([reporting(3000), reporting(9000), new Error("Down"), reporting(100)]);
  const middleware = [summarizationMiddleware({ model: writer, trigger: { tokens: 4000 }, keep: { messages: 2 } })];
  const agent = createAgent({ model, middleware, checkpointer: new MemorySaver() });
  await agent.invoke(hi, thread);
  await agent.invoke(hi, thread);
  expect(writer.calls).toHaveLength(0);
  await expect(agent.invoke(hi, thread)).rejects.toThrow("Down");
  expect(writer.calls).toHaveLength(1);

  const summarized = model.calls[2]?.messages ?? [];
  await createAgent({ model, middleware }).invoke({ messages: [...summarized, "Again?"] });
  expect(writer.calls).toHaveLength(1);
});

test("images count, and the summarising model hears of them", async () => {
  const writer = scriptedModel(["Short."]);
  const middleware = [summarizationMiddleware({ model: writer, trigger: { tokens: 1500 }, keep })];
  const content = [
    { type: "image", data: "QUFB", mimeType: "image/png" },
    { type: "file", data: "QUFB", mimeType: "application/pdf", filename: "receipt.pdf" },
  ];
  const messages = [{ role: "user", content }, new AIMessage("Seen."), "And?"];
  await createAgent({ model: scriptedModel(["Yes."]), middleware }).invoke({ messages });
  expect(writer.calls[0]?.messages[0]?.text).toMatch(/attached image: image\/png.*attached file: receipt\.pdf/);
});

test("a fraction is of the window of the agent's model", async () => {
  const server = await startModelServer();
  server.script(() => "Ok");
  const model = createAnthropic({ baseURL: server.baseURL, apiKey: "test" })("claude-sonnet-4-5");
  const writer = scriptedModel(() => "Short.");
  const middleware = [summarizationMiddleware({ model: writer, trigger: { fraction: 0.5 }, keep })];
  const summariesAfter = async (tokens: number) => {
    await createAgent({ model, middleware }).invoke({ messages: ["Hi", reporting(tokens), "More"] });
    return writer.calls.length;
  };
  expect([await summariesAfter(99_000), await summariesAfter(100_000)]).toEqual([0, 1]);
  await server.close();
});

test("a fraction of an unknown window is refused when the agent is built, unless contextWindow says it", () => {
  const model = scriptedModel([]);
  const build = (more = {}) =>
    createAgent({ model, middleware: [summarizationMiddleware({ model, trigger: { fraction: 0.8 }, ...more })] });
  expect(() => build()).toThrow("contextWindow");
  expect(() => build({ contextWindow: 8000, keep: { fraction: 2 } })).toThrow("{ fraction: 0.8 }");
  expect(build({ contextWindow: 8000 })).toBeDefined();
});
