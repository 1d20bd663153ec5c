import type { AIMessage } from "./ai-message.ts";

/** Why a model stopped, whatever its provider calls that. */
export type FinishReason = "stop" | "tool_calls" | "length" | "content_filter" | "error" | "other";

type EarlyEnd = Exclude<FinishReason, "stop" | "tool_calls">;

/** These match only a prefix, because LangChain's clients concatenate the reason when they join chunks. */
const EARLY_ENDS: [RegExp, EarlyEnd][] = [
  [/^(length|max_tokens|max_output_tokens|model_length|model_context_window_exceeded)/i, "length"],
  [/^(refusal|content_filter|guardrail|safety|recitation|blocklist|prohibited_content|spii|image_)/i, "content_filter"],
  [/^(error|failed|malformed_|insufficient_system_resource|unexpected_tool_call)/i, "error"],
  [/^(other|language|incomplete)/i, "other"],
];

/** Maps a provider's finish reason to Pawl's. Undefined unless it is known to mean that the reply ended early. */
export const earlyEndOf = (reason: string): EarlyEnd | undefined =>
  EARLY_ENDS.find(([pattern]) => pattern.test(reason))?.[1];

/** Reads the finish reason from a reply of any client. A reply with no reason counts as having ended normally. */
export function finishReasonOf({ response_metadata, tool_calls, invalid_tool_calls }: AIMessage): FinishReason {
  const { finish_reason, raw_finish_reason, stop_reason } = response_metadata;
  const stated = [finish_reason, raw_finish_reason, stop_reason].filter((reason) => typeof reason === "string");
  const ends = stated.map(earlyEndOf);
  const early = ends.find((end) => end !== undefined && end !== "other");
  if (early) return early;
  // The AI SDK says "other" for a reason that it does not know, but also when a server gives none.
  if (raw_finish_reason && ends.includes("other")) return "other";
  // Gemini and Ollama say "stop" after calls too.
  return tool_calls?.length || invalid_tool_calls?.length ? "tool_calls" : "stop";
}
