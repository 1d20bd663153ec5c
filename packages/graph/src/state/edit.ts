import { type Draft, enableMapSet, enablePatches, Immer, type Patch } from "immer";
import type { Reducer } from "./field.ts";

enablePatches();
enableMapSet();

// Results are frozen by freezeValue, which also records what it has walked.
const immer = new Immer({ autoFreeze: false });

/** A change to part of a key's value. Made by `edit`. */
export class Edit<Value = unknown> {
  /** The code to run on a draft, or the patches that it gave. */
  readonly change: ((draft: Value) => void) | readonly Patch[];
  /** Set on an edit that the node did not return itself. The `updates` mode leaves it out. */
  declare readonly unlisted?: true;

  constructor(change: Edit<Value>["change"], unlisted = false) {
    this.change = change;
    if (unlisted) this.unlisted = true;
  }
}

/** A write that changes part of a value, in mutating style. Parallel edits to different paths merge. */
export function edit<Value>(recipe: (draft: Value) => void): Edit<Value> {
  return new Edit(recipe);
}

/** What an edit changes in `base`. The recipe's return value is ignored, so `(list) => list.push(x)` works. */
export function patchesOf({ change }: Edit, base: unknown): readonly Patch[] {
  if (typeof change !== "function") return change;
  return immer.produceWithPatches(base, (draft) => void change(draft))[1];
}

/** `base` with the patches applied. */
export function applyPatches(base: unknown, patches: readonly Patch[]): unknown {
  return immer.applyPatches(base as object, patches);
}

/** The paths that patches claim. Adding to or removing from an array also claims its length. */
function claimedPaths(base: unknown, patches: readonly Patch[]): string[][] {
  return patches.flatMap(({ op, path }) => {
    const parent = path.slice(0, -1);
    const holder = parent.reduce(
      (value, step) => (value instanceof Map ? value.get(step) : (value as Record<string, unknown>)?.[step]),
      base,
    );
    const resizes = op !== "replace" && (Array.isArray(holder) || holder instanceof Set);
    return (resizes ? [path, [...parent, "length"]] : [path]).map((steps) => steps.map(String));
  });
}

/** A path that two of the edits both change, directly or through a parent. Undefined if they merge. */
export function findConflict(base: unknown, edits: (readonly Patch[])[]): string | undefined {
  const changed = new Set<string>();
  const passedThrough = new Set<string>();
  for (const patches of edits) {
    const claims = claimedPaths(base, patches).map((path) => ({
      path,
      prefixes: path.map((_, index) => JSON.stringify(path.slice(0, index + 1))),
    }));
    for (const { path, prefixes } of claims) {
      if (passedThrough.has(prefixes.at(-1) as string) || prefixes.some((prefix) => changed.has(prefix))) {
        return path.join(".");
      }
    }
    for (const { prefixes } of claims) {
      changed.add(prefixes.at(-1) as string);
      for (const prefix of prefixes) passedThrough.add(prefix);
    }
  }
  return undefined;
}

/** A reducer in mutating style. All writes of a step share one draft, so appending n items takes linear time. */
export function draftReducer<Value, Update = Value>(
  recipe: (draft: Draft<Value>, update: Update) => void,
): (current: Value, update: Update) => Value {
  const reduceAll = (current: unknown, updates: unknown[]): Value =>
    immer.produce(current, (draft) => {
      for (const update of updates) recipe(draft as Draft<Value>, update as Update);
    }) as Value;
  const reducer: Reducer<Value, Update> = (current, update) => reduceAll(current, [update]);
  reducer.reduceAll = reduceAll;
  return reducer;
}
