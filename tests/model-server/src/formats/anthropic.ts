import { type Json, type Turn, USAGE } from "../script.ts";
import { thinkingSignature } from "./thinking-signature.ts";
import { argsObject, pieces, serverSentEvents, type WireFormat } from "./wire-format.ts";

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  429: "rate_limit_error",
  503: "overloaded_error",
  529: "overloaded_error",
};

const replyId = (serial: number): string => `msg_${serial}`;

const error = (status: number, message: string): Json => ({
  type: "error",
  error: { type: ERROR_TYPES[status] ?? "api_error", message },
});

/** The reply's blocks, with each tool's `input` still as text. */
function blocks({ serial, request, reasoning, webSearch, text, toolCalls }: Turn): Json[] {
  const content: Json[] = [];
  if (reasoning !== undefined) {
    content.push({ type: "thinking", thinking: reasoning, signature: thinkingSignature(request, request.messages) });
  }
  if (webSearch !== undefined) {
    const id = `srvtoolu_${serial}`;
    const hit = { url: "https://example.com/", title: "Example", encrypted_content: "sealed-page", page_age: null };
    content.push(
      { type: "server_tool_use", id, name: "web_search", input: JSON.stringify({ query: webSearch }) },
      { type: "web_search_tool_result", tool_use_id: id, content: [{ type: "web_search_result", ...hit }] },
    );
  }
  if (text !== undefined) content.push({ type: "text", text });
  return [...content, ...toolCalls.map(({ id, name, args }) => ({ type: "tool_use", id, name, input: args }))];
}

function blockEvents(block: Json, index: number): Json[] {
  const deltas = [
    ...pieces(block.text).map((text) => ({ type: "text_delta", text })),
    ...pieces(block.thinking).map((thinking) => ({ type: "thinking_delta", thinking })),
    ...pieces(block.input).map((partial_json) => ({ type: "input_json_delta", partial_json })),
    ...(block.signature ? [{ type: "signature_delta", signature: block.signature }] : []),
  ];
  const emptied = Object.entries({ text: "", thinking: "", signature: "", input: {} }).filter(([key]) => key in block);
  return [
    { type: "content_block_start", index, content_block: { ...block, ...Object.fromEntries(emptied) } },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}

function stop(turn: Turn): Json {
  const finished = turn.toolCalls.length > 0 ? "tool_use" : "end_turn";
  return { stop_reason: turn.finish ?? (turn.cutOff ? "max_tokens" : finished), stop_sequence: null };
}

function envelope(turn: Turn, output_tokens: number): Json {
  const usage = { input_tokens: USAGE.input, output_tokens };
  return { id: replyId(turn.serial), type: "message", role: "assistant", model: turn.model, usage };
}

/** Anthropic's Messages API. */
export const anthropic: WireFormat = {
  api: "anthropic",
  framing: serverSentEvents,
  toolNames: (body) => (body.tools ?? []).flatMap((tool: Json) => tool.name ?? []),
  hasFormat: (body) => Boolean(body.output_config?.format ?? body.output_format),
  replyId,
  errorEvent: error,
  errorBody: error,

  whole(turn) {
    const content = blocks(turn).map((block) =>
      "input" in block ? { ...block, input: argsObject(block.input) } : block,
    );
    return { ...envelope(turn, USAGE.output), ...stop(turn), content };
  },

  events(turn) {
    return {
      opening: [
        { type: "message_start", message: { ...envelope(turn, 0), content: [], stop_reason: null } },
        { type: "ping" },
      ],
      content: blocks(turn).flatMap(blockEvents),
      closing: [
        { type: "message_delta", delta: stop(turn), usage: { output_tokens: USAGE.output } },
        { type: "message_stop" },
      ],
    };
  },
};
