import { isPlainObject } from "@pawl/base";
import type { Values } from "../state/field.ts";
import { Overwrite } from "../state/overwrite.ts";
import type { GraphTable } from "../table/graph-table.ts";
import type { Load } from "./load.ts";
import type { Step } from "./step.ts";

/** The state on which a step's tasks first started, if it has since been updated from outside. */
export async function stateBeforeUpdate({ checkpoint, log }: Step, load: Load): Promise<Values | undefined> {
  let updated = log.records.some((record) => record.kind === "resumed" && record.writes.length > 0);
  let first = checkpoint;
  while (first !== undefined && first.source !== "loop") {
    updated ||= first.source === "update" || first.source === "input";
    const earlier = first.parentId === undefined ? undefined : await load(first.ns, first.parentId);
    if (earlier === undefined) break;
    first = earlier.checkpoint;
  }
  return updated ? first?.values : undefined;
}

/**
 * A parent's state as input for a child that keeps its own. A sum or list that they share already holds what the child
 * added in earlier calls, so it replaces the child's.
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
