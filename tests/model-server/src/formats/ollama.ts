import { type Json, type Turn, USAGE } from "../script.ts";
import { openaiChat } from "./openai-chat.ts";
import { argsObject, pieces, type WireFormat } from "./wire-format.ts";

const line = (turn: Turn, message: Json): Json => ({
  model: turn.model,
  created_at: "1970-01-01T00:00:01Z",
  message: { role: "assistant", content: "", ...message },
  done: false,
});

const done = (turn: Turn): Json => ({
  done: true,
  done_reason: turn.finish ?? (turn.cutOff ? "length" : "stop"),
  prompt_eval_count: USAGE.input,
  eval_count: USAGE.output,
});

const calls = (turn: Turn): Json[] =>
  turn.toolCalls.map(({ name, args }) => ({ function: { name, arguments: argsObject(args) } }));

const error = (_: number, message: string): Json => ({ error: message });

/** Ollama's own `/api/chat`, in which neither replies nor calls have ids. */
export const ollama: WireFormat = {
  api: "ollama",
  framing: { contentType: "application/x-ndjson", encode: (event) => `${JSON.stringify(event)}\n` },
  toolNames: openaiChat.toolNames,
  hasFormat: (body) => Boolean(body.format),
  replyId: () => undefined,
  errorEvent: error,
  errorBody: error,

  whole(turn) {
    const asked = turn.toolCalls.length > 0 && { tool_calls: calls(turn) };
    return { ...line(turn, { content: turn.text ?? "", thinking: turn.reasoning, ...asked }), ...done(turn) };
  },

  events: (turn) => ({
    opening: [],
    content: [
      ...pieces(turn.reasoning).map((thinking) => ({ thinking })),
      ...pieces(turn.text).map((content) => ({ content })),
      ...calls(turn).map((call) => ({ tool_calls: [call] })),
    ].map((message) => line(turn, message)),
    closing: [{ ...line(turn, {}), ...done(turn) }],
  }),
};
