import { applyWrites, type NodeWrites } from "../state/apply.ts";
import type { Field, Reducer, Values } from "../state/field.ts";
import { freezeValue } from "../state/freeze.ts";
import { Overwrite } from "../state/overwrite.ts";
import { type UpdateEntry, valueAt, type Write } from "../state/write.ts";
import type { GraphTable } from "../table/graph-table.ts";
import { sameData } from "./fingerprint.ts";

type Fields = ReadonlyMap<string, Field>;

/** A graph's keys and their values. */
export interface GraphState {
  readonly fields: Fields;
  readonly values: Values;
}

/** A child graph's latest state, with what it started from. */
export interface ChildState {
  readonly graph: Pick<GraphTable, "fields" | "outputKeys" | "options">;
  /** The input values that the child accepted. */
  readonly given: Values;
  readonly values: Values;
  readonly written: readonly Write[];
  /** The parent's state when it called the child. Set only if that state has since been updated from outside. */
  readonly beforeUpdate?: Values | undefined;
}

/**
 * Adds a child's step to `written`. Keeps the values that the parent's reducers may need, and only the names of other
 * keys.
 */
export function trackWrites(
  written: readonly Write[] | undefined,
  results: readonly NodeWrites[],
  parent: Fields,
  stateful: boolean,
): readonly Write[] | undefined {
  const added: Write[] = [];
  for (const write of results.flatMap(({ writes }) => writes)) {
    const { key } = write;
    const field = parent.get(key);
    if (field === undefined) continue;
    // For a stateful child, comparing with its input cannot separate new writes from those of earlier calls.
    if (field.reducer !== undefined && (field.reducer.diff === undefined || stateful)) added.push(write);
    else if (![written ?? [], added].some((list) => list.some((other) => other.key === key))) {
      added.push({ key, value: undefined });
    }
  }
  return added.length === 0 ? written : freezeValue([...(written ?? []), ...added], written);
}

const FAILED = Symbol();

function fold(reducer: Reducer, start: unknown, updates: readonly unknown[]): unknown {
  const writes = updates.map((value) => ({ key: "value", value }));
  try {
    return applyWrites(new Map([["value", { reducer }]]), { value: start }, [{ node: "", writes }]).value;
  } catch {
    return FAILED;
  }
}

/** What `after` has beyond `before`: the rest of a list or text, or the difference of two numbers. */
function remainderOf(before: unknown, after: unknown): unknown[] {
  if (typeof before === "number" && typeof after === "number") return [after - before];
  if (typeof before === "string" && typeof after === "string") {
    return after.startsWith(before) ? [after.slice(before.length)] : [];
  }
  if (!Array.isArray(before) || !Array.isArray(after)) return [];
  return sameData(before, after.slice(0, before.length)) ? [[...after].slice(before.length)] : [];
}

/**
 * Finds writes that make the parent's reducer turn `own` into `wanted`. Each candidate is tested with the reducer
 * first.
 */
export function writesLeadingTo(
  reducer: Reducer,
  own: unknown,
  wanted: unknown,
  made: readonly unknown[] = [],
): unknown[] {
  const remainder = remainderOf(own, wanted);
  // One write is best, as streams show a key that was written twice as a list of updates.
  const guesses = made.length > 1 ? [[fold(reducer, made[0], made.slice(1))], remainder, made] : [made, remainder];
  for (const guess of guesses) {
    if (guess.length > 0 && guess[0] !== FAILED && sameData(fold(reducer, own, guess), wanted)) return [...guess];
  }
  if (sameData(own, wanted)) return [];
  // A reducer that replaces, merges or ignores repeats can be given the whole value.
  return [sameData(fold(reducer, own, [wanted]), wanted) ? wanted : new Overwrite(wanted)];
}

/**
 * The writes for a reduced key whose value the parent passed to the child. They exclude that value, so it is not added
 * twice.
 */
function withoutOwnValue(reducer: Reducer, own: unknown, key: string, child: ChildState): unknown[] {
  const final = child.values[key];
  const writes = child.written.filter((write) => write.key === key);
  const childReducer = child.graph.fields.get(key)?.reducer;
  if (writes.length === 0) return [];
  if (childReducer === undefined) {
    // The child replaced the value, so write the final value, unless it only extended the list or text that it was
    // given.
    const [rest] = typeof final === "number" || sameData(own, final) ? [] : remainderOf(own, final);
    return rest !== undefined && sameData(fold(reducer, own, [rest]), final) ? [rest] : [final];
  }
  if (writes.some(({ op }) => op !== undefined)) return writesLeadingTo(reducer, own, final);
  const made = writes.map(({ value }) => value);
  if (childReducer === reducer && made.length === 1) return made;
  const wanted = fold(childReducer, own, made);
  const found = writesLeadingTo(reducer, own, wanted === FAILED ? final : wanted, made);
  // A reducer that adds an id or a time never gives the same result twice.
  return childReducer === reducer && found[0] instanceof Overwrite ? made : found;
}

/**
 * The writes that copy one key from a child to its parent. With `updatesOnly`, there are none unless the child wrote
 * the key.
 */
export function writesForKey(parent: GraphState, child: ChildState, key: string, updatesOnly: boolean): unknown[] {
  const own = valueAt(parent.values, key);
  const { beforeUpdate } = child;
  // If the parent was updated meanwhile, the child's stale copy of a key that it did not write must not undo the
  // update.
  const onlyWritten = updatesOnly || (beforeUpdate !== undefined && !sameData(valueAt(beforeUpdate, key), own));
  const reducer = parent.fields.get(key)?.reducer;
  const final = child.values[key];
  const writes = child.written.filter((write) => write.key === key);
  if (onlyWritten && writes.length === 0) return [];
  if (reducer === undefined || (reducer.diff !== undefined && !onlyWritten)) return [final];

  const given = valueAt(child.given, key);
  const gotOwn = own !== undefined && given !== undefined && sameData(given, own);
  const stateful = child.graph.options.checkpointer === true;
  // A child whose key holds only its own reply has removed nothing.
  const mayRemove = gotOwn && child.graph.fields.get(key)?.reducer?.diff !== undefined;
  const base = gotOwn && beforeUpdate !== undefined ? valueAt(beforeUpdate, key) : given;
  if (reducer.diff !== undefined && !stateful) return [reducer.diff(base, final, mayRemove)];
  if (gotOwn && reducer.diff === undefined) return withoutOwnValue(reducer, own, key, child);
  if (child.graph.fields.get(key)?.reducer === undefined || !(onlyWritten || stateful)) return [final];
  return writes.some(({ op }) => op !== undefined) ? [new Overwrite(final)] : writes.map(({ value }) => value);
}

/** A child's output as an update for its parent, in which no reducer gets the parent's own value back. */
export function childUpdate(parent: GraphState, child: ChildState, onlyWritten: boolean): UpdateEntry[] {
  return Object.keys(child.values)
    .filter((key) => parent.fields.has(key) && (child.graph.outputKeys?.includes(key) ?? true))
    .flatMap((key) => writesForKey(parent, child, key, onlyWritten).map((value): UpdateEntry => [key, value]));
}
