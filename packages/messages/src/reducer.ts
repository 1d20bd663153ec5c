import { isDeepStrictEqual } from "@pawl/base";
import { v4 } from "uuid";
import { type BaseMessageLike, coerceMessage, type Messages } from "./coerce.ts";
import { applyCarriedEdit } from "./edit-call.ts";
import { MessageNotFoundError } from "./errors.ts";
import { positionsIn } from "./id-index.ts";
import { type BaseMessage, copyMessage } from "./message.ts";
import { REMOVE_ALL_MESSAGES, RemoveMessage, type ToolMessage } from "./roles.ts";

type Identified = BaseMessage & { id: string };

// Spreading is the quick way to copy a frozen array: `slice`, `concat` and `map` take V8's slow path on one.
const listOf = (messages: Messages): BaseMessageLike[] =>
  Array.isArray(messages) ? [...messages] : [messages as BaseMessageLike];

function identify(like: BaseMessageLike): Identified {
  const message = coerceMessage(like);
  if (message.id !== undefined) return message as Identified;
  if (message === like || "lc_kwargs" in message) return copyMessage(message, { id: v4() }) as Identified;
  message.id = v4();
  return message as Identified;
}

function prepare(update: Messages): Identified[] {
  return listOf(update).map(identify);
}

/**
 * The reducer for a list of messages. A new message is appended, one with a known id replaces that message, and a
 * `RemoveMessage` removes one. Messages without an id get one. Neither argument is changed.
 */
export function messagesStateReducer(current: Messages, update: Messages): BaseMessage[] {
  const changes = prepare(update);
  const reset = changes.findLastIndex((change) => change.type === "remove" && change.id === REMOVE_ALL_MESSAGES);
  if (reset < 0) return merge(listOf(current ?? []), changes, false);
  const rewritten = merge([], changes.slice(reset + 1), true);
  const only = changes[reset]?.additional_kwargs?.only;
  if (!Array.isArray(only)) return rewritten;
  const covered = new Set([...only, ...changes.slice(reset + 1).map(({ id }) => id)]);
  return [...rewritten, ...prepare(current ?? []).filter(({ id }) => !covered.has(id))];
}

/**
 * The write that turns one history into another. If messages were removed, for example by a summary, the whole history
 * is written.
 */
function diff(before: Messages | undefined, history: Messages, mayRemove: boolean): BaseMessage[] {
  const after = prepare(history);
  const known = new Map(listOf(before ?? []).map((like) => [(like as BaseMessage).id, like]));
  const kept = new Set<string | undefined>(after.map(({ id }) => id));
  const removes = mayRemove && [...known.keys()].some((id) => !kept.has(id));
  // Remove messages by id, so that those which a parallel node adds in the same step are kept.
  if (removes)
    return [new RemoveMessage({ id: REMOVE_ALL_MESSAGES, additional_kwargs: { only: [...known.keys()] } }), ...after];
  return after.filter((message) => !isDeepStrictEqual(known.get(message.id), message));
}

// Implements the engine's `Reducer` hooks. Messages are coerced and given ids before a write is saved, so replaying it
// gives the same list.
Object.defineProperties(messagesStateReducer, { prepare: { value: prepare }, diff: { value: diff } });

/** Another name for `messagesStateReducer`. */
export const addMessages: typeof messagesStateReducer = messagesStateReducer;

/**
 * Applies changes to `list` in place. After `REMOVE_ALL_MESSAGES`, removing a message that is already gone is not an
 * error.
 */
function merge(list: BaseMessageLike[], changes: Identified[], afterReset: boolean): BaseMessage[] {
  const known = positionsIn(list);
  if (!known) return merge(list.map(identify), changes, afterReset);

  const messages = list as Identified[];
  const appended = new Map<string, number>();
  let removed: Set<string> | undefined;
  for (const change of changes) {
    const position = known.get(change.id) ?? appended.get(change.id);
    if (change.type === "remove") {
      if (position !== undefined) removed = (removed ?? new Set<string>()).add(change.id);
      else if (!afterReset) throw new MessageNotFoundError(change.id);
    } else if (position === undefined) {
      if (change.type === "tool") applyCarriedEdit(messages, change as ToolMessage);
      appended.set(change.id, messages.push(change) - 1);
    } else {
      messages[position] = change;
      removed?.delete(change.id);
    }
  }
  return removed ? messages.filter((message) => !removed.has(message.id)) : messages;
}
