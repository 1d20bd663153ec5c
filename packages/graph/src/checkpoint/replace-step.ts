import { isDeepStrictEqual } from "node:util";
import { END } from "../constants.ts";
import { applyWrites, type NodeWrites } from "../state/apply.ts";
import type { Values } from "../state/field.ts";
import type { Checkpoint, Frontier, LogRecord, PlannedTask } from "./checkpointer.ts";
import { inWriteOrder } from "./plan.ts";
import { Step } from "./step.ts";

/** A step's state with the writes of the tasks that have finished, which is what `getState` shows. */
export function visibleValues({ run, values, tasks, results }: Step): Values {
  return applyWrites(run.graph.fields, values, inWriteOrder(tasks, results));
}

/** `visibleValues`, and then an update from outside. */
export function amendedValues(base: Step, update: NodeWrites): Values {
  return applyWrites(base.run.graph.fields, visibleValues(base), [update]);
}

/** The tasks that a step does not have yet. */
export function newTasks(tasks: readonly PlannedTask[], more: readonly PlannedTask[]): PlannedTask[] {
  const scheduled = new Set([END, ...tasks.filter(({ trigger }) => trigger !== "send").map(({ node }) => node)]);
  return more.filter(({ node, trigger }) => trigger === "send" || (!scheduled.has(node) && scheduled.add(node)));
}

/** For each task of `base` that is among `tasks` again, its new index. */
function matchTasks(base: Step, tasks: readonly PlannedTask[]): Map<number, number> {
  const same = new Map(tasks.map((task, index) => [task, index]));
  const waiting = new Map<string, number[]>();
  const moves = new Map<number, number>();
  for (const [index, task] of base.tasks.entries()) {
    const kept = same.get(task);
    if (kept !== undefined) moves.set(index, kept);
    else if (base.results[index] === undefined) {
      if (!waiting.has(task.node)) waiting.set(task.node, []);
      waiting.get(task.node)?.push(index);
    }
  }
  const taken = new Set(moves.values());
  for (const [index, { node, args }] of tasks.entries()) {
    const candidates = taken.has(index) ? [] : (waiting.get(node) ?? []);
    const place = candidates.findIndex((old) => isDeepStrictEqual(base.tasks[old]?.args, args));
    if (place >= 0) moves.set(candidates.splice(place, 1)[0] as number, index);
  }
  return moves;
}

/**
 * Stages a step that replaces `base` after an edit from outside. If `base` is where the thread stands, the tasks that are
 * still to run keep their ids and logs: their questions stay open, and what they have finished is not done again.
 */
export function replaceStep(
  base: Step,
  change: { source: Checkpoint["source"]; values: Values; frontier: Frontier; writers: readonly string[] },
): Step {
  const { run } = base;
  const tasks = [...change.frontier.tasks];
  const moves = base.restored ? matchTasks(base, tasks) : new Map<number, number>();
  for (const [index, { id: _, ...task }] of tasks.entries()) tasks[index] = task;
  for (const [from, to] of moves) tasks[to] = { ...(tasks[to] as PlannedTask), id: base.taskId(from) };
  const carried = base.log.flatMap((record): LogRecord[] => {
    const task = record.kind === "resumed" ? undefined : moves.get(record.task);
    if (task === undefined || record.kind === "resumed") return [];
    // A finished task's writes are in the new state already. Its routes are still to be followed.
    return [
      record.kind === "done" ? { ...record, task, result: { ...record.result, writes: [] } } : { ...record, task },
    ];
  });
  const step = new Step(run, base.number + 1, change.values, { ...change.frontier, tasks }, change.writers);
  step.restored = base.restored;
  step.stage(change.source, base.checkpoint?.id, carried);
  return step;
}
