import type { LogRecord, ResumeRecord, SavedCheckpoint, StopRecord, TaskRecord } from "../../checkpoint/saved.ts";
import { taskIdAt } from "../../checkpoint/step.ts";
import { isApplied, tasksOf } from "../../checkpoint/step-log.ts";

/** The record with which a task finished, failed or paused. */
export type AttemptEnd = Extract<TaskRecord, { kind: "done" | "failed" | "interrupted" }>;

/** Records of a step's log in which each task starts at most once. */
export interface LogPart {
  readonly from: number;
  to: number;
  resumed?: ResumeRecord | undefined;
  stop?: StopRecord | undefined;
  /** The run that wrote the records. Absent for the run that created the step, and in old logs. */
  runId?: string | undefined;
  /** By task index. */
  readonly endings: Map<number, AttemptEnd>;
}

const isEnding = (record: LogRecord): record is AttemptEnd =>
  record.kind === "done" ||
  (record.kind === "failed" && !record.handling) ||
  (record.kind === "interrupted" && !record.cutShort);

/** Splits the records from `from` up to `to` wherever a run took the step up again. There is always one part. */
export function splitLog({ checkpoint, log }: SavedCheckpoint, from: number, to: number): LogPart[] {
  let part: LogPart = { from, to: from, endings: new Map() };
  const parts = [part];
  for (const record of log.slice(from, to)) {
    const earlier = "task" in record ? part.endings.get(record.task) : undefined;
    // After "done" comes only the refusal of the task's writes, which is the failure of the run.
    const restarts = earlier !== undefined && earlier.kind !== "done";
    const runId = "runId" in record ? record.runId : undefined;
    // The run that created a step records its id only when it stops.
    const known = part.runId ?? (part.endings.size > 0 ? checkpoint.runId : runId);
    if (
      restarts ||
      (runId !== undefined && runId !== known) ||
      record.kind === "resumed" ||
      record.kind === "continued"
    ) {
      part = { from: part.to, to: part.to, endings: new Map() };
      parts.push(part);
    }
    part.to++;
    part.runId ??= runId;
    if (record.kind === "stopped") part.stop = record;
    if (record.kind === "resumed") part.resumed = record;
    else if (isEnding(record) && earlier?.kind !== "done") part.endings.set(record.task, record);
  }
  return parts;
}

/** Whether any task was started in a part. */
export const ranIn = ({ log }: SavedCheckpoint, { from, to, stop }: LogPart): boolean =>
  Boolean(stop?.tasks.length) || log.slice(from, to).some((record) => "task" in record);

/** How many task records an edit copied from its parent checkpoint. */
function carriedByEdit({ checkpoint, log }: SavedCheckpoint, parent: SavedCheckpoint): number {
  const kept = new Set(checkpoint.tasks.map(({ id }) => id));
  const moved = tasksOf(parent).map((_, index) => kept.has(taskIdAt(parent.checkpoint, index)));
  const finished = new Set(parent.log.flatMap((record) => (record.kind === "done" ? record.task : [])));
  const { length } = parent.log.filter(
    (record) => "task" in record && moved[record.task] && !(record.kind === "failed" && finished.has(record.task)),
  );
  const firstOther = log.findIndex((record) => !("task" in record));
  return Math.min(length, firstOther < 0 ? log.length : firstOther);
}

/** How many records at the start of a log are copies from another checkpoint. They produce no events. */
export function copiedLength(saved: SavedCheckpoint, parent: SavedCheckpoint | undefined): number {
  const { checkpoint, log } = saved;
  const { source, id, runId } = checkpoint;
  if (source === "loop") return 0;
  if (checkpoint.inherited !== undefined) return checkpoint.inherited;
  if (source === "update" || source === "input") return parent === undefined ? 0 : carriedByEdit(saved, parent);
  const original = parent?.log.findIndex((record) => record.kind === "superseded" && record.by === id) ?? -1;
  if (original >= 0) return original;
  const answer = log.findIndex((record) => record.kind === "resumed" && record.runId === runId);
  if (answer >= 0) return answer;
  // A replay keeps the tasks whose writes are in its state already, and the step's resumes without their answers.
  const isCopy = (record: LogRecord): boolean =>
    isApplied(record) || (record.kind === "resumed" && Object.keys(record.answers).length === 0);
  const firstEnding = log.findIndex((record) => !isCopy(record) && isEnding(record));
  return log.slice(0, firstEnding < 0 ? undefined : firstEnding).findLastIndex(isCopy) + 1;
}
