import { type Fields, fieldsOf, isPlainObject } from "@pawl/base";
import { Command, Edit, edit, type Field, type Values } from "@pawl/graph";
import type { Entry } from "../task/private-keys.ts";
import { restorer } from "../task/working-copy.ts";

type Prepare = (update: unknown) => unknown;

const lacksId = (message: unknown): boolean => fieldsOf(message).id == null;

/** Gives a message the id that it will have in the state, so that writing the same object again does not repeat it. */
function identified(given: unknown, prepare: Prepare): unknown {
  const [message] = prepare([given]) as [{ id: string }];
  if (typeof given === "object" && Object.isExtensible(given)) Object.assign(given as object, { id: message.id });
  return message;
}

/** Identifies the messages that were put into a history in place, and those that are written more than once. */
function identifyMessages(history: unknown, written: unknown[], prepare: Prepare): void {
  if (Array.isArray(history)) {
    for (const [index, given] of history.entries()) if (lacksId(given)) history[index] = identified(given, prepare);
  }
  const seen = new Set<unknown>();
  for (const given of written.filter(lacksId)) {
    if (seen.has(given)) identified(given, prepare);
    seen.add(given);
  }
}

/** An edit that turns `before` into `after`. It names only what differs, so that parallel changes to other parts merge. */
export function editBetween(before: object, after: object): Edit {
  if (!Array.isArray(before) && !isPlainObject(before))
    return new Edit([{ op: "replace", path: [], value: after }], true);
  const [old, now] = [before as Fields, after as Fields];
  const { change } = edit((draft) => {
    const slots = draft as Fields;
    if (Array.isArray(after)) slots.length = Math.min(after.length, old.length as number);
    else for (const key of Object.keys(old)) if (!(key in now)) delete slots[key];
    for (const key of Object.keys(now)) if (!(key in old) || !Object.is(old[key], now[key])) slots[key] = now[key];
  });
  return new Edit(change, true);
}

/** The entries of the updates in what a node returned. */
function entriesIn(output: unknown): Entry[] {
  return [output].flat().flatMap((item) => {
    if (!(item instanceof Command)) return isPlainObject(item) ? Object.entries(item) : [];
    if (item.graph !== undefined) return [];
    return Array.isArray(item.update) ? item.update : Object.entries(item.update ?? {});
  });
}

/**
 * A node's output, with unchanged working copies swapped back for their originals, preceded by writes for its in-place
 * changes and for what it `sent`. `copies` are the working copies of the `state` keys that it was given.
 */
export function withInPlaceChanges(
  fields: ReadonlyMap<string, Field>,
  state: Values,
  copies: readonly Entry[],
  sent: readonly Entry[],
  output: unknown,
): unknown {
  const entries = [...sent, ...entriesIn(output)];
  const writesTo = (key: string): unknown[] => entries.filter(([written]) => written === key).map(([, value]) => value);
  for (const [key, { reducer }] of fields) {
    if (reducer?.prepare === undefined) continue;
    identifyMessages(copies.find(([copied]) => copied === key)?.[1], writesTo(key).flat(), reducer.prepare);
  }
  const restore = restorer();
  const replaces = (key: string): boolean =>
    writesTo(key).some((value) => fields.get(key)?.reducer === undefined || "__overwrite__" in fieldsOf(value));
  const edits = copies
    .filter(([key, copy]) => restore(copy) !== state[key] && !replaces(key))
    .map(([key, copy]): Entry => [key, editBetween(state[key] as object, restore(copy) as object)]);
  const restored = restore(output);
  if (edits.length + sent.length === 0) return restored;
  return [new Command({ update: [...edits, ...restore(sent)] }), ...[restored].flat()];
}
