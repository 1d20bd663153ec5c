import { freezeValue } from "@pawl/graph";
import { expect, test, vi } from "vitest";
import { AIMessageChunk, type AIMessageChunkFields, coerceMessage, type ToolCallChunk } from "./index.ts";

const fold = (pieces: AIMessageChunkFields[]): AIMessageChunk =>
  pieces.map((fields) => freezeValue(new AIMessageChunk(fields))).reduce((whole, next) => whole.concat(next));
const foldCalls = (pieces: ToolCallChunk[]): AIMessageChunk =>
  fold(pieces.map((piece) => ({ tool_call_chunks: [piece] })));

test("joins text, sums usage, and keeps the first id and the latest metadata", () => {
  const usage_metadata = { input_tokens: 1, output_tokens: 2, total_tokens: 3, output_token_details: { reasoning: 1 } };
  const piece = { usage_metadata, response_metadata: { model: "m" }, additional_kwargs: { reasoning_content: "r" } };
  expect(
    fold([
      { ...piece, content: "a", id: "1" },
      { ...piece, content: "b", id: "2" },
    ]),
  ).toMatchObject({
    id: "1",
    content: "ab",
    response_metadata: { model: "m" },
    additional_kwargs: { reasoning_content: "rr" },
    usage_metadata: { total_tokens: 6, output_token_details: { reasoning: 2 } },
  });
});

test("joins blocks by index, and runs of plain text", () => {
  const { content } = fold([
    { content: [{ type: "thinking", index: 0, thinking: "a" }] },
    { content: [{ type: "thinking", index: 0, thinking: "b", signature: "s" }] },
    { content: "c" },
    { content: [{ type: "text", text: "d" }] },
    { content: "" },
  ]);
  expect(content).toEqual([
    { type: "thinking", index: 0, thinking: "ab", signature: "s" },
    { type: "text", text: "cd" },
  ]);
});

test("assembles interleaved calls, and calls that share an index", () => {
  const { tool_calls } = foldCalls([
    { index: 0, id: "a", name: "pay", args: '{"cents"' },
    { index: 1, id: "b", name: "ping", args: "" },
    { index: 0, name: "pay", args: ":45}" },
    { index: 0, id: "c", name: "pay", args: "{}" },
  ]);
  expect(tool_calls?.map(({ id, name, args }) => [id, name, args])).toEqual([
    ["a", "pay", { cents: 45 }],
    ["b", "ping", {}],
    ["c", "pay", {}],
  ]);
});

test.each(['{"cents":45', "{oops", "[1]", "null", '{"a":1}{"a":2}'])(
  "never makes a call of the arguments %s",
  (args) => {
    const chunk = foldCalls([
      { index: 0, id: "a", name: "pay" },
      { index: 0, args },
    ]);
    expect(chunk.tool_calls).toEqual([]);
    expect(chunk.invalid_tool_calls).toMatchObject([{ id: "a", name: "pay", args, error: expect.any(String) }]);
  },
);

test("makes no call of the input that a provider streams for its own tool", () => {
  expect(foldCalls([{ index: 1, args: '{"query":"x"}' }])).toMatchObject({ tool_calls: [], invalid_tool_calls: [] });
});

test("keeps calls that a chunk was given whole", () => {
  const call = { id: "a", name: "pay", args: { cents: 1 }, type: "tool_call" as const };
  expect(fold([{ tool_calls: [call] }, { content: "x" }, { tool_calls: [{ ...call, id: "b" }] }]).tool_calls).toEqual([
    call,
    { ...call, id: "b" },
  ]);
});

test("parses the arguments once, however many chunks are folded", () => {
  const parse = vi.spyOn(JSON, "parse");
  let whole = new AIMessageChunk({ tool_call_chunks: [{ index: 0, name: "say", args: '{"text":"' }] });
  for (const args of [..."x".repeat(1000), '"}'])
    whole = whole.concat(new AIMessageChunk({ tool_call_chunks: [{ index: 0, args }] }));
  const { tool_calls } = { ...whole };
  const parses = parse.mock.calls.length;
  parse.mockRestore();
  expect([parses, tool_calls?.[0]?.args.text.length]).toEqual([1, 1000]);
});

test("drops the streamed input of a tool that the provider ran, which has neither id nor name", () => {
  const joined = foldCalls([
    { index: 0, args: '{"query":' },
    { index: 0, args: '"tides"}' },
    { index: 1, id: "c1", name: "save", args: "" },
    { index: 1, args: "{}" },
  ]);
  expect(coerceMessage(joined)).toMatchObject({ tool_calls: [{ id: "c1", name: "save" }], invalid_tool_calls: [] });
});
