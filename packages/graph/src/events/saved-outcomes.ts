import { inWriteOrder } from "../checkpoint/plan.ts";
import { savedValues } from "../checkpoint/restore.ts";
import type { SavedCheckpoint, SavedError, TaskResult } from "../checkpoint/saved.ts";
import { StepLog, tasksOf } from "../checkpoint/step-log.ts";
import { type TaskLog, toInterrupt } from "../checkpoint/task-log.ts";
import { START } from "../constants.ts";
import { Command } from "../node/command.ts";
import { type Write, writtenValue } from "../state/write.ts";
import type { PlannedTask } from "../table/graph-table.ts";
import type { Ending, LogPart } from "./log-parts.ts";
import type { RunEventData } from "./run-event.ts";
import type { ChildCall } from "./saved-history.ts";

/** A saved step, with its log folded up to the end of `part`. */
export interface StepAt {
  readonly saved: SavedCheckpoint;
  readonly tasks: readonly PlannedTask[];
  readonly log: StepLog;
  readonly part: LogPart;
}

/** One start of a task. */
export interface TaskAt extends StepAt {
  readonly index: number;
  readonly ending: Ending | undefined;
  /** The units that it saved this time. */
  readonly units: readonly string[];
}

/** An error with the name and message that were saved. */
export const toError = ({ name, message }: SavedError): Error => Object.assign(new Error(message), { name });

const inputWritesOf = ({ checkpoint }: SavedCheckpoint): Write[] | undefined =>
  checkpoint.tasks.find(({ trigger }) => trigger === "input")?.args as Write[] | undefined;

/** The results of a finished step. */
export function resultsOf(saved: SavedCheckpoint): TaskResult[] {
  const writes = inputWritesOf(saved);
  return writes === undefined
    ? inWriteOrder(tasksOf(saved), new StepLog(saved.log).results)
    : [{ node: START, writes, routes: [] }];
}

/** What a run that began with a part was given. */
export function inputOf(saved: SavedCheckpoint, { resumed }: LogPart): unknown {
  if (resumed !== undefined) return new Command({ resume: resumed.answers });
  const writes = inputWritesOf(saved);
  return writes && Object.fromEntries(writes.map((write) => [write.key, writtenValue(write)]));
}

/** How a run ended, if it got no further than this part. */
export function endOf(saved: SavedCheckpoint, { from, to, endings }: LogPart): RunEventData["run:end"] {
  const failure = saved.log.slice(from, to).find((record) => record.kind === "failed");
  if (failure !== undefined) return { status: "failed", error: toError(failure.error) };
  if ([...endings.values()].some((ending) => ending.kind === "done" && ending.result.handoff))
    return { status: "handoff" };
  return { status: tasksOf(saved).length === 0 ? "done" : "paused", output: savedValues(saved, undefined) };
}

/** How a start of a task ended; undefined if the log does not say. */
export function outcomeOf(
  ending: Ending | undefined,
  log: TaskLog | undefined,
): Partial<RunEventData["task:end"]> | undefined {
  if (ending?.kind === "done") return { result: ending.result };
  if (ending?.kind === "failed") return { error: toError(ending.error) };
  // A task that stops just as it did before saves no record.
  return log?.paused ? { interrupts: log.listPending().map(toInterrupt) } : undefined;
}

/** How far a child had come when a start of its task ended. */
export function limitOf(
  { ns, steps, read }: ChildCall,
  { ending, log, index }: TaskAt,
  runId: string,
): ChildCall["read"] {
  const whole = (step: number): ChildCall["read"] => ({ step, length: steps[step]?.log.length ?? 0 });
  if (ending?.kind === "done") return whole(steps.length - 1);
  const task = log.tasks[index];
  const position = ending !== undefined || task?.paused ? task?.children.get(ns) : undefined;
  const stood = steps.findIndex(({ checkpoint }) => checkpoint.id === position?.checkpointId);
  const moved = stood !== read?.step || position?.logLength !== read.length;
  if (position !== undefined && stood >= 0 && (task?.paused || moved))
    return { step: stood, length: position.logLength };
  const step = Math.max(
    read?.step ?? -1,
    steps.findLastIndex(({ checkpoint }) => checkpoint.runId === runId),
  );
  return step < 0 ? undefined : whole(step);
}

/** For a call that had started, in a task that ended without it. */
export const NO_RESULT: SavedError = {
  name: "AbortError",
  message: "The call failed or was cut off. It saved no result.",
};
