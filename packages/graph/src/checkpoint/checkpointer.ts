import type { JsonSchema } from "@pawl/base";
import type { GraphJson } from "../drawing/drawable-graph.ts";
import type { Values } from "../state/field.ts";
import type { Write } from "../state/write.ts";

/** A question that a paused run is asking. */
export interface Interrupt<Value = unknown> {
  /** 32 hex digits. `Command({ resume: { [id]: answer } })` answers this question alone. */
  id: string;
  value: Value;
  /** What the answer must look like. */
  response_schema?: JsonSchema;
}

/** One run of a node that a step is to make. */
export interface PlannedTask {
  readonly node: string;
  /** "edge" covers static and conditional edges; "input" is the task of START. */
  readonly trigger: "edge" | "goto" | "join" | "send" | "input";
  /** A Send's input, or the writes of a run's input. */
  readonly args?: unknown;
  /** The join that fired. */
  readonly join?: string;
  /** Set when the task was carried over from an earlier checkpoint. Otherwise its id follows from its place. */
  readonly id?: string;
}

/** Where a graph stands between two steps, apart from its state. */
export interface Frontier {
  /** What runs next: Sends in order, then other tasks by node name. */
  readonly tasks: readonly PlannedTask[];
  /** For each join that is partly met, the sources that have run. */
  readonly arrivals?: Readonly<Record<string, readonly string[]>> | undefined;
  /** Tasks of deferred nodes that are being held back. */
  readonly deferred?: readonly PlannedTask[] | undefined;
}

/** Which call, of which task, a child graph is. */
export interface Caller {
  readonly taskId: string;
  readonly unit: string;
  readonly nth: number;
}

/** A graph between two steps. Never changed once made. Fields that are undefined may be left out when it is read. */
export interface Checkpoint extends Frontier {
  /** "" for the thread's own graph; for a child, `node:taskId` of each task on the way, joined by "|". */
  readonly ns: string;
  readonly id: string;
  /** The checkpoint of the same namespace that this one follows. */
  readonly parentId?: string | undefined;
  /** Milliseconds since the epoch. */
  readonly createdAt: number;
  readonly step: number;
  readonly source: "input" | "loop" | "update" | "fork";
  /** The run that made it. */
  readonly runId: string;
  /** Shares all that did not change with the parent's values. */
  readonly values: Values;
  /** The nodes whose writes produced it. */
  readonly writers: readonly string[];
  /** For a child: the checkpoint at which each graph above it stood, by namespace. */
  readonly parents?: Readonly<Record<string, string>> | undefined;
  readonly caller?: Caller | undefined;
  /** The `metadata` of the run's config. */
  readonly metadata?: Readonly<Record<string, unknown>> | undefined;
}

/** A Command as plain data. Its writes have not been checked against a state. */
export interface PackedCommand {
  readonly writes: readonly Write[];
  readonly goto: readonly PlannedTask[];
  readonly parent: boolean;
}

/** What a finished task gave. */
export interface TaskResult {
  readonly node: string;
  readonly writes: readonly Write[];
  /** What its Commands and routers chose. Static edges are not listed. */
  readonly routes: readonly PlannedTask[];
  /** Its Commands for the parent graph. */
  readonly handoff?: readonly PackedCommand[] | undefined;
}

/** A question in a log. Only the task that asked it, and not those above, has its `slot`. */
export type Question = Interrupt & { readonly slot?: string };

/** Where a child graph stood when its parent's task paused. */
export interface ChildPosition {
  readonly ns: string;
  readonly checkpointId: string;
  readonly logLength: number;
}

/** One thing that happened during the step after a checkpoint. `task` is an index into the checkpoint's tasks. */
export type LogRecord =
  | { readonly kind: "done"; readonly task: number; readonly result: TaskResult; readonly span?: TaskSpan }
  | { readonly kind: "failed"; readonly task: number; readonly error: { name: string; message: string } }
  | { readonly kind: "memo"; readonly task: number; readonly slot: string; readonly memo: Memo }
  | { readonly kind: "answer"; readonly task: number; readonly slot: string; readonly value: unknown }
  | {
      readonly kind: "paused";
      readonly task: number;
      readonly questions: readonly Question[];
      readonly children: readonly ChildPosition[];
    }
  | {
      /** A Command resumed the thread, perhaps with an update and more tasks. */
      readonly kind: "resumed";
      readonly runId: string;
      readonly answers: Readonly<Record<string, unknown>>;
      readonly writes: readonly Write[];
      readonly tasks: readonly PlannedTask[];
    };

/** When a task started, in milliseconds since the epoch, and how many milliseconds it took. */
export type TaskSpan = readonly [startedAt: number, duration: number];

/** The saved result of a durable unit. With `commands`, the value is a list whose marked items are packed Commands. */
export interface Memo {
  readonly value: unknown;
  readonly commands?: "one" | readonly number[];
}

/** A checkpoint with the log of the step after it, oldest record first. */
export interface SavedCheckpoint {
  readonly checkpoint: Checkpoint;
  readonly log: readonly LogRecord[];
}

/** A new checkpoint, which becomes the head of its namespace, or a record to append to a checkpoint's log. */
export type ThreadEntry =
  | { readonly checkpoint: Checkpoint }
  | { readonly ns: string; readonly checkpointId: string; readonly record: LogRecord };

/** The sole right to write to a thread. */
export interface ThreadLease {
  /** Stages all of the entries as they are at this moment, or none: it throws if a value cannot be stored. */
  stage(entries: readonly ThreadEntry[]): void;
  /**
   * Saves all that is staged, atomically, and fails if the lease was lost. Calls do not overlap, but `stage` may be
   * called during one. Nothing is committed after a failure.
   */
  commit(): void | Promise<void>;
  /** Gives the thread up, dropping whatever is still staged. */
  release(): void | Promise<void>;
}

/** How a run asks for a thread. */
export interface AcquireOptions {
  /** Whether to wait for a run that has the thread, or to throw ThreadBusyError. */
  onBusy: "wait" | "reject";
  /** The run that asks, so that what it saves can be rolled back. */
  runId?: string | undefined;
  /** Ends the wait. */
  signal?: AbortSignal | undefined;
  /** Called if the lease is found to be lost, so that the run can stop before its next commit. */
  onLost?: (error: Error) => void;
  /** The graph that is about to run, kept so that the thread can be drawn without its code. The same object each time. */
  graph?: GraphJson | undefined;
}

/** Which checkpoints to list. */
export interface ListOptions {
  /** Only those saved before the checkpoint with this id. */
  before?: string | undefined;
  /** At most so many. */
  limit: number;
}

/** Where threads are saved. `pawl/testing` has a suite that checks an implementation. */
export interface Checkpointer {
  /** Takes the thread, across processes. Runs that wait in one process get it in the order in which they asked. */
  acquire(threadId: string, options: AcquireOptions): Promise<ThreadLease>;
  /** A checkpoint, or without an id the one last saved in the namespace. */
  get(threadId: string, ns: string, checkpointId?: string): Promise<SavedCheckpoint | undefined>;
  /** A page of a namespace's checkpoints, last saved first. */
  list(threadId: string, ns: string, options: ListOptions): Promise<SavedCheckpoint[]>;
}
