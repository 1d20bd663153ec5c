import { type AIMessage, earlyEndOf } from "@pawl/messages";
import { ModelCallError } from "./errors.ts";

/** How a reply ended. Only the calls of a `whole` one may run. */
export type ReplyEnding = "whole" | "cut off" | "refused" | "failed";

const ENDINGS = { length: "cut off", other: "cut off", content_filter: "refused", error: "failed" } as const;

/** The ending that a provider's own finish reason stands for. */
export function endingNamed(reason = ""): ReplyEnding {
  const early = earlyEndOf(reason);
  return early ? ENDINGS[early] : "whole";
}

/** Throws for a reply that its provider gave up on. `reason` is the provider's own word for that. */
export function checkNotFailed(ending: ReplyEnding, label: string, reason: string | undefined): void {
  if (ending !== "failed") return;
  throw new ModelCallError(label, `The reply ended with the reason "${reason ?? "error"}".`, { retryable: true });
}

/**
 * Stops the tool calls of an incomplete reply from running, even if they parse: related calls may be missing, and
 * Anthropic closes truncated JSON itself. A model that was cut off is told so, and can try again. A refusal ends its
 * turn.
 */
export function withholdCalls(reply: AIMessage, ending: ReplyEnding, reason: string | undefined): void {
  if (ending === "whole") return;
  const error = `The reply was cut off (${reason ?? "length"}), so the call may be incomplete and did not run.`;
  const withheld = (reply.tool_calls ?? []).map(({ id, name, args }) => ({
    type: "invalid_tool_call" as const,
    id,
    name,
    args: JSON.stringify(args),
    error,
  }));
  reply.tool_calls = [];
  reply.invalid_tool_calls = ending === "refused" ? [] : [...withheld, ...(reply.invalid_tool_calls ?? [])];
}
