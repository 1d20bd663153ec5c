import type { Sql } from "@pawl/storage";
import type { Wakeups } from "./wakeups.ts";

/** A run's entry in the queue. */
export interface Job {
  runId: string;
  threadId: string;
  /** Counts the runs of its thread. */
  position: number;
  /** Not to start before this time, in milliseconds since the epoch. */
  dueAt: number;
}

/**
 * Executes a run. After "unfinished" or a rejection, the queue must deliver the run again. After "declined" it must
 * too, but to other processes first, and to this one only after a pause.
 */
export type Execute = (runId: string) => Promise<"ended" | "unfinished" | "declined">;

/**
 * Delivers runs to executors: each at least once, and those of one thread in order, one at a time. It redelivers a run
 * whose process has died. Only the executor that holds the thread's lease can continue a run, so a queue needs no
 * fencing.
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
  /** Stops delivering runs, and resolves when all that it delivered have returned. */
  stop(): Promise<void>;
}

/** How the processes of one database share their work. */
export interface Coordination {
  queue: RunQueue;
  wakeups: Wakeups;
  close(): void | Promise<void>;
}
