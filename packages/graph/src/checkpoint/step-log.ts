import { inspect } from "@pawl/base";
import type { Message } from "../state/message-protocol.ts";
import type { PlannedTask } from "../table/graph-table.ts";
import type { ImportedRecord, LogRecord, SavedCheckpoint, SavedError, TaskResult } from "./saved.ts";
import { TaskLog } from "./task-log.ts";

/** A step's log records, and the task states that they add up to. */
export class StepLog {
  readonly records: LogRecord[] = [];
  /** By task index. */
  readonly results: (TaskResult | undefined)[] = [];
  /** By task index, for the tasks that have anything to remember across attempts and runs. */
  readonly tasks: (TaskLog | undefined)[] = [];
  /** Whether it is known that no task has started. */
  halted = false;
  /** Whether the last run of this step saved a `stopped` record. */
  stopped = false;
  /** Only for a step that was imported from LangGraph.js. */
  imported: ImportedRecord | undefined;
  /** The partial replies of a cancelled step, by task index. If the step continues, the model is called again. */
  partial: Map<number, readonly Message[]> | undefined;

  constructor(records?: readonly LogRecord[]) {
    if (records !== undefined) for (const record of records) this.add(record);
  }

  add(record: LogRecord): void {
    this.records.push(record);
    if (record.kind === "halted") this.halted = true;
    else if (record.kind === "continued" || record.kind === "resumed") this.halted = false;
    if (record.kind === "stopped") this.stopped = true;
    else if (record.kind === "continued" || record.kind === "resumed") this.stopped = false;
    if (record.kind === "resumed") for (const task of this.tasks) task?.noteAnswers(Object.keys(record.answers));
    if (record.kind === "partial") this.partial = (this.partial ?? new Map()).set(record.index, record.messages);
    else if (record.kind === "continued" || record.kind === "resumed") this.partial = undefined;
    if (record.kind === "imported") this.imported = record;
    else if (this.imported !== undefined && record.kind === "resumed" && record.writes.length > 0) {
      this.imported = { ...this.imported, updated: true };
    }
    if (!("task" in record)) return;
    let task = this.tasks[record.task];
    if (record.kind === "done") {
      this.results[record.task] = record.result;
      if (task !== undefined) task.error = undefined;
      return;
    }
    task ??= new TaskLog();
    this.tasks[record.task] = task;
    task.add(record);
  }
}

/** A saved step's tasks, with those that resumes added. */
export function tasksOf({ checkpoint, log }: SavedCheckpoint): readonly PlannedTask[] {
  const added = log.flatMap((record) => (record.kind === "resumed" ? record.tasks : []));
  return added.length === 0 ? checkpoint.tasks : [...checkpoint.tasks, ...added];
}

/** The keys that the context of any run of a saved step had. */
export function contextKeysOf({ checkpoint, log }: SavedCheckpoint): string[] {
  const later = log.flatMap((record) => ("contextKeys" in record && record.contextKeys) || []);
  return [...new Set([...(checkpoint.contextKeys ?? []), ...later])];
}

/** What is kept of an error. */
export function describeError(error: unknown): SavedError {
  if (error instanceof Error) return { name: String(error.name), message: String(error.message) };
  return { name: "Error", message: typeof error === "string" ? error : inspect(error) };
}

/** Whether a record says that a task's writes are part of its checkpoint's state. */
export const isApplied = (record: LogRecord): boolean => record.kind === "done" && record.applied === true;
