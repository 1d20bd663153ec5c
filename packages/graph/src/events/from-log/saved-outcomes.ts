import type { Checkpointer } from "../../checkpoint/checkpointer.ts";
import { threadReader } from "../../checkpoint/load.ts";
import { waitingOf } from "../../checkpoint/open-waits.ts";
import { inWriteOrder } from "../../checkpoint/plan.ts";
import { savedValues } from "../../checkpoint/restore.ts";
import type { Checkpoint, SavedCheckpoint, SavedError, TaskResult } from "../../checkpoint/saved.ts";
import { StepLog, tasksOf } from "../../checkpoint/step-log.ts";
import { toTree } from "../../checkpoint/step-tree.ts";
import { toInterrupt } from "../../checkpoint/task-log.ts";
import { IMPORT_RUN, START } from "../../constants.ts";
import { Command } from "../../node/command.ts";
import { type Write, writtenValue } from "../../state/write.ts";
import type { PlannedTask } from "../../table/graph-table.ts";
import type { RunEventData } from "../run-event.ts";
import { type AttemptEnd, type LogPart, splitLog } from "./log-parts.ts";
import type { ChildCall } from "./saved-history.ts";
import type { SavedModelCall } from "./saved-model-calls.ts";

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
  readonly ending: AttemptEnd | undefined;
  /** Whether its run was stopped while it was under way. */
  readonly cutOff: boolean;
  /** The units that it saved this time. */
  readonly units: readonly string[];
  readonly modelCalls: readonly SavedModelCall[];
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

/** The input of the run that started this part of the log. */
export function inputOf(saved: SavedCheckpoint, { resumed }: LogPart): unknown {
  if (resumed !== undefined) return new Command({ resume: resumed.answers });
  const writes = inputWritesOf(saved);
  return writes && Object.fromEntries(writes.map((write) => [write.key, writtenValue(write)]));
}

/** The end event's data for stopped work. The log does not keep the original abort reason. */
const stoppedEnd = (): { error: Error; stopped: true } => ({
  error: toError({ name: "AbortError", message: "It was stopped before it ended." }),
  stopped: true,
});

/**
 * Whether a step is paused, judging by its log up to `to`. If it is not, and no record says why it ended, its process
 * died.
 */
function isWaiting(saved: SavedCheckpoint, to: number): boolean {
  const { checkpoint } = saved;
  const log = new StepLog(saved.log.slice(0, to));
  // Format 1 and LangGraph.js left no record of a breakpoint, and an edit is followed by no run.
  if (log.halted || checkpoint.v === undefined || checkpoint.runId === IMPORT_RUN) return true;
  if (isEdit(checkpoint) && to <= (checkpoint.inherited ?? 0)) return true;
  const unfinished = [...tasksOf(saved).keys()].filter((index) => log.results[index] === undefined);
  return unfinished.length > 0 && unfinished.every((index) => log.tasks[index]?.paused);
}

/** Whether `updateState` made a checkpoint. Its copy of a step differs from a run's fork in that tasks keep their ids. */
export const isEdit = ({ source, tasks }: Checkpoint): boolean =>
  source === "update" || (source === "fork" && tasks.some(({ id }) => id !== undefined));

/** The outcome of a run that ended in this part of the log. */
export function endOf(saved: SavedCheckpoint, { from, to, endings, stop }: LogPart): RunEventData["run:end"] {
  const failure = saved.log.slice(from, to).find((record) => record.kind === "failed" && !record.handling);
  if (stop?.how === "cancelled") return { status: "failed", ...stoppedEnd() };
  if (stop?.how === "drained") return { status: "drained" };
  const error = failure?.kind === "failed" ? failure.error : stop?.error;
  if (error !== undefined) return { status: "failed", error: toError(error) };
  if ([...endings.values()].some((ending) => ending.kind === "done" && ending.result.handoff))
    return { status: "handoff" };
  const done = tasksOf(saved).length === 0;
  if (!done && !isWaiting(saved, to)) return { status: "failed", ...stoppedEnd(), untimed: true };
  return { status: done ? "done" : "paused", output: savedValues(saved, undefined) };
}

/** How the last run or edit left a thread. A run that is under way counts as stopped, unless it sleeps or awaits a signal. */
export async function savedOutcome(
  checkpointer: Checkpointer,
  threadId: string,
): Promise<"done" | "paused" | "stopped" | "failed"> {
  const { load } = threadReader(checkpointer, threadId);
  const head = await load("");
  if (head === undefined) return "done";
  const parts = splitLog(head, head.checkpoint.inherited ?? 0, head.log.length);
  const { status, stopped, untimed } = endOf(head, parts.at(-1) as LogPart);
  if (untimed && (await waitingOf(toTree(head), load))?.waits.some(({ kind }) => kind !== "deadline")) return "paused";
  return stopped || status === "drained" ? "stopped" : status === "handoff" ? "done" : status;
}

/** The outcome of one start of a task, or undefined if the log does not say. */
export function runOutcome({
  saved,
  ending,
  cutOff,
  log,
  index,
}: TaskAt): Partial<RunEventData["task:end"]> | undefined {
  if (ending?.kind === "done") return { result: ending.result };
  if (ending?.kind === "failed") return { error: toError(ending.error) };
  if (cutOff) return stoppedEnd();
  const task = log.tasks[index];
  // A task that pauses again in the same way saves no new record. Nor does one that waits because its child was edited.
  const holdsEdit = log.halted && saved.checkpoint.source === "fork" && (task?.units.size ?? 0) > 0;
  return task !== undefined && (task.paused || holdsEdit)
    ? { interrupts: task.listPending().map(toInterrupt) }
    : undefined;
}

/** The child's position when one start of its calling task ended. */
export function limitOf(
  { ns, steps, read }: ChildCall,
  { ending, cutOff, log, index }: TaskAt,
  runId: string,
): ChildCall["read"] {
  const whole = (step: number): ChildCall["read"] => ({ step, length: steps[step]?.log.length ?? 0 });
  if (ending?.kind === "done") return whole(steps.length - 1);
  const task = log.tasks[index];
  const position = ending !== undefined || (task?.paused && !cutOff) ? task?.children.get(ns) : undefined;
  const stood = steps.findIndex(({ checkpoint }) => checkpoint.id === position?.checkpointId);
  const moved = stood !== read?.step || position?.logLength !== read.length;
  if (position !== undefined && stood >= 0 && (task?.paused || moved))
    return { step: stood, length: position.logLength };
  const step = Math.max(
    read?.step ?? -1,
    steps.findLastIndex(({ checkpoint }) => checkpoint.runId === runId),
  );
  const saved = steps[step];
  if (saved === undefined) return undefined;
  // A later run may have gone on in the same step.
  const from = step === read?.step ? read.length : (saved.checkpoint.inherited ?? 0);
  const later = splitLog(saved, from, saved.log.length).find((part) => (part.runId ?? runId) !== runId);
  return later === undefined ? whole(step) : { step, length: later.from };
}

/** The error for a call that had started but had no result when its task ended. */
export const NO_RESULT: SavedError = {
  name: "Error",
  message: "The call failed or was cut off. It saved no result.",
};
