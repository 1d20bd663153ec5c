import type { GraphJson } from "../table/graph-json.ts";
import type { Inbox } from "./inbox.ts";
import type { Checkpoint, LogRecord, SavedCheckpoint } from "./saved.ts";

/** A new checkpoint, which becomes the head of its namespace, or a record to append to a checkpoint's log. */
export type ThreadEntry =
  | { readonly checkpoint: Checkpoint }
  | { readonly ns: string; readonly checkpointId: string; readonly record: LogRecord };

/** The exclusive right to write to a thread. */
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
  /**
   * The graph that is about to run, saved so that the thread can be drawn without its code. It is the same object on
   * every call.
   */
  graph?: GraphJson | undefined;
}

/** Which checkpoints to list. */
export interface ListOptions {
  /** Only those saved before the checkpoint with this id. */
  before?: string | undefined;
  /** The maximum number of checkpoints. */
  limit: number;
}

/** Where threads are saved. `pawl/testing` has a suite that checks an implementation. */
export interface Checkpointer {
  /** Without one, signals and steering are refused. */
  readonly inbox?: Inbox | undefined;
  /**
   * Whether a server serves this graph, and so starts the runs for its steered threads. Only a server's checkpointer
   * has it.
   */
  serves?(graph: object): boolean;
  /**
   * A checkpointer for the results of calls that finish after their run has ended. Only a server's has this, as it is
   * tied to one run.
   */
  readonly afterRun?: Checkpointer | undefined;
  /** Takes the thread, across processes. Runs that wait in one process get it in the order in which they asked. */
  acquire(threadId: string, options: AcquireOptions): Promise<ThreadLease>;
  /** A checkpoint, or without an id the one last saved in the namespace. */
  get(threadId: string, ns: string, checkpointId?: string): Promise<SavedCheckpoint | undefined>;
  /** A page of a namespace's checkpoints, last saved first. */
  list(threadId: string, ns: string, options: ListOptions): Promise<SavedCheckpoint[]>;
}
