import { STATE_DATA } from "@pawl/graph";
import { isLangChainMessage, kindOf, LANGCHAIN_MESSAGE, MESSAGE_KIND } from "./brands.ts";
import {
  type ContentBlock,
  type MessageContent,
  type StandardContentBlock,
  textOf,
  toStandardBlocks,
} from "./content.ts";
import { InvalidMessageError } from "./errors.ts";

// Each message class is a constant with a type alias of the same name. LangChain's clients take only types with an
// implicit index signature, which an alias has and a class lacks; an explicit one would let misspelt fields compile.

/** Who or what a message is from. */
export type MessageType = "human" | "ai" | "system" | "tool" | "remove" | (string & {});

// biome-ignore lint/suspicious/noExplicitAny: providers' own fields are read without a cast, as in LangChain.
type ProviderFields = Record<string, any>;

/** What every message has. LangChain's messages fit this type too. */
export type BaseMessage<Type extends MessageType = MessageType> = {
  readonly type: Type;
  /** Unique in a list. The messages reducer gives one to a message that has none. */
  id?: string;
  name?: string;
  content: MessageContent;
  /** Provider fields that must go back to the model unchanged. */
  additional_kwargs: ProviderFields;
  /** Facts about the response, such as the model's name and why it stopped. */
  response_metadata: ProviderFields;
  /** The text of the content, without reasoning, media or calls. */
  readonly text: string;
  /** The content as standard blocks, whichever provider wrote it. */
  readonly contentBlocks: StandardContentBlock[];
  getType(): MessageType;
  /** The older name of `getType`. */
  _getType(): MessageType;
};

/** What every message's constructor takes. */
export type BaseMessageFields = {
  content?: MessageContent;
  /** Standard blocks, in place of `content`. */
  contentBlocks?: ContentBlock[];
  id?: string;
  name?: string;
  additional_kwargs?: ProviderFields;
  response_metadata?: ProviderFields;
};

/** A message class. `isInstance` and `instanceof` accept LangChain's messages of the same type too. */
export type MessageClass<Args extends unknown[], Instance> = {
  new (...args: Args): Instance;
  readonly prototype: Instance;
  isInstance(value: unknown): value is Instance;
};

/** Whether a value is a message, made by Pawl or by LangChain. */
export function isBaseMessage(value: unknown): value is BaseMessage {
  return kindOf(value) !== undefined || isLangChainMessage(value);
}

/** Makes the guard for one type of message. */
export function guardOf<M extends BaseMessage>(type: M["type"]): (value: unknown) => value is M {
  return (value): value is M => isBaseMessage(value) && value._getType() === type;
}

/** The fields that a constructor was given, whether as an object or as content alone. */
export function fieldsOf<Fields extends BaseMessageFields>(input: MessageContent | Fields): Partial<Fields> {
  if (typeof input === "string" || Array.isArray(input)) return { content: input } as Partial<Fields>;
  if (typeof input === "object" && input !== null) return input;
  throw new InvalidMessageError(`A message takes text, a list of blocks or { content }, not ${String(input)}.`, input);
}

/** What the message classes share. Fields are set only when given, so that a printed message is short. */
export class Message<Type extends MessageType> {
  declare readonly type: Type;
  declare id?: string;
  declare name?: string;
  declare content: MessageContent;
  declare additional_kwargs: ProviderFields;
  declare response_metadata: ProviderFields;

  static isInstance = isBaseMessage;

  static [Symbol.hasInstance](this: typeof Message, value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: `this` is the class on the right of `instanceof`.
    return belongsTo(this, value);
  }

  constructor(type: Type, fields: BaseMessageFields) {
    const content = fields.content ?? fields.contentBlocks ?? "";
    if (typeof content !== "string") checkBlocks(content);
    this.type = type;
    this.content = content;
    this.additional_kwargs = fields.additional_kwargs ?? {};
    // LangChain's clients translate standard blocks only when the message says that it holds them.
    this.response_metadata =
      fields.content === undefined && fields.contentBlocks
        ? { output_version: "v1", ...fields.response_metadata }
        : (fields.response_metadata ?? {});
    if (fields.id != null) this.id = fields.id;
    if (fields.name != null) this.name = fields.name;
  }

  get text(): string {
    return textOf(this.content);
  }

  get contentBlocks(): StandardContentBlock[] {
    return toStandardBlocks(this.content);
  }

  getType(): MessageType {
    return this.type;
  }

  _getType(): MessageType {
    return this.type;
  }

  /** LangChain calls this on a reply that a chat model of your own has built without an id. */
  _updateId(id: string | undefined): void {
    this.id = id;
  }
}

Object.defineProperties(Message.prototype, {
  [MESSAGE_KIND]: { value: "message" },
  [LANGCHAIN_MESSAGE]: { value: true },
  [STATE_DATA]: { value: true },
});

/** A user's subclass has no guard of its own, and keeps the usual meaning of `instanceof`. */
function belongsTo(type: typeof Message, value: unknown): boolean {
  if (Object.hasOwn(type, "isInstance")) return type.isInstance(value);
  return Object.prototype.isPrototypeOf.call(type.prototype, value as object);
}

function checkBlocks(content: unknown): void {
  const isBlock = (block: unknown): boolean =>
    typeof block === "string" || (typeof block === "object" && block !== null);
  if (Array.isArray(content) && content.every(isBlock)) return;
  throw new InvalidMessageError(
    'A message\'s content must be text or a list of blocks such as { type: "text", text }. ' +
      "Turn other values into text first, for example with JSON.stringify.",
    content,
  );
}

/** The parent of every message class, for `BaseMessage.isInstance` and `instanceof`. */
export const BaseMessage: (abstract new (...args: never[]) => BaseMessage) & { isInstance: typeof isBaseMessage } =
  Message;

/** A copy of a Pawl message with some fields changed. The original, which may be frozen, is untouched. */
export function copyMessage<M extends BaseMessage>(message: M, changes: Partial<M>): M {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(message)), message, changes);
  // LangChain's classes serialise only the fields that are named here.
  if (copy.lc_kwargs !== undefined) copy.lc_kwargs = { ...copy.lc_kwargs, ...changes };
  return copy;
}
