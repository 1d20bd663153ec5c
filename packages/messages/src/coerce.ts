import { didYouMean } from "@pawl/base";
import { isReadyMessage, withOwnClasses } from "./adopted-classes.ts";
import { AIMessage } from "./ai-message.ts";
import { isLangChainMessage } from "./brands.ts";
import type { AIMessageChunkFields } from "./chunk.ts";
import type { MessageContent } from "./content.ts";
import { InvalidMessageError } from "./errors.ts";
import type { BaseMessage, BaseMessageFields, MessageType } from "./message.ts";
import { HumanMessage, RemoveMessage, SystemMessage, ToolMessage, type ToolMessageFields } from "./roles.ts";
import { parseToolCallChunks } from "./tool-call.ts";

/** A message's type, or the name that OpenAI gives it. */
export type MessageRole = MessageType | "user" | "assistant" | "developer";

type LooseFields = Omit<BaseMessageFields, "content"> & { content?: MessageContent | null; [key: string]: unknown };

/** A minimal shape, so that a message from any LangChain version fits. */
type LangChainMessage = { content: unknown; _getType(): string };

/** Anything that can be turned into a message. A string is a human message. */
export type BaseMessageLike =
  | BaseMessage
  | LangChainMessage
  | string
  | readonly [role: MessageRole, content: MessageContent]
  | ({ role: MessageRole } & LooseFields)
  | ({ type: MessageRole } & LooseFields)
  | { lc: number; type: "constructor"; id: string[]; kwargs: object };

/** The forms of a message that the types of LangChain's clients accept too. */
export type PortableMessage =
  | BaseMessage
  | string
  | [role: MessageRole, content: MessageContent]
  | { role: MessageRole; content: MessageContent; name?: string; [key: string]: unknown };

/** One message or a list of them, in any accepted form. */
export type Messages = BaseMessageLike | readonly BaseMessageLike[];

type Fields = AIMessageChunkFields & ToolMessageFields & { id: string };

const human = (fields: Fields): BaseMessage => new HumanMessage(fields);

function ai(fields: Fields): BaseMessage {
  if (!fields.tool_call_chunks?.length) return new AIMessage(fields);
  // LangChain fills a chunk's `tool_calls` by repairing partial JSON, so only the raw pieces can be trusted.
  const { id, name, content, additional_kwargs, response_metadata, usage_metadata } = fields;
  const calls = parseToolCallChunks(fields.tool_call_chunks);
  return new AIMessage({ id, name, content, additional_kwargs, response_metadata, usage_metadata, ...calls });
}

const BUILDERS = new Map<unknown, (fields: Fields) => BaseMessage>([
  ["user", human],
  ["human", human],
  ["assistant", ai],
  ["ai", ai],
  ["system", (fields) => new SystemMessage(fields)],
  [
    "developer",
    (fields) =>
      new SystemMessage({
        ...fields,
        additional_kwargs: { ...fields.additional_kwargs, __openai_role__: "developer" },
      }),
  ],
  ["tool", (fields) => new ToolMessage(fields)],
  ["remove", (fields) => new RemoveMessage(fields)],
]);

const FORMS = 'Give a string, a message, ["user", text] or { role: "user", content }.';

/** Turns any accepted form into a Pawl message. A Pawl message is returned as it is; a chunk becomes a whole message. */
export function coerceMessage(like: BaseMessageLike): BaseMessage {
  if (isReadyMessage(like)) return like as BaseMessage;
  if (typeof like === "string") return new HumanMessage(like);
  if (typeof like !== "object" || like === null) {
    throw new InvalidMessageError(
      `${typeof like === "function" ? "A function" : String(like)} is not a message. ${FORMS}`,
      like,
    );
  }
  if (Array.isArray(like)) {
    if (like.length === 2) return build(like[0], { content: like[1] }, like);
    throw new InvalidMessageError(`A list of ${like.length} stands where one message should be. ${FORMS}`, like);
  }
  const fields = like as Record<string, unknown>;
  if (isLangChainMessage(like)) return build(fields.role ?? (like as BaseMessage)._getType(), like, like);
  if (fields.lc === 1 && Array.isArray(fields.id) && fields.kwargs) {
    const className = String(fields.id.at(-1));
    const { role } = fields.kwargs as { role?: unknown };
    return build(role ?? className.replace(/Message(Chunk)?$/, "").toLowerCase(), fields.kwargs, like);
  }
  return build(fields.role ?? fields.type, like, like);
}

/** A message of LangChain's in Pawl's own class, whose fields are plain data, even under `pawl adopt`. */
export const toOwnMessage = (message: unknown): BaseMessage =>
  withOwnClasses(() => coerceMessage(message as BaseMessageLike));

function build(role: unknown, fields: object, like: unknown): BaseMessage {
  const builder = BUILDERS.get(role);
  if (builder) return builder(fields as Fields);
  if (typeof role === "string") {
    const roles = [...BUILDERS.keys()] as string[];
    const shown = role.slice(0, 60);
    throw new InvalidMessageError(
      `${JSON.stringify(shown)} is not a message role.${didYouMean(shown, roles)} The roles are ${roles.join(", ")}.`,
      like,
    );
  }
  throw new InvalidMessageError(`A message needs a "role" or a "type". ${hintFor(like as object)}`, like);
}

function hintFor(like: object): string {
  if (like instanceof Promise) return "This is a promise: await it first.";
  return "messages" in like ? 'This looks like a state: pass its "messages".' : FORMS;
}

/** Turns one message or a list into a new list of Pawl messages. A list of two strings is two human messages. */
export function coerceMessages(messages: Messages): BaseMessage[] {
  return Array.isArray(messages) ? [...messages].map(coerceMessage) : [coerceMessage(messages as BaseMessageLike)];
}
