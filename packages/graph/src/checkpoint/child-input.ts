import { isPlainObject } from "@pawl/base";
import type { Values } from "../state/field.ts";
import { Overwrite } from "../state/overwrite.ts";
import type { GraphTable } from "../table/graph-table.ts";
import type { Load } from "./load.ts";
import type { SavedCheckpoint } from "./saved.ts";
import type { Step } from "./step.ts";

/** The state on which a step's tasks first started, if it has since been updated from outside, or migrated. */
export async function stateBeforeUpdate({ checkpoint, log }: Step, load: Load): Promise<Values | undefined> {
  if (checkpoint === undefined) return undefined;
  let updated = log.records.some((record) => record.kind === "resumed" && record.writes.length > 0);
  const migrated = log.records.some(({ kind }) => kind === "migrated");
  let first: SavedCheckpoint = (migrated && (await load(checkpoint.ns, checkpoint.id))) || { checkpoint, log: [] };
  while (first.checkpoint.source !== "loop") {
    const { source, ns, parentId } = first.checkpoint;
    updated ||= source === "update" || source === "input";
    const earlier = parentId === undefined ? undefined : await load(ns, parentId);
    if (earlier === undefined) break;
    first = earlier;
  }
  updated ||= first.checkpoint.version !== checkpoint.version;
  return first.originalValues ?? (updated ? first.checkpoint.values : undefined);
}

/**
 * The parent's state as input for a child with `checkpointer: true`. A shared sum or list already includes what the
 * child added in earlier calls, so it replaces the child's value instead of being reduced into it.
 */
export function inputForStateful(state: unknown, parent: GraphTable, child: GraphTable): unknown {
  const accumulates = ({ fields }: GraphTable, key: string): boolean => {
    const reducer = fields.get(key)?.reducer;
    return reducer !== undefined && reducer.diff === undefined;
  };
  const isShared = (key: string): boolean =>
    accumulates(parent, key) && accumulates(child, key) && (child.outputKeys?.includes(key) ?? true);
  if (!isPlainObject(state)) return state;
  return Object.fromEntries(
    Object.entries(state).map(([key, value]) => [
      key,
      isShared(key) && value !== undefined ? new Overwrite(value) : value,
    ]),
  );
}
