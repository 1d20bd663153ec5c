import { type Awaitable, andThen } from "@pawl/base";
import type { LogRecord } from "../checkpoint/saved.ts";
import { entryOf, type Step } from "../checkpoint/step.ts";
import { isFinished } from "../checkpoint/task-log.ts";
import type { RunEventData } from "../events/run-event.ts";
import type { Values } from "../state/field.ts";
import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";
import type { StreamedReply } from "./streamed-replies.ts";

/** A step that a run is executing. */
export class RunningStep {
  readonly run: Run;
  readonly step: Step;
  /** The `task:end` events to emit once the results are saved. */
  readonly unannounced: RunEventData["task:end"][] = [];
  /** The scopes of the tasks that have started durable units. */
  withUnits: Set<Scope> | undefined;
  /** How many of its tasks are running. */
  active = 0;
  /** The index of the first task that has not been started. */
  launched = 0;
  /** The tasks that have paused or failed in this run, by index. */
  unfinished: Map<number, "paused" | "failed"> | undefined;
  /** The replies that its tasks have begun to stream, which a cancel keeps. */
  streamed: StreamedReply[] | undefined;
  /** Once closed, it takes no more records, as its run has moved on. */
  closed = false;
  /** The state after the only task's writes, if a router has needed it already. */
  preview: Values | undefined;

  constructor(run: Run, step: Step) {
    this.run = run;
    this.step = step;
  }

  /** Stages a record in the checkpoint's log, and applies it to the in-memory log. */
  record(record: LogRecord): void {
    // A unit that finishes after its run was stopped must not run again when the thread is continued.
    if (this.closed && !(this.run.signal.aborted && record.kind === "unit" && isFinished(record))) return;
    this.append(record);
  }

  noteUnfinished(index: number, how: "paused" | "failed"): void {
    this.unfinished = (this.unfinished ?? new Map()).set(index, how);
  }

  /** Like `record`, for the run's own loop, which also writes once the tasks have ended. */
  append(record: LogRecord): void {
    const { run, step } = this;
    if (step.checkpoint !== undefined)
      run.thread?.stage([entryOf(step.checkpoint, record, run.graph, run.parent?.run.graph)]);
    step.log.add(record);
  }

  /** Saves what is staged, as far as `durability` asks, and then tells listeners of the tasks that have ended. */
  saveAndAnnounce(): Awaitable<void> {
    const { thread, events } = this.run;
    if (this.unannounced.length === 0) return thread?.save();
    const ends = this.unannounced.splice(0);
    // Save an interrupt before emitting it, because a listener may answer at once.
    const saved = ends.some(({ interrupts }) => interrupts?.length) ? thread?.flush() : thread?.save();
    return andThen(saved, () => {
      for (const end of ends) events?.endTask(end);
    });
  }
}
