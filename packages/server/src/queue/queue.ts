import type { Sql } from "@pawl/storage";
import type { Wakeups } from "./wakeups.ts";

/** A run's place in the queue. */
export interface Job {
  runId: string;
  threadId: string;
  /** Counts the runs of its thread. */
  position: number;
  /** Not to start before this time, in milliseconds since the epoch. */
  dueAt: number;
}

/**
 * Carries a run on. After "unfinished", or a rejection, the run must be handed out again. After "declined" it must be
 * too, but other processes get the first chance, and this one gets it back only after a pause.
 */
export type Execute = (runId: string) => Promise<"ended" | "unfinished" | "declined">;

/**
 * Hands runs to executors: each at least once, and those of a thread in order, one at a time. It hands out again a run
 * whose process has died. Only the executor that holds a run's thread may go on with it, so a queue need not fence them.
 */
export interface RunQueue {
  /** Adds a job within the transaction that records its run. */
  enqueue(transaction: Sql, job: Job): Promise<void>;
  /** Removes the job of a run that ended before it started. */
  withdraw(transaction: Sql, job: Pick<Job, "runId" | "threadId">): Promise<void>;
  /** Called once such a transaction has been committed. */
  committed(): void;
  /** Starts handing runs to this process. */
  work(execute: Execute, concurrency: number): void;
  /** Hands out no more, and resolves when all that it did hand out have come back. */
  stop(): Promise<void>;
}

/** How the processes of one database share their work. */
export interface Coordination {
  queue: RunQueue;
  wakeups: Wakeups;
  close(): void | Promise<void>;
}
