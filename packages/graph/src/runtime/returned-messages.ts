import { isPlainObject } from "@pawl/base";
import type { UpdateEntry, Write } from "../state/write.ts";
import type { Attempt } from "./attempt.ts";

/** Set to true on the prototype of a class whose instances the `messages` stream mode yields when a node returns them. */
export const STREAMED_MESSAGE: unique symbol = Symbol.for("pawl.streamedMessage");

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? [...value] : [value]);

const isMessage = (value: unknown): value is { id?: string } =>
  typeof value === "object" && value !== null && STREAMED_MESSAGE in value;

/**
 * Emits the messages in a node's update that are new: neither streamed already nor part of its input. A literal such as
 * `{ role, content }` is left out, as in LangGraph.js, since it usually restates a reply that has been streamed.
 */
export function emitReturnedMessages(attempt: Attempt, entries: readonly UpdateEntry[], writes: Write[]): void {
  const known = attempt.step.run.events?.knownMessages as Set<unknown>;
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
