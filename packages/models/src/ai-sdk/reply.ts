import { defined, fieldsOf } from "@pawl/base";
import { AIMessage, type AIMessageFields, type ContentBlock, parseToolCalls, type UsageMetadata } from "@pawl/messages";
import { toBase64 } from "../client/media-data.ts";
import { endingNamed, type ReplyEnding, withholdCalls } from "../client/reply-ending.ts";
import type { AiSdkModel } from "./ai-sdk-model.ts";
import { layoutOf } from "./layout.ts";
import type { Generated, ReplyPart } from "./spec.ts";

const FINISH_REASONS: Record<string, string> = { "tool-calls": "tool_calls", "content-filter": "content_filter" };
const KEPT_PARTS = new Set(["text", "reasoning", "file", "tool-call", "tool-result", "custom", "reasoning-file"]);

function fileBlock({ data, mediaType: mimeType }: ReplyPart): ContentBlock {
  const type = mimeType?.match(/^(image|audio|video)\//)?.[1] ?? "file";
  // Version 4 wraps the data in a tag.
  const { url, data: bytes = data } = fieldsOf(data);
  return url ? { type, mimeType, url: String(url) } : { type, mimeType, data: toBase64(bytes as string | Uint8Array) };
}

/** The content block of a part, if it has one. A call that the provider ran is content, so that nothing runs it again. */
export function toBlock(part: ReplyPart): ContentBlock | undefined {
  const { type, text, toolCallId, toolName: name } = part;
  if (type === "text" || type === "reasoning") return text ? { type, [type]: text } : undefined;
  if (type === "file") return fileBlock(part);
  if (type === "tool-call" && part.providerExecuted) {
    const args = parseToolCalls([{ name, args: part.input }]).tool_calls[0]?.args ?? {};
    return { type: "server_tool_call", id: toolCallId, name, args };
  }
  if (type !== "tool-result" || part.preliminary) return undefined;
  const status = part.isError ? "error" : "success";
  return { type: "server_tool_call_result", toolCallId, name, status, output: part.result };
}

/** Undefined if the provider reported no tokens. */
export function toUsage({ inputTokens: input, outputTokens: output }: Generated["usage"]): UsageMetadata | undefined {
  if (input.total === undefined && output.total === undefined) return undefined;
  const [input_tokens, output_tokens] = [input.total ?? 0, output.total ?? 0];
  return {
    input_tokens,
    output_tokens,
    total_tokens: input_tokens + output_tokens,
    input_token_details: defined({ cache_read: input.cacheRead, cache_creation: input.cacheWrite }),
    output_token_details: defined({ reasoning: output.reasoning }),
  };
}

/** How a reply ended. Some OpenAI-compatible servers give no reason for a complete reply. */
export function endingOf({ finishReason: { unified, raw } }: Generated): ReplyEnding {
  // Providers leave some of their own reasons unmapped, and xAI's says "tool-calls" of any reply with a call.
  const named = endingNamed(raw);
  if (named !== "whole") return named;
  if (unified === "stop" || unified === "tool-calls") return "whole";
  if (unified === "content-filter") return "refused";
  if (unified === "error") return "failed";
  return unified === "length" || raw ? "cut off" : "whole";
}

/** The fields of a reply that are known only at its end. */
export function closingFields(generated: Generated, model: AiSdkModel): AIMessageFields {
  const { content, response, finishReason, warnings } = generated;
  const layout = layoutOf(
    content.filter((part) => KEPT_PARTS.has(part.type) && !part.preliminary),
    model.provider,
  );
  // The Responses API gives no finish reason for a complete reply, only this status.
  const completed = model.provider.endsWith(".responses") && endingOf(generated) === "whole";
  const sources = content.filter((part) => part.type === "source");
  return {
    additional_kwargs: layout ? { provider_parts: layout } : {},
    usage_metadata: toUsage(generated.usage),
    response_metadata: defined({
      id: response?.id,
      model_provider: model.provider.split(".")[0],
      model_name: response?.modelId ?? model.modelId,
      finish_reason: FINISH_REASONS[finishReason.unified] ?? finishReason.unified,
      raw_finish_reason: finishReason.raw ?? (completed ? "completed" : undefined),
      provider_metadata: generated.providerMetadata,
      sources: sources.length > 0 ? sources : undefined,
      warnings: warnings?.length ? warnings : undefined,
    }),
  };
}

/** A reply as a message. Its content is a string unless it holds more than text. */
export function toMessage(generated: Generated, closing: AIMessageFields, id: string): AIMessage {
  const blocks = generated.content.map(toBlock).filter((block) => block !== undefined);
  const calls = generated.content
    .filter((part) => part.type === "tool-call" && !part.providerExecuted)
    .map((part) => ({ id: part.toolCallId, name: part.toolName, args: part.input }));
  const content = blocks.every((block) => block.type === "text") ? blocks.map((block) => block.text).join("") : blocks;
  const { tool_calls, invalid_tool_calls } = parseToolCalls(calls);
  const reply = new AIMessage({ id, content, tool_calls, invalid_tool_calls, ...closing });
  withholdCalls(reply, endingOf(generated), generated.finishReason.raw);
  return reply;
}
