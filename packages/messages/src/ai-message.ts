import { inAdoptedClass } from "./adopted-classes.ts";
import { type MessageContent, type StandardContentBlock, toStandardBlocks } from "./content.ts";
import { InvalidMessageError } from "./errors.ts";
import { type BaseMessage, type BaseMessageFields, fieldsOf, guardOf, Message, type MessageClass } from "./message.ts";
import { type InvalidToolCall, type OpenAIToolCall, parseToolCalls, type ToolCall } from "./tool-call.ts";

type TokensByMedium = { text?: number; image?: number; audio?: number; video?: number; document?: number };

/** The tokens that a model call used. */
export type UsageMetadata = {
  input_tokens: number;
  output_tokens: number;
  total_tokens: number;
  input_token_details?: TokensByMedium & { cache_read?: number; cache_creation?: number };
  output_token_details?: TokensByMedium & { reasoning?: number };
};

type Reply = {
  /** The calls to run. Always a list at run time; optional so that LangChain's messages fit this type. */
  tool_calls?: ToolCall[];
  /** Calls whose arguments were cut off or malformed. */
  invalid_tool_calls?: InvalidToolCall[];
  usage_metadata?: UsageMetadata;
};

/** What `new AIMessage` takes. */
export type AIMessageFields = BaseMessageFields & Reply;

/** A model's reply. */
export type AIMessage = BaseMessage<"ai"> & Reply;

/** Whether a value is an AI message or a chunk of one, made by Pawl or by LangChain. */
export const isAIMessage: (value: unknown) => value is AIMessage = guardOf("ai");

/** Blocks in which providers repeat what `tool_calls` holds. */
const CALL_BLOCKS = new Set(["tool_call", "tool_use", "input_json_delta"]);

/** A model's reply. */
export const AIMessage: MessageClass<[input: MessageContent | AIMessageFields], AIMessage> =
  class AIMessage extends Message<"ai"> {
    declare tool_calls: ToolCall[];
    declare invalid_tool_calls: InvalidToolCall[];
    declare usage_metadata?: UsageMetadata;

    static override isInstance = isAIMessage;

    constructor(input: MessageContent | AIMessageFields) {
      const fields = fieldsOf(input);
      super("ai", fields);
      const calls = fields.tool_calls ?? callsWithin(fields);
      if (!Array.isArray(calls)) {
        throw new InvalidMessageError('"tool_calls" must be a list of { id, name, args }.', calls);
      }
      this.tool_calls = calls as ToolCall[];
      this.invalid_tool_calls = fields.invalid_tool_calls ?? [];
      if (!this.tool_calls.every(isParsed)) {
        const parsed = parseToolCalls(calls);
        this.tool_calls = parsed.tool_calls;
        this.invalid_tool_calls = [...this.invalid_tool_calls, ...parsed.invalid_tool_calls];
      }
      if (fields.usage_metadata != null) this.usage_metadata = fields.usage_metadata;
      // biome-ignore lint/correctness/noConstructorReturn: under `pawl adopt`, a message is of LangChain's class
      if (new.target === AIMessage) return inAdoptedClass(this);
    }

    override get contentBlocks(): StandardContentBlock[] {
      const calls = new Map(this.tool_calls.map((call, position) => [position, call]));
      const blocks: StandardContentBlock[] = [];
      for (const block of toStandardBlocks(this.content)) {
        if (!CALL_BLOCKS.has(block.type)) {
          blocks.push(block);
          continue;
        }
        for (const [position, call] of calls) {
          if (call.id !== block.id) continue;
          blocks.push({ ...(block.type === "tool_call" && block), ...call, type: "tool_call" });
          calls.delete(position);
          break;
        }
      }
      for (const call of calls.values()) blocks.push({ ...call, type: "tool_call" });
      return blocks;
    }
  };

function callsWithin(fields: BaseMessageFields): (ToolCall | OpenAIToolCall)[] {
  const blocks = fields.content === undefined ? fields.contentBlocks : undefined;
  return fields.additional_kwargs?.tool_calls ?? blocks?.filter((block) => block.type === "tool_call") ?? [];
}

function isParsed(call: ToolCall): boolean {
  return (
    typeof call?.name === "string" && typeof call.args === "object" && call.args !== null && !Array.isArray(call.args)
  );
}
