import { defined, type Fields, fieldsOf } from "@pawl/base";
import {
  type AIMessage,
  type BaseMessage,
  type ContentBlock,
  copyMessage,
  type ToolCall,
  type ToolMessage,
} from "@pawl/messages";
import type { Target } from "../client/target.ts";

/** Clients keep calls in up to two more places and prefer those, which would undo an edit to `tool_calls`. */
function withOneSetOfCalls(reply: AIMessage): AIMessage {
  const calls = new Map<unknown, ToolCall>(reply.tool_calls?.map((call) => [call.id, call]));
  const { tool_calls: _rawCalls, ...additional_kwargs } = reply.additional_kwargs;

  const toBlocks = (block: ContentBlock): ContentBlock[] => {
    // Google's client makes its calls from `tool_calls`, and refuses the blocks in which it gave them.
    if ((block.type === "text" && String(block.text).trim() === "") || block.type === "functionCall") return [];
    if (block.type !== "tool_use" && block.type !== "tool_call") return [block];
    const call = calls.get(block.id);
    return call ? [{ ...block, name: call.name, [block.type === "tool_use" ? "input" : "args"]: call.args }] : [];
  };
  const { content: given } = reply;
  const content = typeof given === "string" ? (given.trim() === "" ? "" : given) : given.flatMap(toBlocks);
  return copyMessage(reply, { content: content.length > 0 ? content : "", additional_kwargs });
}

/**
 * Converts a prepared media block to a form that the client translates. The client sends unknown forms to the API
 * unchanged.
 */
function toClientMedia(block: ContentBlock, { vendor }: Target): ContentBlock {
  const { type, url, data, fileId, mimeType, filename, metadata, detail, cache_control } = block;
  if (vendor === "google") return defined({ type, url, data, fileId, mimeType });
  if (type === "image" && fileId === undefined) {
    const image_url = defined({ url: url ?? `data:${mimeType};base64,${data}`, detail });
    return defined({ type: "image_url", image_url, cache_control });
  }
  if (vendor === "anthropic") return block;
  const source_type = data !== undefined ? "base64" : url !== undefined ? "url" : "id";
  const named = { filename: filename ?? type, ...(metadata as Fields | undefined) };
  return defined({ type, source_type, data, url, id: fileId as string, mime_type: mimeType, metadata: named });
}

/** Bedrock's mark for the cache is a block of its own. */
function withCachePoint({ cache_control, ...block }: ContentBlock): ContentBlock[] {
  if (!cache_control) return [block as ContentBlock];
  const cachePoint = defined({ type: "default", ttl: fieldsOf(cache_control).ttl });
  return [block as ContentBlock, { cachePoint } as Fields as ContentBlock];
}

function withClientBlocks(message: BaseMessage, target: Target): BaseMessage {
  if (typeof message.content === "string") return message;
  const isPrepared = ({ type, mimeType }: ContentBlock): boolean => type !== "media" && mimeType !== undefined;
  const blocks = message.content.flatMap((block) => (target.vendor === "bedrock" ? withCachePoint(block) : block));
  if (message.type === "ai") return copyMessage(message, { content: blocks });
  const content = blocks.map((block) => (isPrepared(block) ? toClientMedia(block, target) : block));
  const { output_version: _standard, ...response_metadata } = message.response_metadata;
  return copyMessage(message, { content, response_metadata });
}

/**
 * ChatGoogleGenerativeAI sends each tool result as its own turn, but Gemini needs all of a turn's calls answered in the
 * next one. So each call becomes its own turn too. Gemini pairs them by name, so each result gets its call's name.
 */
function withOneCallPerTurn(messages: BaseMessage[]): BaseMessage[] {
  return messages.flatMap((message, position) => {
    if (message.type === "tool") return [];
    const calls = (message as AIMessage).tool_calls;
    if (!calls?.length) return [message];
    const results = messages.slice(position + 1, position + 1 + calls.length) as ToolMessage[];
    return calls.flatMap((call, index) => {
      const answering = results.findIndex(({ tool_call_id }) => tool_call_id === call.id);
      const [result] = results.splice(answering, 1) as [ToolMessage];
      const content = index === 0 ? message.content : "";
      return [
        copyMessage(message as AIMessage, { content, tool_calls: [call] }),
        copyMessage(result, { name: call.name }),
      ];
    });
  });
}

/** A prepared history as a LangChain client takes it. */
export function toClientHistory(messages: BaseMessage[], target: Target): BaseMessage[] {
  const spelled = messages.map((message) =>
    withClientBlocks(message.type === "ai" ? withOneSetOfCalls(message as AIMessage) : message, target),
  );
  return target.provider === "googlegenerativeai" ? withOneCallPerTurn(spelled) : spelled;
}
