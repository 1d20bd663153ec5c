import type { AIMessage } from "./ai-message.ts";

/** Why a model stopped, whatever its provider calls that. */
export type FinishReason = "stop" | "tool_calls" | "length" | "content_filter" | "error" | "other";

/** These match only the start, as LangChain's clients repeat a reason when they join chunks. */
const EARLY_ENDS: [RegExp, FinishReason][] = [
  [/^(length|max_tokens|max_output_tokens|model_length|model_context_window_exceeded)/i, "length"],
  [/^(refusal|content_filter|guardrail|safety|recitation|blocklist|prohibited_content|spii|image_)/i, "content_filter"],
  [/^(error|failed|malformed_|insufficient_system_resource|unexpected_tool_call)/i, "error"],
];

/** Reads the reason from a reply of any client. A reply that gives none has stopped by itself. */
export function finishReasonOf({ response_metadata, tool_calls, invalid_tool_calls }: AIMessage): FinishReason {
  const { finish_reason, raw_finish_reason, stop_reason } = response_metadata;
  const stated = [finish_reason, raw_finish_reason, stop_reason].filter((reason) => typeof reason === "string");
  const early = EARLY_ENDS.find(([pattern]) => stated.some((reason) => pattern.test(reason)));
  if (early) return early[1];
  // The AI SDK says "other" for a reason that it does not know, but also when a server gives none.
  if (raw_finish_reason && stated.some((reason) => /^(other|language)/i.test(reason))) return "other";
  // Gemini and Ollama say "stop" after calls too.
  return tool_calls?.length || invalid_tool_calls?.length ? "tool_calls" : "stop";
}
