import { isDeepStrictEqual } from "@pawl/base";
import { END } from "../../constants.ts";
import type { Values } from "../../state/field.ts";
import { freezeValue } from "../../state/freeze.ts";
import type { Write } from "../../state/write.ts";
import type { PlannedTask } from "../../table/graph-table.ts";
import type { Frontier, LogRecord } from "../saved.ts";
import { type Author, Step, succeedStep, type Transition } from "../step.ts";

/** The tasks that a step does not have yet. */
export function newTasks(tasks: readonly PlannedTask[], more: readonly PlannedTask[]): PlannedTask[] {
  const scheduled = new Set([END, ...tasks.filter(({ trigger }) => trigger !== "send").map(({ node }) => node)]);
  return more.filter(({ node, trigger }) => trigger === "send" || (!scheduled.has(node) && scheduled.add(node)));
}

/** Maps the index of each task of `base` that is also in `tasks` to its new index. */
function matchTasks(base: Step, tasks: readonly PlannedTask[]): Map<number, number> {
  const same = new Map(tasks.map((task, index) => [task, index]));
  const waiting = new Map<string, number[]>();
  const moves = new Map<number, number>();
  for (const [index, task] of base.tasks.entries()) {
    const kept = same.get(task);
    if (kept !== undefined) moves.set(index, kept);
    else if (base.log.results[index] === undefined) {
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

function carriedRecords({ log, current }: Step, moves: ReadonlyMap<number, number>): LogRecord[] {
  const carried = log.records.flatMap((record): LogRecord[] => {
    const task = "task" in record ? moves.get(record.task) : undefined;
    if (task === undefined || !("task" in record)) return [];
    // A finished task's writes are in the new state already. Its routes are still to be followed.
    if (record.kind === "done") return [{ ...record, task, applied: true, result: { ...record.result, writes: [] } }];
    return record.kind === "failed" && log.results[record.task] !== undefined ? [] : [{ ...record, task }];
  });
  if (log.imported !== undefined && moves.size > 0) carried.push({ ...log.imported, updated: true });
  return log.halted || !current || moves.size === 0 ? [...carried, { kind: "halted" }] : carried;
}

/** An edit of a step from outside. */
export interface StepChange {
  readonly source: "input" | "update" | "fork";
  readonly values: Values;
  /** The writes that led from the step's values to these. */
  readonly writes: readonly Write[];
  readonly frontier: Frontier;
  readonly writers: readonly string[];
}

/**
 * The step that replaces `base` after an edit. If `base` is the head of its branch, its remaining tasks keep their ids
 * and logs, so their interrupts stay open and their finished work is not repeated.
 */
export function replaceStep(
  base: Step,
  author: Author,
  { source, values, writes, frontier, writers }: StepChange,
): Transition {
  const matches = [...matchTasks(base, frontier.tasks)];
  const moves = new Map(matches.filter(([from]) => base.current || base.log.results[from] !== undefined));
  const tasks: PlannedTask[] = frontier.tasks.map(({ id: _id, format: _format, segment: _segment, ...task }) => task);
  for (const [from, to] of moves) {
    const { format, segment } = base.tasks[from] as PlannedTask;
    tasks[to] = {
      ...(tasks[to] as PlannedTask),
      id: base.taskId(from),
      ...(format && { format }),
      ...(segment && { segment }),
    };
  }
  const step = new Step(base.number + 1, values, { ...frontier, tasks }, writers);
  step.current = true;
  if (author.place.ns !== "") step.written = freezeValue([...(base.written ?? []), ...writes], base.written);
  return succeedStep(base, step, author, source, tasks.length === 0 ? [] : carriedRecords(base, moves));
}
