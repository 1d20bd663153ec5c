import { isPlainObject } from "@pawl/base";
import { isMessage } from "../state/message-protocol.ts";
import type { UpdateEntry, Write } from "../state/write.ts";
import type { Attempt } from "./attempt.ts";

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? [...value] : [value]);

/**
 * Emits the messages in a node's update that are new: neither streamed already nor part of its input. A literal such as
 * `{ role, content }` is left out, as in LangGraph.js, since it usually restates a reply that has been streamed.
 */
export function emitReturnedMessages(
  attempt: Attempt,
  entries: readonly UpdateEntry[],
  writes: readonly Write[],
): void {
  const known = attempt.run.events?.knownMessages as Set<unknown>;
  const isNew = ({ id }: { id?: string }): boolean => id === undefined || !known.has(id);
  const returned = writes.flatMap(({ value, op }, index) => {
    const given = listOf(entries[index]?.[1]);
    const wasInstance = (place: number): boolean => typeof given[place] === "object" && !isPlainObject(given[place]);
    return op === undefined
      ? listOf(value).filter((item, place) => isMessage(item) && isNew(item) && wasInstance(place))
      : [];
  }) as { id?: string }[];
  if (returned.length === 0) return;

  for (const value of Object.values(attempt.input ?? {})) {
    for (const item of listOf(value)) if (isMessage(item)) known.add(item.id);
  }
  for (const message of returned) if (isNew(message)) attempt.scope.emitMessage(message);
}
