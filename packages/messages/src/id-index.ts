import { sharedLength } from "@pawl/graph";
import { isReadyMessage } from "./adopted-classes.ts";
import type { BaseMessage } from "./message.ts";

type IdIndex = { messages: BaseMessage[]; positions: Map<string, number> };

/** Keyed by a conversation's first message, which outlives the many copies of its list. */
const indexes = new WeakMap<object, IdIndex>();

/**
 * The position of each id in `list`, or undefined unless the list holds only Pawl messages with ids. The index of
 * frozen messages is cached, so the next call reads only new messages. The result is valid until that call.
 */
export function positionsIn(list: readonly unknown[]): ReadonlyMap<string, number> | undefined {
  const first = list[0] as object;
  const kept = indexes.get(first);
  const index: IdIndex = kept ?? { messages: [], positions: new Map() };
  const { messages, positions } = index;
  rewind(index, list);

  let frozen = true;
  for (let position = messages.length; position < list.length; position++) {
    const message = list[position] as BaseMessage;
    if (!isReadyMessage(message) || message.id === undefined) {
      indexes.delete(first);
      return undefined;
    }
    frozen &&= Object.isFrozen(message);
    messages.push(message);
    positions.set(message.id, position);
  }
  if (!frozen) indexes.delete(first);
  else if (!kept && list.length > 0) indexes.set(first, index);
  return positions;
}

/** Forgets everything from the first place where the index and the list differ. */
function rewind({ messages, positions }: IdIndex, list: readonly unknown[]): void {
  let shared = sharedLength(messages, list);
  if (shared === messages.length) return;
  // A repeated id hides its earlier position, which cannot be restored without starting again.
  if (positions.size !== messages.length) shared = 0;
  for (const message of messages.splice(shared)) positions.delete(message.id as string);
}
