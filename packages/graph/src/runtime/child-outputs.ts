import { isObject, isPlainObject } from "@pawl/base";
import { type ChildState, type GraphState, writesForKey } from "../checkpoint/child-update.ts";
import type { UpdateEntry } from "../state/write.ts";

interface Returned {
  readonly child: ChildState;
  /** The output's keys and values at the time when it was returned. */
  readonly original: Record<string, unknown>;
}

const sizeOf = (value: unknown): unknown =>
  Array.isArray(value) ? value.length : value instanceof Map || value instanceof Set ? value.size : undefined;

/**
 * Tracks what a task's child graphs returned. If the node returns such an output, the parent's reducers must not get
 * their own values back.
 */
export class ChildOutputs {
  /** By the output, and by each object directly in it. */
  readonly #returned = new Map<object, Returned>();
  readonly #outputs = new Set<object>();

  add(output: Record<string, unknown>, child: ChildState): void {
    const returned = { child, original: { ...output } };
    this.#outputs.add(output);
    for (const value of [output, ...Object.values(output)]) if (isObject(value)) this.#returned.set(value, returned);
  }

  /** The entries of an update that is a child's output or is made from one; undefined for any other. */
  resolve(update: unknown, parent: GraphState, onlyWritten: boolean): UpdateEntry[] | undefined {
    if (!isPlainObject(update)) return undefined;
    const isOutput = this.#outputs.has(update);
    const sourceOf = (value: unknown): Returned | undefined =>
      isObject(value) ? this.#returned.get(value) : undefined;
    const source = isOutput ? sourceOf(update) : Object.values(update).map(sourceOf).find(Boolean);
    if (source === undefined) return undefined;
    // An equal number may be a coincidence, so it counts as the child's only in the output itself or a copy of it.
    const isWhole = isOutput || Object.keys(source.original).every((key) => key in update);
    return Object.entries(update).flatMap(([key, value]): UpdateEntry[] => {
      if (!parent.fields.has(key)) return isOutput ? [] : [[key, value]];
      const from = isWhole ? source : sourceOf(value);
      const untouched =
        from !== undefined &&
        Object.hasOwn(from.original, key) &&
        Object.is(from.original[key], value) &&
        sizeOf(value) === sizeOf(from.child.values[key]);
      return untouched
        ? writesForKey(parent, from.child, key, onlyWritten).map((write) => [key, write])
        : [[key, value]];
    });
  }
}
