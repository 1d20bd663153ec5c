import {
  type Checkpoint,
  type LogRecord,
  type SavedCheckpoint,
  START,
  StepLog,
  tasksOf,
  type Write,
} from "@pawl/graph";
import { type Background, resumedWrites } from "./describe.ts";
import type { TraceEventData } from "./format.ts";

/** How a task ended. */
export type Ending = Extract<LogRecord, { kind: "done" | "interrupted" | "failed" }>;

/** The part of a checkpoint's log that one run wrote. */
export interface Stretch {
  runId: string;
  resumed?: Extract<LogRecord, { kind: "resumed" }>;
  /** By task index. */
  endings: Map<number, Ending>;
}

/** A log names the runs that resumed it. One that merely continued is known by the checkpoint that it went on to. */
export function stretchesOf({ checkpoint, log }: SavedCheckpoint, successor: Checkpoint | undefined): Stretch[] {
  let last: Stretch = { runId: checkpoint.runId, endings: new Map() };
  const all = [last];
  const begin = (runId: string, resumed?: Stretch["resumed"]): void => {
    last = { runId, resumed, endings: new Map() };
    all.push(last);
  };
  for (const record of log) {
    if (record.kind === "resumed") begin(record.runId, record);
    else if (record.kind === "answered" && last.endings.size > 0) begin(last.runId);
    if (record.kind !== "done" && record.kind !== "interrupted" && record.kind !== "failed") continue;
    if (record.kind === "interrupted" && record.cutShort) continue;
    if (last.endings.has(record.task)) begin(last.runId);
    last.endings.set(record.task, record);
  }
  if (successor !== undefined && last.resumed === undefined) last.runId = successor.runId;
  return all;
}

/** How a run ended, if it got no further than this stretch. */
export function endOf({ checkpoint }: SavedCheckpoint, { endings }: Stretch): TraceEventData["run:end"] {
  const ends = [...endings.values()];
  const failure = ends.find((ending) => ending.kind === "failed");
  if (failure !== undefined) return { status: "failed", error: failure.error };
  if (ends.some((ending) => ending.kind === "done" && ending.result.handoff)) return { status: "handoff" };
  return { status: checkpoint.tasks.length === 0 ? "done" : "paused" };
}

/** The writes of the step after a checkpoint. */
export function resultsOf(saved: SavedCheckpoint): Background["results"] {
  const { results } = new StepLog(saved.log);
  const input = tasksOf(saved).flatMap(({ trigger, args }) =>
    trigger === "input" ? { node: START, writes: args as Write[] } : [],
  );
  return [...input, ...resumedWrites(saved.log), ...results.flatMap((result) => result ?? [])];
}
