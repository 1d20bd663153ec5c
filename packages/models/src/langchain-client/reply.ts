import {
  AIMessage,
  type AIMessageChunkFields,
  type BaseMessageLike,
  coerceMessage,
  isAIMessage,
  isLangChainMessage,
} from "@pawl/messages";
import { ModelConfigError } from "../client/errors.ts";
import { checkNotFailed, endingNamed, withholdCalls } from "../client/reply-ending.ts";

/** ChatAnthropic streams the input of a provider's own tool as a call with no id or name. That is not a call. */
const isNamed = (call: { id?: string; name?: string }): boolean => Boolean(call.id || call.name);

function checked(value: unknown): AIMessageChunkFields {
  if (isLangChainMessage(value) || isAIMessage(value)) return value as AIMessageChunkFields;
  throw new ModelConfigError(
    "The LangChain runnable did not answer with a message. Pass the chat model itself, without an output parser.",
  );
}

/**
 * Reads one reply's chunks. It drops their ids, which vary within a reply, and the calls that LangChain repaired from
 * partial JSON.
 */
export function chunkReader(): (chunk: unknown) => AIMessageChunkFields {
  const opened = new Set<number | undefined>();
  return (value) => {
    const chunk = checked(value);
    const { content, name, additional_kwargs, response_metadata, usage_metadata, tool_call_chunks: pieces } = chunk;
    const fields = { content, name, additional_kwargs, response_metadata, usage_metadata };
    if (!pieces?.length)
      return { ...fields, tool_calls: chunk.tool_calls ?? [], invalid_tool_calls: chunk.invalid_tool_calls };
    for (const piece of pieces) if (isNamed(piece)) opened.add(piece.index);
    return { ...fields, tool_call_chunks: pieces.filter((piece) => opened.has(piece.index)) };
  };
}

/** Why a reply ended, wherever its client put that. */
export function rawFinishReasonOf(reply: AIMessage): string | undefined {
  const fields = { ...reply.additional_kwargs, ...reply.response_metadata };
  const { finish_reason, stop_reason, incomplete_details, finishReason, stopReason, messageStop, done_reason } = fields;
  if (fields.status === "failed") return "failed";
  // Google's client gives the provider's own word as `finishReason`, beside a `finish_reason` that it has mapped.
  const own = incomplete_details?.reason ?? finishReason ?? stopReason ?? messageStop?.stopReason ?? done_reason;
  return own ?? finish_reason ?? stop_reason;
}

/** Whether a reply has come to an end that is not a failure. */
export function hasEnded(reply: AIMessage): boolean {
  const reason = rawFinishReasonOf(reply);
  return reason === undefined ? reply.usage_metadata !== undefined : endingNamed(reason) !== "failed";
}

/** Throws for a reply that its provider gave up on. */
export function checkEnding(reply: AIMessage, label: string): void {
  const reason = rawFinishReasonOf(reply);
  checkNotFailed(endingNamed(reason), label, reason);
}

/** A LangChain reply, whole or joined from chunks, as a Pawl message with strictly parsed calls. */
export function toReply(value: unknown, id: string): AIMessage {
  const given = coerceMessage(checked(value) as BaseMessageLike);
  const reply = new AIMessage({ ...given, id });
  // LangChain makes up an id for a reply that has none.
  if (given.id && !given.id.startsWith("run-")) reply.response_metadata = { id: given.id, ...reply.response_metadata };
  reply.invalid_tool_calls = reply.invalid_tool_calls?.filter(isNamed);
  const reason = rawFinishReasonOf(reply);
  if (reason === undefined) return reply;
  withholdCalls(reply, endingNamed(reason), reason);
  reply.response_metadata = { ...reply.response_metadata, raw_finish_reason: reason };
  return reply;
}
