// The only file that runs immer, so that a program without `edit` and `draftReducer` can be bundled without it.
import { type Draft, enableMapSet, enablePatches, Immer } from "immer";
import { Edit } from "./edit.ts";
import type { Reducer } from "./field.ts";

function createImmer(): Immer {
  enablePatches();
  enableMapSet();
  // Results are frozen by freezeValue, which also records what it has walked.
  return new Immer({ autoFreeze: false });
}

const immer = /* @__PURE__ */ createImmer();

/** A write that changes part of a value, in mutating style. Parallel edits to different paths merge. */
export function edit<Value>(recipe: (draft: Value) => void): Edit<Value> {
  // The recipe's return value is ignored, so `(list) => list.push(x)` works.
  return new Edit((current) => immer.produceWithPatches(current, (draft) => void recipe(draft as Value))[1]);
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
