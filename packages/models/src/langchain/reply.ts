import {
  AIMessage,
  type AIMessageChunkFields,
  type BaseMessageLike,
  coerceMessage,
  isAIMessage,
  isLangChainMessage,
} from "@pawl/messages";
import { invalidateLastCall } from "../cut-off.ts";
import { ModelConfigError } from "../errors.ts";
import { fieldsOf } from "../fields.ts";

const TOKEN_LIMIT = /^(length|max_tokens|max_output_tokens)/i;

function checked(value: unknown): AIMessageChunkFields {
  if (isLangChainMessage(value) || isAIMessage(value)) return value as AIMessageChunkFields;
  throw new ModelConfigError(
    "The LangChain runnable did not answer with a message. Pass the chat model itself, without an output parser.",
  );
}

/** A LangChain chunk's fields, without its id, which varies within a reply, or its repaired calls. */
export function chunkFields(value: unknown): AIMessageChunkFields {
  const chunk = checked(value);
  const { content, name, additional_kwargs, response_metadata, usage_metadata, tool_call_chunks } = chunk;
  const fields = { content, name, additional_kwargs, response_metadata, usage_metadata };
  if (tool_call_chunks?.length) return { ...fields, tool_call_chunks };
  return { ...fields, tool_calls: chunk.tool_calls ?? [], invalid_tool_calls: chunk.invalid_tool_calls };
}

/** A LangChain reply, whole or joined from chunks, as a Pawl message with strictly parsed calls. */
export function toReply(value: unknown, id: string): AIMessage {
  const reply = new AIMessage({ ...coerceMessage(checked(value) as BaseMessageLike), id });
  const { finish_reason, stop_reason, incomplete_details } = { ...reply.additional_kwargs, ...reply.response_metadata };
  const reason = finish_reason ?? stop_reason ?? fieldsOf(incomplete_details).reason;
  if (TOKEN_LIMIT.test(reason)) invalidateLastCall(reply);
  return reply;
}
