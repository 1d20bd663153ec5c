import { AIMessage, type AIMessageFields, isAIMessage } from "./ai-message.ts";
import { isLangChainMessage, kindOf, MESSAGE_KIND } from "./brands.ts";
import type { MessageContent } from "./content.ts";
import { continued, latest, mergeContent, mergeFields, mergeLists, summed } from "./merge.ts";
import { fieldsOf, type MessageClass } from "./message.ts";
import { type ParsedToolCalls, parseToolCallChunks, type ToolCallChunk } from "./tool-call.ts";

/** What `new AIMessageChunk` takes. With `tool_call_chunks`, the calls come from those alone. */
export type AIMessageChunkFields = AIMessageFields & { tool_call_chunks?: ToolCallChunk[] };

/** A streamed piece of a model's reply. */
export type AIMessageChunk = AIMessage & {
  tool_call_chunks?: ToolCallChunk[];
  /** A new chunk that holds this one followed by `next`. */
  concat(next: AIMessage & { tool_call_chunks?: ToolCallChunk[] }): AIMessageChunk;
};

/** Whether a value is a streamed piece of an AI message, made by Pawl or by LangChain. */
export function isAIMessageChunk(value: unknown): value is AIMessageChunk {
  return kindOf(value) === "chunk" || (isLangChainMessage(value) && isAIMessage(value) && "concat" in value);
}

const parsedCalls = new WeakMap<ToolCallChunk[], ParsedToolCalls>();

/** Parses on first read, since parsing the arguments so far at every `concat` would take quadratic time. */
function parsedOnRead(field: keyof ParsedToolCalls): PropertyDescriptor {
  return {
    enumerable: true,
    configurable: true,
    get(this: { tool_call_chunks: ToolCallChunk[] }): unknown {
      const pieces = this.tool_call_chunks;
      const parsed = parsedCalls.get(pieces) ?? parseToolCallChunks(pieces);
      parsedCalls.set(pieces, parsed);
      return parsed[field];
    },
    set(this: object, value: unknown): void {
      Object.defineProperty(this, field, { value, writable: true });
    },
  };
}

const LAZY_CALLS = { tool_calls: parsedOnRead("tool_calls"), invalid_tool_calls: parsedOnRead("invalid_tool_calls") };

/** A streamed piece of a model's reply. */
export const AIMessageChunk: MessageClass<[input: MessageContent | AIMessageChunkFields], AIMessageChunk> =
  class AIMessageChunk extends AIMessage {
    declare tool_call_chunks: ToolCallChunk[];

    static override isInstance = isAIMessageChunk;

    constructor(input: MessageContent | AIMessageChunkFields) {
      const fields = fieldsOf(input);
      const pieces = fields.tool_call_chunks ?? [];
      super(pieces.length > 0 ? { ...fields, tool_calls: [] } : fields);
      this.tool_call_chunks = pieces;
      if (pieces.length > 0) Object.defineProperties(this, LAZY_CALLS);
    }

    concat(next: AIMessage & { tool_call_chunks?: ToolCallChunk[] }): AIMessageChunk {
      const [usage, nextUsage] = [this.usage_metadata, next.usage_metadata];
      return new AIMessageChunk({
        id: this.id ?? next.id,
        name: this.name ?? next.name,
        content: mergeContent(this.content, next.content),
        additional_kwargs: mergeFields(this.additional_kwargs, next.additional_kwargs, continued),
        response_metadata: mergeFields(this.response_metadata, next.response_metadata, latest),
        usage_metadata: usage && nextUsage ? mergeFields(usage, nextUsage, summed) : (usage ?? nextUsage),
        tool_calls: [],
        tool_call_chunks: joinCalls(this, next),
      });
    }
  };

Object.defineProperty(AIMessageChunk.prototype, MESSAGE_KIND, { value: "chunk" });

function joinCalls(earlier: AIMessageChunkFields, later: AIMessageChunkFields): ToolCallChunk[] {
  const pieces = earlier.tool_call_chunks?.length ? earlier.tool_call_chunks : wholeCalls(earlier);
  return later.tool_call_chunks?.length
    ? mergeLists(pieces, later.tool_call_chunks, continued)
    : [...pieces, ...wholeCalls(later)];
}

/** Converts a chunk's complete tool calls to tool call chunks. */
function wholeCalls({ tool_calls: valid = [], invalid_tool_calls: invalid = [] }: AIMessageFields): ToolCallChunk[] {
  const pieces = valid.map(
    (call): ToolCallChunk => ({ ...call, args: JSON.stringify(call.args), type: "tool_call_chunk" }),
  );
  for (const { id, name, args } of invalid) pieces.push({ id, name, args, type: "tool_call_chunk" });
  return pieces;
}
