import { defined, type Fields } from "@pawl/base";
import {
  type AIMessage,
  type BaseMessage,
  type ContentBlock,
  copyMessage,
  type MediaBlock,
  type ToolCall,
} from "@pawl/messages";
import { type Layout, writtenParts } from "../ai-sdk/layout.ts";
import type { PromptPart } from "../ai-sdk/spec.ts";
import { isMedia, toBase64 } from "../client/media-data.ts";
import { sendableHistory } from "../client/sendable-history.ts";
import { type Vendor, vendorOf } from "../client/vendor.ts";

function toAnthropicBlocks(part: PromptPart | undefined): ContentBlock[] {
  if (part?.type === "text") return part.text ? [{ type: "text", text: part.text }] : [];
  const { signature, redactedData } = part?.providerOptions?.anthropic ?? {};
  if (signature) return [{ type: "thinking", thinking: part?.text, signature }];
  return redactedData ? [{ type: "redacted_thinking", data: redactedData }] : [];
}

/** Another client's reply keeps its text and calls, and its thinking when that goes back to Anthropic. */
function portable(reply: AIMessage, vendor: Vendor): AIMessage {
  const { provider_parts, tool_calls: _rawCalls, ...additional_kwargs } = reply.additional_kwargs;
  const layout = provider_parts as Layout | undefined;
  const signed = layout && vendor === "anthropic" && vendorOf(layout.provider) === vendor;
  const content = signed ? writtenParts(reply, layout).flatMap(toAnthropicBlocks) : reply.text;
  // OpenAI would take an id that starts with `msg_`, as Anthropic's do, for one of its own.
  return copyMessage(reply, { id: undefined, content, additional_kwargs, response_metadata: {} });
}

/** Clients keep calls in up to three more places and prefer those, which would undo an edit to `tool_calls`. */
function withOneSetOfCalls(reply: AIMessage): AIMessage {
  const calls = new Map<unknown, ToolCall>(reply.tool_calls?.map((call) => [call.id, call]));
  const { tool_calls: _rawCalls, ...additional_kwargs } = reply.additional_kwargs;

  const toBlocks = (block: ContentBlock): ContentBlock[] => {
    if (block.type === "text" && block.text === "") return [];
    if (block.type !== "tool_use" && block.type !== "tool_call") return [block];
    const call = calls.get(block.id);
    return call ? [{ ...block, name: call.name, [block.type === "tool_use" ? "input" : "args"]: call.args }] : [];
  };
  const content = typeof reply.content === "string" ? reply.content : reply.content.flatMap(toBlocks);

  const items: unknown = reply.response_metadata.output;
  if (!Array.isArray(items)) return copyMessage(reply, { content, additional_kwargs });
  const toItem = ({ id, name, args }: ToolCall): Fields => ({
    type: "function_call",
    call_id: id,
    name,
    arguments: JSON.stringify(args),
  });
  const kept = items.flatMap((item: Fields) => {
    const call = calls.get(item.call_id);
    calls.delete(item.call_id);
    if (item.type !== "function_call") return [item];
    return call ? [{ ...item, ...toItem(call) }] : [];
  });
  const output = [...kept, ...[...calls.values()].map(toItem)];
  return copyMessage(reply, { content, additional_kwargs, response_metadata: { ...reply.response_metadata, output } });
}

/** A media block in the form that the client translates. Forms that it does not know go on the wire as they are. */
function toClientMedia(block: MediaBlock, vendor: Vendor): ContentBlock {
  const { type, url, fileId, mimeType, metadata, cache_control } = block;
  const data = block.data === undefined ? undefined : toBase64(block.data);
  if (type === "image" && fileId === undefined) {
    return defined({ type: "image_url", image_url: { url: url ?? `data:${mimeType};base64,${data}` }, cache_control });
  }
  if (vendor === "anthropic") return block;
  const source_type = data !== undefined ? "base64" : url !== undefined ? "url" : "id";
  const named = { filename: block.filename ?? type, ...(metadata as Fields | undefined) };
  return defined({ type, source_type, data, url, id: fileId, mime_type: mimeType, metadata: named });
}

function withClientMedia(message: BaseMessage, vendor: Vendor): BaseMessage {
  if (typeof message.content === "string") return message;
  const standard = message.contentBlocks;
  const content = message.content.map((block, position) => {
    const media = standard[position];
    const native = block.type === "image_url" || (vendor === "anthropic" && block.source !== undefined);
    return media && isMedia(media) && !native ? toClientMedia(media, vendor) : block;
  });
  const { output_version: _standard, ...response_metadata } = message.response_metadata;
  return copyMessage(message, { content, response_metadata });
}

/** A paired conversation as a LangChain client of this vendor needs it. */
export function toClientHistory(messages: BaseMessage[], vendor: Vendor): BaseMessage[] {
  return sendableHistory(messages, vendor).flatMap((message) => {
    if (message.type === "remove") return [];
    if (message.type !== "ai") return [withClientMedia(message, vendor)];
    const origin: string | undefined = message.response_metadata.model_provider;
    const foreign = "provider_parts" in message.additional_kwargs || (origin && vendorOf(origin) !== vendor);
    const reply = foreign ? portable(message as AIMessage, vendor) : withOneSetOfCalls(message as AIMessage);
    return vendor === "anthropic" && reply.content.length === 0 && !reply.tool_calls?.length ? [] : [reply];
  });
}
