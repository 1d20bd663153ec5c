import type { Fields } from "@pawl/base";
import { type Exchange, fromExchangeText, messageIn, thaw, type Values } from "@pawl/graph";
import { AIMessage, type AIMessageFields, type BaseMessage, coerceMessage, copyMessage } from "@pawl/messages";

/** What a model was sent, before it was put into its provider's form. */
export interface SavedRequest {
  /** `provider`, `model`, and the options that were set. */
  readonly settings: Fields;
  readonly tools: readonly { readonly name: string; readonly description?: string; readonly schema?: Fields }[];
  /** With the system prompt. */
  readonly messages: readonly BaseMessage[];
}

/** Puts hidden values back into JSON. */
type Reveal = (json: string) => string;

const asSaved: Reveal = (json) => json;

function messagesOf(piece: Fields, state: Values): BaseMessage[] {
  const [name, body] = Object.entries(piece)[0] as [string, unknown];
  if (!name.startsWith("@")) return [coerceMessage({ content: "", ...(body as object), type: name } as never)];
  const [from, count] = body as [number, number];
  return (state[name.slice(1)] as BaseMessage[]).slice(from, from + count);
}

/** Rebuilds the request of a model call. `state` is that of the checkpoint in whose log it was saved, unmigrated. */
export function readRequest(texts: readonly string[], state: Values, reveal = asSaved): SavedRequest {
  const [settings, tools, system, list] = [...texts.slice(0, 3), texts.slice(3).join("")].map((text) =>
    fromExchangeText(reveal(text)),
  ) as [Fields, SavedRequest["tools"], Fields[], Fields[]];
  return { settings, tools, messages: [...system, ...list].flatMap((piece) => messagesOf(piece, state)) };
}

/** The reply of a model call, as a copy; undefined if it failed. `result` is that of the record that holds the exchange. */
export function readReply(
  { reply, replyId, unnamed }: Exchange,
  result: unknown,
  reveal = asSaved,
): AIMessage | undefined {
  if (reply !== undefined) return new AIMessage(fromExchangeText(reveal(reply)) as AIMessageFields);
  const found = replyId === undefined ? undefined : (messageIn(result, replyId) as unknown as AIMessage | undefined);
  if (found === undefined) return undefined;
  const copy = copyMessage(thaw(found), {});
  if (unnamed) delete copy.name;
  return copy;
}
