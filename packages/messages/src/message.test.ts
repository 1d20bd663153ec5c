import * as langchain from "@langchain/core/messages";
import { freezeValue } from "@pawl/graph";
import { describe, expect, test } from "vitest";
import {
  AIMessage,
  AIMessageChunk,
  BaseMessage,
  coerceMessage,
  coerceMessages,
  HumanMessage,
  isAIMessage,
  isAIMessageChunk,
  isLangChainMessage,
  isToolMessage,
  RemoveMessage,
  SystemMessage,
  ToolMessage,
} from "./index.ts";

const call = { id: "c", name: "pay", args: { cents: 45 }, type: "tool_call" as const };

describe("a message", () => {
  test("has text that leaves out reasoning and media, frozen or not", () => {
    const message = new AIMessage([
      { type: "reasoning", reasoning: "hm" },
      { type: "text", text: "a" },
      { type: "image", url: "u" },
      { type: "text", text: "b" },
    ]);
    expect([message.text, freezeValue(message).text, freezeValue(message).getType()]).toEqual(["ab", "ab", "ai"]);
  });

  test("shows providers' blocks in the standard form", () => {
    const message = new HumanMessage([
      { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } },
      { type: "image_url", image_url: "https://example.com/a.png" },
      { type: "document", source: { type: "base64", media_type: "application/pdf", data: "BBBB" } },
      { type: "file", file: { file_id: "f1" } },
      { type: "image", source_type: "base64", mime_type: "image/gif", data: "CCCC" },
      { type: "input_audio", input_audio: { data: "DDDD", format: "wav" } },
    ]);
    expect(message.contentBlocks).toEqual([
      { type: "image", mimeType: "image/png", data: "AAAA" },
      { type: "image", url: "https://example.com/a.png" },
      { type: "file", mimeType: "application/pdf", data: "BBBB" },
      { type: "file", fileId: "f1" },
      { type: "image", mimeType: "image/gif", data: "CCCC" },
      { type: "audio", mimeType: "audio/wav", data: "DDDD" },
    ]);
  });

  test("shows reasoning, and each tool call once", () => {
    const content = [
      { type: "thinking", thinking: "hm", signature: "s" },
      { type: "tool_use", id: "c", name: "pay", input: {} },
    ];
    expect(new AIMessage({ content, tool_calls: [call, { ...call, id: "d" }] }).contentBlocks).toEqual([
      { type: "reasoning", reasoning: "hm", signature: "s" },
      call,
      { ...call, id: "d" },
    ]);
    expect(new AIMessage({ contentBlocks: [call] }).tool_calls).toEqual([call]);
  });

  test("is recognised by guards and instanceof, whoever made it", () => {
    for (const reply of [new AIMessage("x"), new AIMessageChunk("x"), new langchain.AIMessage("x")]) {
      expect([isAIMessage(reply), reply instanceof AIMessage, reply instanceof BaseMessage]).toEqual([
        true,
        true,
        true,
      ]);
      expect([isToolMessage(reply), HumanMessage.isInstance(reply)]).toEqual([false, false]);
    }
    const replies = [
      new AIMessageChunk(""),
      new langchain.AIMessageChunk(""),
      new AIMessage(""),
      new langchain.AIMessage(""),
    ];
    expect(replies.map(isAIMessageChunk)).toEqual([true, true, false, false]);
    expect(replies.map(isLangChainMessage)).toEqual([false, true, false, true]);
    expect([null, undefined, "ai", { type: "ai", content: "" }].some(isAIMessage)).toBe(false);
  });

  test("is an instance of a subclass only if that made it", () => {
    class Note extends HumanMessage {}
    expect([new Note("") instanceof Note, new HumanMessage("") instanceof Note]).toEqual([true, false]);
  });
});

describe("coercion", () => {
  test.each<[Parameters<typeof coerceMessage>[0], BaseMessage]>([
    ["hi", new HumanMessage("hi")],
    [["assistant", "hi"], new AIMessage("hi")],
    [{ role: "user", content: "hi", name: "ada", id: "1" }, new HumanMessage({ content: "hi", name: "ada", id: "1" })],
    [{ type: "message", role: "system", content: "hi" }, new SystemMessage("hi")],
    [{ role: "tool", content: "ok", tool_call_id: "c" }, new ToolMessage("ok", "c")],
    [{ type: "remove", id: "1" }, new RemoveMessage({ id: "1" })],
    [["developer", "hi"], new SystemMessage({ content: "hi", additional_kwargs: { __openai_role__: "developer" } })],
    [new langchain.ChatMessage("hi", "user"), new HumanMessage("hi")],
  ])("turns %j into a message", (like, message) => {
    expect(coerceMessage(like)).toStrictEqual(message);
  });

  test("keeps every field of a LangChain message, of its JSON, and of Pawl's JSON", () => {
    const usage_metadata = { input_tokens: 1, output_tokens: 2, total_tokens: 3 };
    const ai = { content: "x", id: "1", tool_calls: [call], usage_metadata, response_metadata: { model: "m" } };
    const tool = { content: "no", tool_call_id: "c", status: "error" as const, artifact: [1], name: "pay" };
    const expected = [new AIMessage(ai), new ToolMessage(tool)];
    const theirs = [new langchain.AIMessage({ ...ai }), new langchain.ToolMessage({ ...tool })];
    for (const list of [theirs, JSON.parse(JSON.stringify(theirs)), JSON.parse(JSON.stringify(expected))]) {
      expect(coerceMessages(list)).toStrictEqual(expected);
    }
  });

  test("parses OpenAI's tool calls strictly", () => {
    const tool_calls = ['{"cents":45}', "{oops"].map((text) => ({
      id: "c",
      type: "function",
      function: { name: "pay", arguments: text },
    }));
    expect(coerceMessage({ role: "assistant", content: null, tool_calls })).toMatchObject({
      content: "",
      tool_calls: [call],
      invalid_tool_calls: [{ id: "c", name: "pay", args: "{oops" }],
    });
  });

  test("does not trust the repaired calls of a LangChain chunk", () => {
    const chunk = new langchain.AIMessageChunk({
      content: "",
      tool_call_chunks: [{ index: 0, id: "c", name: "pay", args: '{"cents":45' }],
    });
    expect(chunk.tool_calls).toHaveLength(1);
    expect(coerceMessage(chunk)).toMatchObject({ tool_calls: [], invalid_tool_calls: [{ args: '{"cents":45' }] });
  });

  test.each<[unknown, string]>([
    [undefined, "undefined is not a message"],
    [{ content: "x" }, 'needs a "role"'],
    [Promise.resolve(), "await it"],
    [{ role: "asistant", content: "x" }, 'Did you mean "assistant"?'],
    [{ role: "tool", content: "x" }, "tool_call_id"],
    [{ role: "user", content: { a: 1 } }, "JSON.stringify"],
    [{ role: "ai", tool_calls: [null] }, "Each tool call"],
    [{ type: "remove" }, "needs the id"],
  ])("refuses %j and says why", (like, reason) => {
    expect(() => coerceMessage(like as never)).toThrow(reason);
  });
});
