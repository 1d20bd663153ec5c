import { inAdoptedClass } from "./adopted-classes.ts";
import type { MessageContent } from "./content.ts";
import { InvalidMessageError } from "./errors.ts";
import { type BaseMessage, type BaseMessageFields, fieldsOf, guardOf, Message, type MessageClass } from "./message.ts";

type Input = MessageContent | BaseMessageFields;

/** A message from the user. */
export type HumanMessage = BaseMessage<"human">;

/** Whether a value is a human message, made by Pawl or by LangChain. */
export const isHumanMessage: (value: unknown) => value is HumanMessage = guardOf("human");

/** A message from the user. */
export const HumanMessage: MessageClass<[input: Input], HumanMessage> = class HumanMessage extends Message<"human"> {
  static override isInstance = isHumanMessage;

  constructor(input: Input) {
    super("human", fieldsOf(input));
    // biome-ignore lint/correctness/noConstructorReturn: under `pawl adopt`, a message is of LangChain's class
    if (new.target === HumanMessage) return inAdoptedClass(this);
  }
};

/** Instructions for the model. */
export type SystemMessage = BaseMessage<"system">;

/** Whether a value is a system message, made by Pawl or by LangChain. */
export const isSystemMessage: (value: unknown) => value is SystemMessage = guardOf("system");

/** Instructions for the model. */
export const SystemMessage: MessageClass<[input: Input], SystemMessage> =
  class SystemMessage extends Message<"system"> {
    static override isInstance = isSystemMessage;

    constructor(input: Input) {
      super("system", fieldsOf(input));
      // biome-ignore lint/correctness/noConstructorReturn: under `pawl adopt`, a message is of LangChain's class
      if (new.target === SystemMessage) return inAdoptedClass(this);
    }
  };

type ToolResult = {
  /** The id of the call that this answers. */
  tool_call_id: string;
  status?: "success" | "error";
  /** Output for the program, which the model never sees. */
  // biome-ignore lint/suspicious/noExplicitAny: callers read an artifact without a cast, as in LangChain.
  artifact?: any;
  metadata?: Record<string, unknown>;
};

/** What `new ToolMessage` takes. */
export type ToolMessageFields = BaseMessageFields & ToolResult;

/** The result of a tool call. */
export type ToolMessage = BaseMessage<"tool"> & ToolResult;

/** Whether a value is a tool message, made by Pawl or by LangChain. */
export const isToolMessage: (value: unknown) => value is ToolMessage = guardOf("tool");

/** The result of a tool call. */
export const ToolMessage: MessageClass<
  [fields: ToolMessageFields] | [content: MessageContent, toolCallId: string, name?: string],
  ToolMessage
> = class ToolMessage extends Message<"tool"> {
  declare tool_call_id: string;
  declare status?: "success" | "error";
  declare artifact?: unknown;
  declare metadata?: Record<string, unknown>;

  static override isInstance = isToolMessage;

  constructor(input: MessageContent | ToolMessageFields, toolCallId?: string, name?: string) {
    const fields = fieldsOf(input);
    super("tool", fields);
    const callId = fields.tool_call_id ?? toolCallId;
    if (typeof callId !== "string") {
      throw new InvalidMessageError('A tool message needs "tool_call_id": the id of the call that it answers.', input);
    }
    this.tool_call_id = callId;
    if (name !== undefined) this.name = name;
    if (fields.status !== undefined) this.status = fields.status;
    if (fields.artifact !== undefined) this.artifact = fields.artifact;
    if (fields.metadata !== undefined) this.metadata = fields.metadata;
    // biome-ignore lint/correctness/noConstructorReturn: under `pawl adopt`, a message is of LangChain's class
    if (new.target === ToolMessage) return inAdoptedClass(this);
  }
};

// Without this, a LangChain tool that returns a Pawl ToolMessage would turn it into JSON text.
Object.defineProperty(ToolMessage.prototype, "lc_direct_tool_output", { value: true });

/** As the id of a `RemoveMessage`, removes every earlier message. */
export const REMOVE_ALL_MESSAGES = "__remove_all__";

/** Tells the messages reducer to remove the message with this id. */
export type RemoveMessage = BaseMessage<"remove"> & { id: string };

/** Whether a value is a remove message, made by Pawl or by LangChain. */
export const isRemoveMessage: (value: unknown) => value is RemoveMessage = guardOf("remove");

/** Tells the messages reducer to remove the message with this id. */
export const RemoveMessage: MessageClass<[fields: BaseMessageFields & { id: string }], RemoveMessage> =
  class RemoveMessage extends Message<"remove"> {
    declare id: string;

    static override isInstance = isRemoveMessage;

    constructor(fields: BaseMessageFields & { id: string }) {
      if (typeof fields?.id !== "string") {
        throw new InvalidMessageError("A remove message needs the id to remove: new RemoveMessage({ id }).", fields);
      }
      super("remove", fields);
      // biome-ignore lint/correctness/noConstructorReturn: under `pawl adopt`, a message is of LangChain's class
      if (new.target === RemoveMessage) return inAdoptedClass(this);
    }
  };
