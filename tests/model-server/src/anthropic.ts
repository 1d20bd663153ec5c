import {
  type Json,
  pieces,
  REASONING_SEAL,
  type Turn,
  USAGE,
  unknownBlock,
  unpaired,
  type WireFormat,
} from "./script.ts";

const BLOCKS = [
  ...["text", "image", "document", "thinking", "redacted_thinking"],
  ...["tool_use", "tool_result", "server_tool_use", "web_search_tool_result"],
];

/** The reply's blocks, with each tool's `input` still as text. */
function blocks({ serial, reasoning, webSearch, text, toolCalls }: Turn): Json[] {
  const content: Json[] = [];
  if (reasoning !== undefined) content.push({ type: "thinking", thinking: reasoning, signature: REASONING_SEAL });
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

/** A whole reply cannot hold malformed JSON, so arguments that were cut off arrive empty. */
function wholeInput(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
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
  return { id: `msg_${turn.serial}`, type: "message", role: "assistant", model: turn.model, usage };
}

function badBlock(block: Json, seen: Set<string>): string | undefined {
  if (block.type === "text" && block.text === "") return "text blocks must not be empty";
  if (block.type === "thinking" && block.signature !== REASONING_SEAL) return "invalid thinking signature";
  if (block.type !== "tool_use") return undefined;
  if (!/^[\w-]+$/.test(block.id) || seen.has(block.id)) return `tool_use id ${block.id} is malformed or repeated`;
  seen.add(block.id);
  return typeof block.input === "object" ? undefined : "tool_use input must be an object";
}

/** Anthropic's Messages API. */
export const anthropic: WireFormat = {
  refusal(body) {
    const seen = new Set<string>();
    let calls: string[] = [];
    for (const message of body.messages) {
      if (message.content.length === 0) return "messages must not be empty";
      const content: Json[] = Array.isArray(message.content) ? message.content : [];
      const ofType = (type: string): Json[] => content.filter((block) => block.type === type);
      const results = ofType("tool_result").map((block) => block.tool_use_id);
      const problem =
        unpaired(calls, results) ??
        unknownBlock(content, BLOCKS) ??
        content.map((block) => badBlock(block, seen)).find(Boolean);
      if (problem) return problem;
      calls = ofType("tool_use").map((block) => block.id);
    }
    return unpaired(calls, []);
  },

  whole(turn) {
    const content = blocks(turn).map((block) =>
      "input" in block ? { ...block, input: wholeInput(block.input) } : block,
    );
    return { ...envelope(turn, USAGE.output), ...stop(turn), content };
  },

  events(turn) {
    return {
      content: [
        { type: "message_start", message: { ...envelope(turn, 0), content: [], stop_reason: null } },
        { type: "ping" },
        ...blocks(turn).flatMap(blockEvents),
      ],
      closing: [
        { type: "message_delta", delta: stop(turn), usage: { output_tokens: USAGE.output } },
        { type: "message_stop" },
      ],
      error: { type: "error", error: { type: "overloaded_error", message: "scripted stream error" } },
    };
  },
};
