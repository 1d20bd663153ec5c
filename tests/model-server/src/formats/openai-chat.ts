import { type Json, type Turn, USAGE } from "../script.ts";
import { pieces, serverSentEvents, type WireFormat } from "./wire-format.ts";

const usage = { prompt_tokens: USAGE.input, completion_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output };

const replyId = (serial: number): string => `chatcmpl-${serial}`;

const envelope = (turn: Turn): Json => ({ id: replyId(turn.serial), created: 1, model: turn.model });

const wholeCalls = (turn: Turn): Json[] =>
  turn.toolCalls.map(({ id, name, args }) => ({ id, type: "function", function: { name, arguments: args } }));

function finishReason(turn: Turn): string {
  if (turn.finish) return turn.finish;
  if (turn.cutOff) return "length";
  return turn.toolCalls.length > 0 ? "tool_calls" : "stop";
}

/** An error as OpenAI words it. */
export function openaiError(status: number, message: string): Json {
  if (status === 429) return { error: { message, type: "rate_limit_error", code: "rate_limit_exceeded", param: null } };
  if (status >= 500) return { error: { message, type: "server_error", code: "server_error", param: null } };
  return { error: { message, type: "invalid_request_error", code: null, param: null } };
}

/** Where a provider's chat completions differ from OpenAI's. */
interface Dialect {
  /** The fields of a message or delta that carry this reasoning, beside the message's text. */
  reasoning?(reasoning: string, text?: string): Json;
  /** Each call comes in one chunk. */
  wholeCalls?: boolean;
  /** The fields that the chunk with the finish reason has too. */
  lastChunk?: Json;
}

function chatFormat(dialect: Dialect): WireFormat {
  const thought = (reasoning?: string, text?: string): Json => reasoning && dialect.reasoning?.(reasoning, text);
  const callDeltas = (call: Json, index: number): Json[] =>
    dialect.wholeCalls
      ? [{ index, ...call }]
      : [
          { index, ...call, function: { ...call.function, arguments: "" } },
          ...pieces(call.function.arguments).map((piece) => ({ index, function: { arguments: piece } })),
        ];
  return {
    api: "chat",
    framing: serverSentEvents,
    toolNames: (body) => (body.tools ?? []).flatMap((tool: Json) => tool.function?.name ?? []),
    hasFormat: (body) => /^json/.test(body.response_format?.type ?? ""),
    replyId,
    errorEvent: openaiError,
    errorBody: openaiError,

    whole(turn) {
      const calls = turn.toolCalls.length > 0 && { tool_calls: wholeCalls(turn) };
      const message = {
        role: "assistant",
        content: turn.text ?? null,
        ...thought(turn.reasoning, turn.text),
        ...calls,
      };
      const choices = [{ index: 0, message, finish_reason: finishReason(turn) }];
      return { ...envelope(turn), object: "chat.completion", choices, usage };
    },

    events(turn) {
      const base = { ...envelope(turn), object: "chat.completion.chunk" };
      const chunk = (delta: Json, finish_reason: string | null = null): Json => ({
        ...base,
        choices: [{ index: 0, delta, finish_reason }],
      });
      const deltas = [
        ...pieces(turn.reasoning).flatMap((piece) => thought(piece) ?? []),
        ...pieces(turn.text).map((content) => ({ content })),
        ...wholeCalls(turn)
          .flatMap(callDeltas)
          .map((call) => ({ tool_calls: [call] })),
      ];
      const finish = { ...chunk({}, finishReason(turn)), ...dialect.lastChunk };
      return {
        opening: [chunk({ role: "assistant", content: "" })],
        content: deltas.map((delta) => chunk(delta)),
        closing: [finish, ...(dialect.lastChunk ? [] : [{ ...base, choices: [], usage }]), "[DONE]"],
      };
    },
  };
}

/** OpenAI's chat completions. */
export const openaiChat = chatFormat({});

export const deepseekChat = chatFormat({
  reasoning: (reasoning_content) => ({ reasoning_content }),
  lastChunk: { usage },
});

export const groqChat = chatFormat({
  reasoning: (reasoning) => ({ reasoning }),
  wholeCalls: true,
  lastChunk: { x_groq: { usage } },
});

/** Ollama's copy of chat completions, under `/v1`. */
export const ollamaChat = chatFormat({ reasoning: (reasoning) => ({ reasoning }), wholeCalls: true });

/** A gateway such as OpenRouter, which puts the HTTP status in an error's `code`. */
export const compatibleChat: WireFormat = {
  ...chatFormat({ reasoning: (reasoning_content) => ({ reasoning_content }) }),
  errorEvent: (code, message) => ({ error: { code, message } }),
};

export const mistralChat: WireFormat = {
  ...chatFormat({
    reasoning: (reasoning, text) => ({
      content: [
        { type: "thinking", thinking: [{ type: "text", text: reasoning }] },
        ...(text ? [{ type: "text", text }] : []),
      ],
    }),
    wholeCalls: true,
    lastChunk: { usage },
  }),
  // Mistral's stream has no error event, only this finish reason.
  errorEvent: () => ({ choices: [{ index: 0, delta: { content: "" }, finish_reason: "error" }] }),
  errorBody: (status, message) => ({ object: "error", ...openaiError(status, message).error }),
};
