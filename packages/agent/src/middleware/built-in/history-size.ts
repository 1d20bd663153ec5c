import type { Awaitable } from "@pawl/base";
import { type BaseMessage, countTokensApproximately, isAIMessage } from "@pawl/messages";
import { checkKeys } from "../../check-options.ts";
import { AgentOptionError } from "../../errors.ts";

/** A size of history. */
export interface ContextSize {
  tokens?: number;
  messages?: number;
  /** Tokens, as a part of the model's context window, such as 0.8. */
  fraction?: number;
}

export type TokenCounter = (messages: BaseMessage[]) => Awaitable<number>;

/** Refuses a size that says nothing, or that no history can have. */
export function checkSize(owner: string, option: string, size: ContextSize): void {
  checkKeys(`The ${option} of ${owner}`, size, ["tokens", "messages", "fraction"]);
  const amounts = Object.values(size).filter((amount) => amount !== undefined);
  const { fraction = 1, tokens } = size;
  const isClear = fraction > 0 && fraction <= 1 && (tokens === undefined || size.fraction === undefined);
  if (amounts.length > 0 && amounts.every((amount) => amount >= 0) && isClear) return;
  const forms = "{ tokens: 4000 }, { messages: 20 } or { fraction: 0.8 }";
  throw new AgentOptionError(option, `${owner} needs a ${option} such as ${forms}.`);
}

/** A size with its fraction as tokens. */
export function inTokens(owner: string, { fraction, ...size }: ContextSize, window: number | undefined): ContextSize {
  if (fraction === undefined) return size;
  if (window !== undefined && window > 0) return { ...size, tokens: Math.floor(fraction * window) };
  const advice = "Give it contextWindow, the most tokens that the agent's model reads.";
  throw new AgentOptionError("contextWindow", `${owner} does not know what the fraction is of. ${advice}`);
}

/** The start index of the longest tail of `messages` that fits `size`. The tail always includes the last message. */
export async function startOfTail(messages: BaseMessage[], size: ContextSize, count: TokenCounter): Promise<number> {
  let high = messages.length - 1;
  let low = Math.min(high, Math.max(0, messages.length - (size.messages ?? messages.length)));
  while (size.tokens !== undefined && low < high) {
    const middle = (low + high) >> 1;
    if ((await count(messages.slice(middle))) <= size.tokens) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** On a summary: the id of the newest message when it was written. */
export const SUMMARIZED_AT = "summarized_at";

/**
 * The size of a history in tokens: the provider's count at the latest reply plus an estimate for later messages, or the
 * estimate for the whole history if that is larger. Counts from before a summary are ignored.
 */
export function tokensInUse(history: BaseMessage[]): number {
  const estimate = countTokensApproximately(history);
  const latest = history.findLastIndex((message) => isAIMessage(message) && message.usage_metadata !== undefined);
  const reply = history[latest];
  const summarizedAt = history.findLast((each) => each.additional_kwargs[SUMMARIZED_AT])?.additional_kwargs[
    SUMMARIZED_AT
  ];
  const since = history.slice(latest);
  if (!isAIMessage(reply) || (summarizedAt && since.some(({ id }) => id === summarizedAt))) return estimate;
  return Math.max(estimate, (reply.usage_metadata?.total_tokens ?? 0) + countTokensApproximately(since.slice(1)));
}
