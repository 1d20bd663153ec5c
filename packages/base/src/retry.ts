import type { Awaitable } from "./awaitable.ts";
import { sleep } from "./signal.ts";

/** How `withRetries` goes on after an error. */
export interface RetryLoopOptions {
  /** How many milliseconds to wait after attempt number `attempt` threw; undefined to throw the error. */
  delayAfter(error: unknown, attempt: number): number | undefined;
  /** Ends a wait with its reason. Once it has aborted there is no further attempt. */
  signal?: AbortSignal | undefined;
}

let skipsWait: (() => boolean) | undefined;

/** Makes retries skip their delay whenever `test` returns true, as during a replay. */
export function skipRetryWaits(test: (() => boolean) | undefined): void {
  skipsWait = test;
}

/** Calls `work` with the attempt's number, from 1, until it succeeds or `delayAfter` gives up. */
export async function withRetries<T>(work: (attempt: number) => Awaitable<T>, options: RetryLoopOptions): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work(attempt);
    } catch (error) {
      const delayMs = options.signal?.aborted ? undefined : options.delayAfter(error, attempt);
      if (delayMs === undefined) throw error;
      await sleep(skipsWait?.() ? 0 : delayMs, options.signal);
    }
  }
}
