import { quote } from "@pawl/base";
import type { Patch } from "immer";
import { InvalidUpdateError, StateMutationError } from "../errors.ts";
import { applyPatches, findConflict } from "./edit.ts";
import type { Field, Reducer, Values } from "./field.ts";
import { freezeValue, isMutationError, shallowCopy, thaw } from "./freeze.ts";
import { valueAt, type Write } from "./write.ts";

/** The writes of one task. */
export interface NodeWrites {
  readonly node: string;
  readonly writes: readonly Write[];
}

type Fields = ReadonlyMap<string, Field>;

function conflict(key: string, batches: readonly NodeWrites[], problem: string): InvalidUpdateError {
  const writers = batches.filter(({ writes }) => writes.some((write) => write.key === key));
  const nodes = [...new Set(writers.map(({ node }) => node))];
  return new InvalidUpdateError(
    "INVALID_CONCURRENT_GRAPH_UPDATE",
    `Key ${quote(key)} was written more than once in one step, by ${nodes.map(quote).join(", ")}. ${problem}`,
    { key, nodes },
  );
}

function fold(reducer: Reducer, current: unknown, updates: unknown[]): unknown {
  // With no default, the first write is taken as it is.
  let value = current === undefined ? updates[0] : current;
  const rest = current === undefined ? updates.slice(1) : updates;
  if (reducer.reduceAll !== undefined) return reducer.reduceAll(value, rest);
  for (const update of rest) {
    // Copy the update, because a frozen argument makes `list.concat(update)`, the commonest reducer, ten times slower.
    const given = Array.isArray(update) ? (shallowCopy(update) ?? update) : update;
    value = value === undefined ? given : reducer(value, given);
  }
  return value;
}

/** Reducers that have been seen to mutate their update. Only these get a deep copy of it. */
const changingUpdates = new WeakSet<Reducer>();

function reduce(reducer: Reducer, key: string, current: unknown, updates: unknown[]): unknown {
  const copies = changingUpdates.has(reducer);
  try {
    return fold(reducer, current, copies ? updates.map((update) => thaw(update)) : updates);
  } catch (error) {
    if (!isMutationError(error)) throw error;
    if (copies) throw new StateMutationError({ key }, error);
    changingUpdates.add(reducer);
    return reduce(reducer, key, current, updates);
  }
}

function nextValue(field: Field, current: unknown, writes: Write[], batches: readonly NodeWrites[]): unknown {
  const { key } = writes[0] as Write;
  const updates: unknown[] = [];
  const edits: Patch[][] = [];
  let overwrite: Write | undefined;
  for (const write of writes) {
    if (write.op === undefined) updates.push(write.value);
    else if (write.op === "patch") edits.push(write.value as Patch[]);
    else if (overwrite === undefined) overwrite = write;
    else throw conflict(key, batches, "Only one of the writes may be an Overwrite.");
  }

  let value = current;
  if (edits.length > 0) {
    if (overwrite !== undefined || (field.reducer === undefined && updates.length > 0)) {
      throw conflict(key, batches, "One write replaces the value that another edits. Use edit() in both.");
    }
    const path = edits.length > 1 ? findConflict(current, edits) : undefined;
    if (path !== undefined) throw conflict(key, batches, `Two edits change ${quote(path)}. Give the key a reducer.`);
    // Edits go first, as they were made against the value that the step began with.
    value = freezeValue(applyPatches(current, edits.flat()), current);
  }
  if (overwrite !== undefined) return overwrite.value;
  if (updates.length === 0) return value;
  if (field.reducer !== undefined) return freezeValue(reduce(field.reducer, key, value, updates), value);
  if (updates.length > 1 && !field.lastWins) throw conflict(key, batches, "Give the key a reducer to combine them.");
  return updates.at(-1);
}

/** Puts keys in their declared order. Keys that are no longer declared follow, so that saved data is not lost. */
function inDeclaredOrder(fields: Fields, values: Values): Values {
  const ordered: Record<string, unknown> = {};
  for (const key of fields.keys()) if (Object.hasOwn(values, key)) ordered[key] = undefined;
  return Object.assign(ordered, values);
}

/** The state after a step's writes, given in the order in which they apply. Pure. */
export function applyWrites(fields: Fields, values: Values, batches: readonly NodeWrites[]): Values {
  const byKey = new Map<string, Write[]>();
  for (const { writes } of batches) {
    for (const write of writes) {
      const others = byKey.get(write.key);
      if (others === undefined) byKey.set(write.key, [write]);
      else others.push(write);
    }
  }
  if (byKey.size === 0) return values;

  const next: Record<string, unknown> = { ...values };
  let gainsKey = false;
  for (const [key, writes] of byKey) {
    gainsKey ||= !Object.hasOwn(values, key);
    // A saved write may be to a key that has since been removed from the state.
    next[key] = nextValue(fields.get(key) ?? { lastWins: true }, valueAt(values, key), writes, batches);
  }
  return Object.freeze(gainsKey ? inDeclaredOrder(fields, next) : next);
}

/** The state after the accepted writes, with the errors of the rejected ones by batch index. */
export interface PartlyApplied {
  readonly values: Values;
  readonly refused: ReadonlyMap<number, unknown>;
}

/**
 * Like `applyWrites`, but tolerates saved writes that made their run fail, so that the thread stays usable. Conflicting
 * writes apply one after the other. If a reducer throws, that batch's writes to its key are skipped.
 */
export function applyAcceptedWrites(fields: Fields, start: Values, batches: readonly NodeWrites[]): PartlyApplied {
  const refused = new Map<number, unknown>();
  try {
    return { values: applyWrites(fields, start, batches), refused };
  } catch {
    let values = start;
    for (const [index, { node, writes }] of batches.entries()) {
      for (const key of new Set(writes.map((write) => write.key))) {
        try {
          values = applyWrites(fields, values, [{ node, writes: writes.filter((write) => write.key === key) }]);
        } catch (error) {
          refused.set(index, error);
        }
      }
    }
    return { values, refused };
  }
}

/** The state that a run starts from: what was saved, and defaults for the other keys. */
export function initialValues(fields: Fields, saved: Values = {}): Values {
  const values: Record<string, unknown> = {};
  for (const [key, { initial, untracked }] of fields) {
    if (Object.hasOwn(saved, key)) values[key] = undefined;
    else if (initial !== undefined) values[key] = untracked ? initial() : freezeValue(initial());
  }
  for (const key of Object.keys(saved)) values[key] = freezeValue(saved[key]);
  return Object.freeze(values);
}

/** The part of a state under `keys`; all of it when they are undefined. */
export function pickValues(values: Values, keys: readonly string[] | undefined): Values {
  if (keys === undefined) return values;
  const picked: Record<string, unknown> = {};
  for (const key of keys) if (Object.hasOwn(values, key)) picked[key] = values[key];
  return Object.freeze(picked);
}

/** A state to return to a caller. The object, and the arrays, Maps and Sets directly in it, are mutable copies. */
export function releaseValues(values: Values): Record<string, unknown> {
  const released = { ...values };
  for (const key of Object.keys(released)) {
    const value = released[key];
    const collection = Array.isArray(value) || value instanceof Map || value instanceof Set;
    if (collection && Object.isFrozen(value)) released[key] = shallowCopy(value) ?? value;
  }
  return released;
}

/** A state as the caller of a graph gets it: the part under `outputKeys`, or a copy of the value of `valueKey`. */
export function outputOf(
  values: Values,
  { outputKeys, valueKey }: { outputKeys: readonly string[] | undefined; valueKey?: string | undefined },
): unknown {
  return valueKey === undefined ? releaseValues(pickValues(values, outputKeys)) : thaw(valueAt(values, valueKey));
}
