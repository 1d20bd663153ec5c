import { checkOptions } from "@pawl/base";
import type { AcquireOptions, Checkpointer, GraphJson, ListOptions, SavedCheckpoint, ThreadLease } from "@pawl/graph";
import type { StoredClass } from "@pawl/storage";
import { InvalidSaverArgumentError } from "./errors.ts";
import type { Retention } from "./retention.ts";

/** Options of every saver. */
export interface SaverOptions {
  /** Classes of your own whose instances may be saved. */
  classes?: readonly StoredClass[];
}

/** A thread that has something saved. */
export interface ThreadInfo {
  threadId: string;
  createdAt: Date;
  /** When a run last saved to it. */
  updatedAt: Date;
}

/** Which threads to list. */
export interface ListThreadsOptions {
  /** Defaults to 100. */
  limit?: number;
  /** The last thread of the page before. */
  before?: Pick<ThreadInfo, "threadId" | "updatedAt"> | undefined;
}

/** Which checkpoints to remove. With both limits, a checkpoint goes only if it is past both. */
export interface PruneOptions {
  /** Defaults to every thread. */
  threadId?: string;
  /** How many of a thread's latest checkpoints stay. */
  keepLast?: number;
  /** Checkpoints made before this time go. */
  olderThan?: Date;
}

const MAX_THREAD_ID_LENGTH = 256;

function check(holds: boolean, message: string): void {
  if (!holds) throw new InvalidSaverArgumentError(message);
}

/** Refuses an option that a saver would otherwise ignore. */
export function checkSaverOptions(options: object, known: readonly string[], owner: string): void {
  checkOptions(options, known, owner, (message) => new InvalidSaverArgumentError(message));
}

function checked(threadId: string): string {
  const valid = typeof threadId === "string" && threadId.length > 0 && threadId.length <= MAX_THREAD_ID_LENGTH;
  check(valid, `A thread id must be text of 1 to ${MAX_THREAD_ID_LENGTH} characters.`);
  return threadId;
}

const isCount = (count: number): boolean => Number.isSafeInteger(count) && count >= 1;

const isTime = (time: unknown): boolean => time instanceof Date && !Number.isNaN(time.getTime());

/** A thread that has been taken in order to change what it holds. */
export interface ThreadEditor {
  readonly empty: boolean;
  delete(): void | Promise<void>;
  /** Gives the number of checkpoints that were removed. */
  prune(retention: Retention): number | Promise<number>;
  /** Copies a thread that has been taken too into this one, which is empty. */
  copyFrom(threadId: string): void | Promise<void>;
  rollback(runId: string): boolean | Promise<boolean>;
}

/** A checkpointer whose threads can be listed, copied and removed. A method that changes a thread waits for its run. */
export abstract class Saver implements Checkpointer {
  abstract acquire(threadId: string, options: AcquireOptions): Promise<ThreadLease>;
  abstract get(threadId: string, ns: string, checkpointId?: string): Promise<SavedCheckpoint | undefined>;
  abstract list(threadId: string, ns: string, options: ListOptions): Promise<SavedCheckpoint[]>;

  /** The drawing of the graph that last saved to a thread. */
  abstract getThreadGraph(threadId: string): Promise<GraphJson | undefined>;

  protected abstract readThreads(limit: number, before: ListThreadsOptions["before"]): Promise<ThreadInfo[]>;
  protected abstract edit<T>(threadId: string, work: (thread: ThreadEditor) => T | Promise<T>): Promise<T>;

  /** A page of threads, the last saved first. */
  async listThreads(options: ListThreadsOptions = {}): Promise<ThreadInfo[]> {
    checkSaverOptions(options, ["limit", "before"], "listThreads");
    const { limit = 100, before } = options;
    check(isCount(limit), "limit must be a whole number, 1 or more.");
    const isThread = before === undefined || (typeof before?.threadId === "string" && isTime(before.updatedAt));
    check(isThread, "before must be a thread that listThreads gave.");
    return this.readThreads(limit, before);
  }

  /** Removes a thread and all that it holds. */
  async deleteThread(threadId: string): Promise<void> {
    await this.edit(checked(threadId), (thread) => thread.delete());
  }

  /** Removes old checkpoints, never a thread's latest, and gives their number. */
  async prune(options: PruneOptions = {}): Promise<number> {
    checkSaverOptions(options, ["threadId", "keepLast", "olderThan"], "prune");
    const { threadId, keepLast, olderThan } = options;
    // An id that is misspelt or missing must not widen the call to every thread.
    check(
      threadId !== undefined || !("threadId" in options),
      "threadId is undefined. To prune every thread, leave it out.",
    );
    check(keepLast !== undefined || olderThan !== undefined, "prune needs keepLast, olderThan or both.");
    check(keepLast === undefined || isCount(keepLast), "keepLast must be a whole number, 1 or more.");
    check(olderThan === undefined || isTime(olderThan), "olderThan must be a valid Date.");
    const retention = { count: keepLast ?? 1, since: olderThan?.getTime() ?? Number.POSITIVE_INFINITY };
    // All ids are read first, since a thread that is saved to meanwhile would move to a page that has been passed.
    const ids =
      threadId === undefined
        ? (await this.readThreads(Number.MAX_SAFE_INTEGER, undefined)).map((thread) => thread.threadId)
        : [checked(threadId)];
    let removed = 0;
    for (const id of ids) removed += await this.edit(id, (thread) => thread.prune(retention));
    return removed;
  }

  /** Copies a thread, with its history and open interrupts, to an id that is not in use. */
  async copyThread(from: string, to: string): Promise<void> {
    check(checked(from) !== checked(to), "A thread cannot be copied onto itself.");
    const copy = (source: ThreadEditor, target: ThreadEditor): void | Promise<void> => {
      check(!source.empty, `There is no thread ${JSON.stringify(from)} to copy.`);
      check(target.empty, `Thread ${JSON.stringify(to)} exists already. Delete it, or copy to another id.`);
      return target.copyFrom(from);
    };
    // Threads are always taken in the same order, so that two copies cannot wait for each other.
    if (from < to) await this.edit(from, (source) => this.edit(to, (target) => copy(source, target)));
    else await this.edit(to, (target) => this.edit(from, (source) => copy(source, target)));
  }

  /** Removes all that a run saved, if it is the last that saved to the thread and no prune has followed. Says whether it did. */
  async rollback(threadId: string, runId: string): Promise<boolean> {
    check(typeof runId === "string", "A run id must be text.");
    return this.edit(checked(threadId), (thread) => thread.rollback(runId));
  }
}
