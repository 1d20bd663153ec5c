import type { Awaitable } from "@pawl/base";
import type { LogRecord } from "./saved.ts";

/** The name under which steered messages wait. */
export const STEERING = "__steering__";

/** A signal or a steered message. */
export interface InboxItem {
  /** Unique. Log records name the item by it. */
  readonly key: string;
  readonly name: string;
  /** An id chosen by the sender. A thread accepts only one item for each name and id. */
  readonly id?: string | undefined;
  readonly payload: unknown;
  /** Milliseconds since the epoch. */
  readonly sentAt: number;
}

/**
 * Signals and steered messages that were sent to threads and not yet delivered. Writing needs no lease, and the thread
 * need not exist. An item is removed in the commit of the record that delivers it (see `takenBy`), and restored on a
 * rollback.
 */
export interface Inbox {
  /** False, adding nothing, if the thread has had an item of this name and id. Throws past its limits. */
  add(threadId: string, item: InboxItem): Promise<boolean>;
  /** The items of one name, oldest first. */
  read(threadId: string, name: string): Awaitable<readonly InboxItem[]>;
  /** Removes every trace of an item, so that its id can be sent again. */
  forget(threadId: string, key: string): Promise<void>;
  /** Calls `onChange` soon after any process adds an item to the thread. Returns the function that stops this. */
  watch(threadId: string, onChange: () => void): () => void;
}

/** The keys of the inbox items that a record delivers. */
export const takenBy = (record: LogRecord): readonly string[] | undefined =>
  "taken" in record ? record.taken : undefined;
