import { AIMessage, copyMessage, HumanMessage, ToolMessage } from "@pawl/messages";
import { REASONING_SEAL, USAGE } from "@pawl/model-server";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { CLIENTS, collect, invokeListened, joined, pay, sent, server, wire } from "../fixtures/clients.ts";
import type { ChatModel, ModelInput } from "./index.ts";

const WAYS = {
  whole: (model: ChatModel, input: ModelInput) => model.invoke(input),
  streamed: invokeListened,
};

const answer = (id: string | undefined, content = "done", status?: "error") =>
  new ToolMessage({ tool_call_id: id as string, content, status });

describe.each(CLIENTS)("$name", ({ model, api }) => {
  describe.each(Object.entries(WAYS))("%s", (way, ask) => {
    it("gives text and usage", async () => {
      server.script(["Hello there, 世界."]);
      const reply = await ask(model, [["system", "Be brief."], "Hi"]);
      expect(Boolean(sent().stream)).toBe(way === "streamed");
      expect(wire()).toContain("Be brief.");
      expect(reply.text).toBe("Hello there, 世界.");
      expect(reply.usage_metadata).toMatchObject({ input_tokens: USAGE.input, output_tokens: USAGE.output });
    });

    it("gives calls in order, and sends them back with their results", async () => {
      const toolCalls = [
        { id: "a", name: "pay", args: { cents: 45 } },
        { id: "b", name: "pay", args: {} },
      ];
      server.script([{ text: "Paying.", toolCalls }, "Paid."]);
      const bound = model.bindTools([pay]);
      const reply = await ask(bound, "Pay");
      expect(wire()).toContain('"cents":{"type":"number"}');
      expect(reply.tool_calls).toMatchObject([
        { id: "a", name: "pay", args: { cents: 45 } },
        { id: "b", name: "pay", args: {} },
      ]);
      expect((await ask(bound, ["Pay", reply, answer("a", "receipt"), answer("b")])).text).toBe("Paid.");
      expect(wire()).toContain("receipt");
    });

    it.each([
      { args: '{"cents":45', cutOff: true },
      { args: "", cutOff: true },
      // A whole reply from Anthropic holds parsed arguments, so they cannot be malformed.
      ...(api === "anthropic" && way === "whole" ? [] : [{ args: "{oops" }, { args: '{"cents":45' }]),
    ])("never repairs %j, and pairs the call with its error", async ({ args, cutOff }) => {
      server.script([{ toolCalls: [{ id: "a", name: "pay", args }], cutOff }, "Sorry."]);
      const reply = await ask(model.bindTools([pay]), "Pay");
      expect(reply.tool_calls).toEqual([]);
      expect(reply.invalid_tool_calls).toMatchObject([{ id: "a", name: "pay" }]);
      await ask(model.bindTools([pay]), ["Pay", reply, answer("a", "Bad arguments", "error")]);
      expect(wire()).toContain("Bad arguments");
      expect(wire()).not.toMatch(/oops|:45/);
    });

    it("sends a call as it was edited", async () => {
      server.script([{ toolCalls: [{ id: "a", name: "pay", args: { cents: 98765 } }] }, "Paid."]);
      const reply = await ask(model.bindTools([pay]), "Pay");
      const edited = copyMessage(reply, { tool_calls: [{ id: "a", name: "pay", args: { cents: 12345 } }] });
      await ask(model.bindTools([pay]), ["Pay", edited, answer("a")]);
      expect(wire()).toContain("12345");
      expect(wire()).not.toContain("98765");
    });

    if (api === "chat") return;

    it("sends reasoning back to its provider, before the call that it led to", async () => {
      server.script([{ reasoning: "Think it over.", toolCalls: [{ id: "a", name: "pay", args: { cents: 1 } }] }, "Ok"]);
      const reply = await ask(model.bindTools([pay]), "Pay");
      expect(reply.text).toBe("");
      expect(reply.contentBlocks[0]).toMatchObject({ type: "reasoning", reasoning: "Think it over." });
      await ask(model.bindTools([pay]), ["Pay", reply, answer("a")]);
      if (api === "responses") expect(sent().input[1].id).toMatch(/^rs_/);
      else
        expect(sent().messages[1].content[0]).toEqual({
          type: "thinking",
          thinking: "Think it over.",
          signature: REASONING_SEAL,
        });
    });

    it("offers the provider's own tool, and keeps its call out of tool_calls", async () => {
      const search =
        api === "responses"
          ? { type: "web_search_preview", search_context_size: "low" }
          : { type: "web_search_20250305", name: "web_search", max_uses: 2 };
      server.script([{ webSearch: "news", text: "Found it." }, "Ok"]);
      const reply = await ask(model.bindTools([search]), "Search");
      expect(sent().tools).toMatchObject([search]);
      expect(reply).toMatchObject({ text: "Found it.", tool_calls: [], invalid_tool_calls: [] });
      await ask(model.bindTools([search]), ["Search", reply, "More"]);
      expect(wire()).toMatch(api === "responses" ? /"ws_\d+"/ : /server_tool_use.*news.*sealed-page/);
    });
  });

  it("streams chunks that share an id and join into the reply", async () => {
    server.script([{ text: "One two three four.", toolCalls: [{ id: "a", name: "pay", args: { cents: 4500 } }] }]);
    const chunks = await collect(model.bindTools([pay]).stream("Pay"));
    expect(chunks.filter((chunk) => chunk.text !== "").length).toBe(4);
    expect(new Set(chunks.map((chunk) => chunk.id)).size).toBe(1);
    expect(joined(chunks)).toMatchObject({
      text: "One two three four.",
      tool_calls: [{ id: "a", name: "pay", args: { cents: 4500 } }],
      usage_metadata: { output_tokens: USAGE.output },
    });
  });

  it("fails when the stream ends before the reply does", async () => {
    server.script([{ text: "Half a rep", breakStream: "end" }, "Ok"]);
    await expect(invokeListened(model, "Hi")).rejects.toMatchObject({ code: "MODEL_CALL_FAILED" });
    expect(server.requests).toHaveLength(1);
  });

  it("closes the connection when the reader leaves", async () => {
    server.script([{ text: "One two three.", breakStream: "hang" }]);
    for await (const chunk of await model.stream("Hi")) if (chunk.text !== "") break;
    await expect(server.requests[0]?.closed).resolves.toBeUndefined();
  });

  it("yields the chunks that came before an error in the stream, then throws it", async () => {
    server.script([{ text: "One two.", breakStream: "error" }, "Not asked for."]);
    let text = "";
    const reading = async () => {
      for await (const chunk of await model.stream("Hi")) text += chunk.text;
    };
    await expect(reading()).rejects.toThrow("scripted stream error");
    expect(text).toBe("One two.");
    expect(server.requests).toHaveLength(1);
  });

  it.each(["pay", { type: "tool", name: "pay" }, { type: "function", function: { name: "pay" } }])(
    "forces the tool given as %j, also after binding again",
    async (tool_choice) => {
      server.script(["Ok"]);
      await model.bindTools([], { tool_choice }).bindTools([pay]).invoke("Pay");
      const expected = {
        chat: { type: "function", function: { name: "pay" } },
        responses: { type: "function", name: "pay" },
        anthropic: { type: "tool", name: "pay" },
      };
      expect(sent().tool_choice).toEqual(expected[api]);
    },
  );

  it("asks for any tool, one at a time", async () => {
    server.script(["Ok"]);
    await model.bindTools([pay], { tool_choice: "any", parallel_tool_calls: false }).invoke("Pay");
    expect(sent()).toMatchObject(
      api === "anthropic"
        ? { tool_choice: { type: "any", disable_parallel_tool_use: true } }
        : { tool_choice: "required", parallel_tool_calls: false },
    );
  });

  it("offers a tool whose schema is a union as one object", async () => {
    server.script(["Ok"]);
    const schema = z.union([z.object({ kind: z.literal("a"), x: z.number() }), z.object({ kind: z.literal("b") })]);
    await model.bindTools([{ name: "either", description: "Either.", schema }]).invoke("Go");
    const [tool] = sent().tools;
    expect(tool.input_schema ?? tool.parameters ?? tool.function.parameters).toMatchObject({
      type: "object",
      properties: { kind: { anyOf: [{ const: "a" }, { const: "b" }] }, x: { type: "number" } },
      required: ["kind"],
    });
  });

  it("never sends an unanswered call, an orphan result or an empty reply", async () => {
    server.script(["Ok"]);
    const asking = new AIMessage({ tool_calls: [{ id: "a", name: "pay", args: {} }] });
    await model.invoke(["Hi", new AIMessage(""), "Pay", answer("gone", "orphan"), asking, "Never mind"]);
    expect(wire()).toContain("cancelled");
    expect(wire()).not.toContain("orphan");
  });

  it("accepts call ids that repeat between turns or hold punctuation", async () => {
    server.script(["Ok"]);
    const turn = (id: string) => [new AIMessage({ tool_calls: [{ id, name: "pay", args: {} }] }), answer(id)];
    const reply = await model.invoke(["Pay", ...turn("call_0"), ...turn("call_0"), ...turn("functions.pay:0")]);
    expect(reply.text).toBe("Ok");
  });

  it("sends images and files in every spelling", async () => {
    server.script(["Ok"]);
    const content = [
      { type: "image_url", image_url: { url: "data:image/png;base64,QUFB" } },
      { type: "image", data: new Uint8Array([66, 66, 66]), mimeType: "image/png" },
      { type: "image", url: `${server.origin}/cat.png` },
      { type: "file", data: "Q0ND", mimeType: "application/pdf", metadata: { filename: "c.pdf" } },
    ];
    await model.invoke([new HumanMessage({ content })]);
    const inline = (type: string, data: string) =>
      api === "anthropic" ? `"media_type":"${type}","data":"${data}"` : `"data:${type};base64,${data}"`;
    expect(wire()).toContain(inline("image/png", "QUFB"));
    expect(wire()).toContain(inline("image/png", "QkJC"));
    expect(wire()).toContain(`url":"${server.origin}/cat.png"`);
    expect(wire().split(inline("application/pdf", "Q0ND"))).toHaveLength(2);
  });

  it("sends an image that a tool returned as an image", async () => {
    server.script(["Ok"]);
    const content = [
      { type: "text", text: "A cat" },
      { type: "image", data: "QUFB", mimeType: "image/png" },
    ];
    const asking = new AIMessage({ tool_calls: [{ id: "a", name: "look", args: {} }] });
    await model.invoke(["Look", asking, new ToolMessage({ tool_call_id: "a", content })]);
    expect(wire()).toContain("A cat");
    expect(wire()).toContain(api === "anthropic" ? '"data":"QUFB"' : '"data:image/png;base64,QUFB"');
  });

  it("carries on a conversation that any other client began", async () => {
    for (const origin of CLIENTS) {
      for (const ask of Object.values(WAYS)) {
        const toolCalls = [{ id: "a", name: "pay", args: { cents: 4321 } }];
        server.script([{ reasoning: "Private.", webSearch: "rates", text: "Paying now.", toolCalls }, "Paid."]);
        const reply = await ask(origin.model.bindTools([pay]), "Pay");
        await expect(model.bindTools([pay]).invoke(["Pay", reply, answer("a")]), origin.name).resolves.toBeDefined();
        expect(wire(), origin.name).toContain("4321");
        if (origin.api === api && api === "anthropic") expect(wire(), origin.name).toContain(REASONING_SEAL);
        if (origin.api === api) continue;
        expect(wire(), origin.name).toContain("Paying now.");
        expect(wire(), origin.name).not.toMatch(/Private|sealed/);
      }
    }
  });
});
