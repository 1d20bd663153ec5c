import { inspect } from "node:util";
import { nthTaskId } from "@pawl/base";
import { START } from "../constants.ts";
import { applyWrites, initialValues } from "../state/apply.ts";
import type { Values } from "../state/field.ts";
import type { GraphTable } from "../table/graph-table.ts";
import type {
  Checkpoint,
  Interrupt,
  LogRecord,
  Memo,
  PlannedTask,
  Question,
  SavedCheckpoint,
  TaskResult,
} from "./checkpointer.ts";
import { WRITTEN } from "./storable.ts";

/** What a log says of a task, apart from its result. */
export interface TaskProgress {
  /** The results of its durable units, by slot. */
  readonly memos: Map<string, Memo>;
  /** The answers to its own questions, by slot. */
  readonly answers: Map<string, unknown>;
  /** The slots answered since it last got anything done. */
  untried: string[];
  pause?: Extract<LogRecord, { kind: "paused" }>;
  /** Why it last failed. */
  error?: { name: string; message: string } | undefined;
}

/** Adds a record to what is known of its task. */
export function foldRecord(all: (TaskProgress | undefined)[], record: LogRecord): void {
  if (record.kind === "resumed" || record.kind === "done") return;
  const progress: TaskProgress = all[record.task] ?? { memos: new Map(), answers: new Map(), untried: [] };
  all[record.task] = progress;
  if (record.kind === "failed") {
    progress.error = record.error;
    return;
  }
  progress.error = undefined;
  if (record.kind === "answer") {
    progress.answers.set(record.slot, record.value);
    progress.untried.push(record.slot);
    return;
  }
  progress.untried = [];
  if (record.kind === "memo") progress.memos.set(record.slot, record.memo);
  else {
    progress.pause = record;
    // A question that is asked again has had its answer refused.
    for (const { slot } of record.questions) if (slot !== undefined) progress.answers.delete(slot);
  }
}

/** A saved step with its log read. */
export interface StepProgress {
  readonly tasks: readonly PlannedTask[];
  readonly results: (TaskResult | undefined)[];
  readonly progress: (TaskProgress | undefined)[];
}

/** Reads a checkpoint's log. Runs no user code. */
export function readLog({ checkpoint, log }: SavedCheckpoint): StepProgress {
  let { tasks } = checkpoint;
  const results: (TaskResult | undefined)[] = [];
  const progress: (TaskProgress | undefined)[] = [];
  for (const record of log) {
    if (record.kind === "done") results[record.task] = record.result;
    else if (record.kind === "resumed") tasks = [...tasks, ...record.tasks];
    else foldRecord(progress, record);
  }
  return { tasks, results, progress };
}

/** The state that a saved step's tasks see: the checkpoint's, with defaults and the updates that resumes brought. */
export function savedValues({ checkpoint, log }: SavedCheckpoint, graph: GraphTable | undefined): Values {
  const { [WRITTEN]: _, ...saved } = checkpoint.values;
  if (graph === undefined) return saved;
  let values = initialValues(graph.fields, saved);
  for (const record of log) {
    if (record.kind === "resumed") values = applyWrites(graph.fields, values, [{ node: START, writes: record.writes }]);
  }
  return values;
}

/** The id of one of a saved step's tasks. */
export const taskIdAt = (checkpoint: Checkpoint, index: number): string =>
  checkpoint.tasks[index]?.id ?? nthTaskId(checkpoint.id, index);

/** A question as users see it. */
export const withoutSlot = ({ slot: _, ...interrupt }: Question): Interrupt => interrupt;

/** What is kept of an error. */
export function describeError(error: unknown): { name: string; message: string } {
  if (error instanceof Error) return { name: String(error.name), message: String(error.message) };
  return { name: "Error", message: typeof error === "string" ? error : inspect(error) };
}
