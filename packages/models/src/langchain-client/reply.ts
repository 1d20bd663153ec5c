import {
  AIMessage,
  type AIMessageChunkFields,
  type BaseMessageLike,
  coerceMessage,
  isAIMessage,
  isLangChainMessage,
} from "@pawl/messages";
import { ModelConfigError } from "../client/errors.ts";
import { invalidateLastCall } from "../client/token-limit.ts";

const TOKEN_LIMIT = /^(length|max_tokens|max_output_tokens)/i;

/** ChatAnthropic streams the input of a provider's own tool as a call with no id or name. That is not a call. */
const isNamed = (call: { id?: string; name?: string }): boolean => Boolean(call.id || call.name);

function checked(value: unknown): AIMessageChunkFields {
  if (isLangChainMessage(value) || isAIMessage(value)) return value as AIMessageChunkFields;
  throw new ModelConfigError(
    "The LangChain runnable did not answer with a message. Pass the chat model itself, without an output parser.",
  );
}

/** Reads one reply's chunks, without their ids, which vary within a reply, or their repaired calls. */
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
export function finishReasonOf(reply: AIMessage): string | undefined {
  const { finish_reason, stop_reason, incomplete_details } = { ...reply.additional_kwargs, ...reply.response_metadata };
  return incomplete_details?.reason ?? finish_reason ?? stop_reason;
}

/** A LangChain reply, whole or joined from chunks, as a Pawl message with strictly parsed calls. */
export function toReply(value: unknown, id: string): AIMessage {
  const reply = new AIMessage({ ...coerceMessage(checked(value) as BaseMessageLike), id });
  reply.invalid_tool_calls = reply.invalid_tool_calls?.filter(isNamed);
  if (TOKEN_LIMIT.test(finishReasonOf(reply) ?? "")) invalidateLastCall(reply);
  return reply;
}
