import { START } from "../constants.ts";
import { applyAcceptedWrites, initialValues } from "../state/apply.ts";
import type { Values } from "../state/field.ts";
import { freezeValue } from "../state/freeze.ts";
import type { Write } from "../state/write.ts";
import type { GraphTable, PlannedTask } from "../table/graph-table.ts";
import { reconcile } from "./reconcile.ts";
import type { SavedCheckpoint } from "./saved.ts";
import { Step } from "./step.ts";
import { isApplied, StepLog } from "./step-log.ts";
import { WRITTEN } from "./storable.ts";

/** The state that a saved step's tasks see: the checkpoint's, with defaults and the updates that resumes brought. */
export function savedValues(
  { checkpoint, log }: SavedCheckpoint,
  graph: Pick<GraphTable, "fields"> | undefined,
): Values {
  const { [WRITTEN]: _, ...saved } = checkpoint.values;
  if (graph === undefined) return saved;
  let values = initialValues(graph.fields, saved);
  for (const record of log) {
    if (record.kind !== "resumed" || record.writes.length === 0) continue;
    ({ values } = applyAcceptedWrites(graph.fields, values, [{ node: START, writes: record.writes }]));
  }
  return values;
}

/** The empty step before a thread's first checkpoint. That checkpoint's `step` will be `number`. */
export const emptyStep = (graph: GraphTable, number = -1): Step =>
  new Step(number, initialValues(graph.fields), { tasks: [] }, []);

const withFrozenArgs = (task: PlannedTask): PlannedTask =>
  task.args === undefined ? task : { ...task, args: freezeValue(task.args) };

/**
 * Restores a saved step for the current graph. Unless it is `current`, its tasks' progress belongs to another branch
 * and is ignored.
 */
export function restoreStep(graph: GraphTable, saved: SavedCheckpoint, current: boolean): Step {
  const { checkpoint, log } = saved;
  const { frontier } = reconcile(saved, graph);
  const tasks = frontier.tasks.map(withFrozenArgs);
  const step = new Step(checkpoint.step + 1, savedValues(saved, graph), { ...frontier, tasks }, checkpoint.writers);
  step.checkpoint = checkpoint;
  step.written = freezeValue(checkpoint.values[WRITTEN] as Write[] | undefined);
  step.current = current;
  step.log = new StepLog(current ? log : log.filter(isApplied));
  return step;
}
