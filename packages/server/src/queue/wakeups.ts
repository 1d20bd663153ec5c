import { onAbort } from "@pawl/base";
import type { Readers } from "../tables/event-log.ts";

/** What a wake-up is about: a run has new events or has ended; a run is to be cancelled; a thread has a new run; work may be due. */
export type Topic =
  | `progress:${string}`
  | `cancel:${string}`
  | `thread:${string}`
  | "queue"
  | "crons"
  | "webhooks"
  | "sleepers";

/** The topic of a thread's new runs. A topic holds no space. */
export const threadTopic = (threadId: string): Topic => `thread:${encodeURIComponent(threadId)}`;

/**
 * Tells waiters to read the tables again. A wake-up carries no data, and may be spurious. Every subscriber must be
 * woken within about a second of a change, even if its notification was lost.
 */
export interface Wakeups extends Readers {
  /** Called after the change has been committed. */
  notify(topic: Topic): void;
  /** The same, for this process alone. */
  wake(topic: Topic): void;
  /** Returns the function that ends the subscription. */
  subscribe(topic: Topic, wake: () => void): () => void;
  close(): void | Promise<void>;
}

/** How often everyone is woken, to notice what other processes did. */
const POLL_MS = 1000;

/** Wake-ups within one process. */
export class LocalWakeups implements Wakeups {
  readonly #subscribers = new Map<Topic, Set<() => void>>();
  readonly #timer = setInterval(() => this.poll(), POLL_MS).unref();

  notify(topic: Topic): void {
    this.wake(topic);
  }

  protected get topics(): Iterable<Topic> {
    return this.#subscribers.keys();
  }

  protected poll(): void | Promise<void> {
    this.wakeAll();
  }

  wakeAll(): void {
    for (const topic of this.topics) this.wake(topic);
  }

  wake(topic: Topic): void {
    for (const wake of this.#subscribers.get(topic) ?? []) wake();
  }

  subscribe(topic: Topic, wake: () => void): () => void {
    const subscribers = this.#subscribers.get(topic) ?? new Set();
    this.#subscribers.set(topic, subscribers.add(wake));
    return () => {
      if (subscribers.delete(wake) && subscribers.size === 0) this.#subscribers.delete(topic);
    };
  }

  close(): void | Promise<void> {
    clearInterval(this.#timer);
  }
}

/** Yields at once, and then whenever there was a wake-up since the last time, until `signal` aborts. */
export async function* changes(wakeups: Wakeups, topic: Topic, signal: AbortSignal): AsyncGenerator<void> {
  let changed = true;
  let proceed: (() => void) | undefined;
  const unsubscribe = wakeups.subscribe(topic, () => {
    changed = true;
    proceed?.();
  });
  const unfollow = onAbort(signal, () => proceed?.());
  try {
    while (!signal.aborted) {
      if (changed) {
        changed = false;
        yield;
      } else {
        await new Promise<void>((resolve) => {
          proceed = resolve;
        });
      }
    }
  } finally {
    unsubscribe();
    unfollow();
  }
}
