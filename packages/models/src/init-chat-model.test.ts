import { DynamicTool, tool } from "@langchain/core/tools";
import { afterEach, expect, it, vi } from "vitest";
import { z } from "zod";
import { CLAUDE, connection, openai, pay, sent, server } from "../fixtures/clients.ts";
import { loadFactory } from "./ai-sdk/provider-packages.ts";
import { chatModel, initChatModel, ModelConfigError, scriptedModel } from "./index.ts";

afterEach(() => vi.unstubAllEnvs());

it.each([
  ["openai:gpt-4o", "responses", "gpt-4o"],
  ["gpt-4o", "responses", "gpt-4o"],
  [`anthropic:${CLAUDE}`, "anthropic", CLAUDE],
  ["ollama:llama3:8b", "chat", "llama3:8b"],
  ["openai-compatible:org/model", "chat", "org/model"],
])("loads the provider for %s and applies its options", async (name, api, model) => {
  server.script(["Hello."]);
  const options = { ...connection, temperature: 0.5, maxTokens: 99, headers: { "x-team": "a" } };
  expect((await chatModel(name, options).invoke("Hi")).text).toBe("Hello.");
  expect(server.requests).toMatchObject([{ api, body: { model, temperature: 0.5 }, headers: { "x-team": "a" } }]);
  expect(sent().max_tokens ?? sent().max_output_tokens).toBe(99);
});

it("finds a local server through the environment, and turns its parallel calls off", async () => {
  vi.stubEnv("OLLAMA_BASE_URL", server.origin);
  vi.stubEnv("OPENAI_COMPATIBLE_BASE_URL", server.baseURL);
  for (const modelProvider of ["ollama", "openai-compatible"]) {
    server.script(["Hello."]);
    const model = await initChatModel("llama3:8b", { modelProvider });
    await model.bindTools([pay], { parallel_tool_calls: false }).invoke("Hi");
    expect(sent()).toMatchObject({ model: "llama3:8b", parallel_tool_calls: false });
  }
});

it.each(["google", "groq", "mistral", "xai", "deepseek"])("reaches the given address through %s", async (provider) => {
  server.script(() => ({ status: 404 }));
  const model = await initChatModel(`${provider}:model`, connection);
  await expect(model.invoke("Hi")).rejects.toMatchObject({
    status: 404,
    message: expect.stringContaining("check the model's name and the base URL"),
    cause: { url: expect.stringContaining(server.baseURL) },
  });
});

it("says which package to install", async () => {
  const absent = { packageName: "@ai-sdk/absent", factory: "createAbsent", node20: 3 };
  await expect(loadFactory("absent:model", absent)).rejects.toMatchObject({
    code: "MISSING_PROVIDER",
    message: expect.stringContaining("npm install @ai-sdk/absent"),
  });
});

it.each([
  ["opnai:gpt-4o", 'Did you mean "openai"?'],
  ["llama3", '"provider:model"'],
  ["openai:", '"provider:model"'],
  ["openai-compatible:x", "baseURL"],
  [Promise.resolve(), "await it first"],
  [undefined, "A model is"],
])("refuses %s with advice", (model, advice) => {
  vi.stubEnv("OPENAI_COMPATIBLE_BASE_URL", "");
  expect(() => chatModel(model as never)).toThrow(advice);
});

it("refuses connection options for a model that has its own", () => {
  expect(() => chatModel(openai("gpt-5"), connection)).toThrow(ModelConfigError);
});

it("wraps a model once", () => {
  const model = openai("gpt-5");
  expect(chatModel(model)).toBe(chatModel(chatModel(model)));
});

it("reads tools of LangChain's, OpenAI's and Anthropic's making", async () => {
  const schema = { type: "object", properties: { q: { type: "string" } } };
  const model = scriptedModel(["Ok"]);
  await model.invoke("Hi", {
    tools: [
      tool(() => "", { name: "zod4", schema: z.object({ q: z.string().default("") }) }),
      new DynamicTool({ name: "zod3", description: "Old.", func: async () => "" }),
      { type: "function", function: { name: "openai", parameters: schema } },
      { name: "anthropic", input_schema: schema },
    ],
  });
  expect(model.calls[0]?.tools).toMatchObject([
    { name: "zod4", schema },
    { name: "zod3", schema: { type: "object", properties: { input: { type: "string" } } } },
    { name: "openai", schema },
    { name: "anthropic", schema },
  ]);
});

it("converts a tool once, however often it is bound", async () => {
  const model = scriptedModel(() => "Ok");
  await model.bindTools([pay]).invoke("Hi");
  await model.invoke("Hi", { tools: [pay] });
  expect(model.calls[1]?.tools[0]?.schema).toBe(model.calls[0]?.tools[0]?.schema);
});

it("refuses tools that share a name or have none", () => {
  expect(() => scriptedModel([]).bindTools([pay, { ...pay }])).toThrow('named "pay"');
  expect(() => scriptedModel([]).bindTools([{ schema: {} }])).toThrow("needs a name");
});
