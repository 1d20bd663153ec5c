import { AIMessage, copyMessage, HumanMessage, SystemMessage, ToolMessage } from "@pawl/messages";
import { REASONING_SEAL } from "@pawl/model-server";
import { describe, expect, it } from "vitest";
import {
  AI_SDK_CLIENTS,
  anthropic,
  CLAUDE,
  collect,
  invokeListened,
  joined,
  openai,
  pay,
  sent,
  server,
  wire,
} from "../../fixtures/clients.ts";
import { chatModel, ModelCallError } from "../index.ts";

const now = { "retry-after": "0" };

describe.each(AI_SDK_CLIENTS)("$name", ({ model, api }) => {
  it("gives plain text as a string", async () => {
    server.script(["Hello."]);
    expect((await model.invoke("Hi")).content).toBe("Hello.");
  });

  it("reads empty arguments as none", async () => {
    server.script(() => ({ toolCalls: [{ name: "pay", args: "" }] }));
    for (const reply of [await model.invoke("Hi"), await invokeListened(model, "Hi")]) {
      expect(reply.tool_calls?.map((call) => call.args)).toEqual([{}]);
    }
  });

  it("retries rate limits and server errors", async () => {
    server.script([{ status: 429, headers: now }, { status: 503, headers: now }, "Ok"]);
    expect((await invokeListened(model, "Hi")).text).toBe("Ok");
  });

  it("gives up after maxRetries, with the status and the provider's error", async () => {
    server.script(() => ({ status: 500, headers: now }));
    const error = await model.invoke("Hi", { maxRetries: 1 }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ModelCallError);
    expect(error).toMatchObject({ status: 500, retryable: true, cause: { statusCode: 500 } });
    expect(server.requests).toHaveLength(2);
  });

  it("does not retry a refusal", async () => {
    server.script([{ status: 401 }, "Ok"]);
    await expect(model.invoke("Hi")).rejects.toMatchObject({ status: 401, retryable: false });
  });

  it("sends a reply's text as it was edited", async () => {
    server.script([{ reasoning: "Hm.", text: "The secret is 42." }, "Ok"]);
    const edited = copyMessage(await model.invoke("Hi"), { content: "Redacted." });
    await model.invoke(["Hi", edited, "And?"]);
    expect(wire()).toContain("Redacted.");
    expect(wire()).not.toMatch(/secret|msg_/);
  });

  if (api === "chat") return;

  it("sends back reasoning that has no text, from a reply that was joined from chunks and stored as JSON", async () => {
    const stateless = model.withConfig({ providerOptions: { openai: { store: false } } });
    server.script([{ reasoning: "", text: "Done." }, "Ok"]);
    const stored = JSON.parse(JSON.stringify(joined(await collect(stateless.stream("Hi")))));
    await stateless.invoke(["Hi", stored, "And?"]);
    expect(wire()).toMatch(new RegExp(`${REASONING_SEAL}.*Done`));
  });
});

describe("an AI SDK model", () => {
  const claude = chatModel(anthropic(CLAUDE));

  it.each([
    ["google.generative-ai", "google"],
    ["google.vertex.chat", "google.vertex"],
    ["amazon-bedrock", "amazon-bedrock"],
  ])("of the provider id %s has the provider %s", (id, provider) => {
    expect(chatModel(Object.create(anthropic(CLAUDE), { provider: { value: id } })).provider).toBe(provider);
  });

  it("retries an error in a stream that has sent no token", async () => {
    server.script([{ breakStream: "error" }, "Ok"]);
    expect((await invokeListened(claude, "Hi")).text).toBe("Ok");
  });

  it("marks a failed tool's result as an error", async () => {
    server.script(["Ok"]);
    const asking = new AIMessage({ tool_calls: [{ id: "a", name: "pay", args: {} }] });
    await claude.invoke(["Pay", asking, new ToolMessage({ tool_call_id: "a", content: "No funds", status: "error" })]);
    expect(sent().messages[2].content[0]).toMatchObject({ content: "No funds", is_error: true });
  });

  it("passes cache_control on", async () => {
    server.script(["Ok"]);
    const block = { type: "text", text: "Rules.", cache_control: { type: "ephemeral" } };
    await claude.invoke([new SystemMessage({ content: [block] }), "Hi"]);
    expect(sent().system).toEqual([block]);
  });

  it("takes the provider's tool objects", async () => {
    server.script(["Ok"]);
    const model = chatModel(openai("gpt-5")).bindTools([openai.tools.webSearch({ searchContextSize: "low" }), pay]);
    await model.invoke("Hi");
    expect(sent().tools[0]).toEqual({ type: "web_search", search_context_size: "low" });
    expect(model.boundToolNames).toEqual(["pay"]);
  });

  it("refuses a provider's tool that chat completions would drop", async () => {
    const model = chatModel(openai.chat("gpt-4o")).bindTools([{ type: "web_search_preview" }]);
    await expect(model.invoke("Hi")).rejects.toThrow("Responses API");
  });

  it("names a block that it cannot send", async () => {
    const message = new HumanMessage({ content: [{ type: "hologram" }] });
    await expect(claude.invoke([message])).rejects.toMatchObject({
      code: "UNSUPPORTED_CONTENT",
      blockType: "hologram",
    });
  });

  it("is refused when its specification is older", () => {
    const old = Object.create(openai("gpt-5"), { specificationVersion: { value: "v2" } });
    expect(() => chatModel(old)).toThrow("v3 or v4");
  });
});
