import { onAbort } from "@pawl/base";
import { type AcquireOptions, ThreadBusyError } from "@pawl/graph";

/** Lets one caller at a time have each thread, in the order in which they asked. */
export class ThreadQueue {
  /** For each thread that is taken, those who wait for it. */
  readonly #waiting = new Map<string, Set<() => void>>();

  /** Once this has resolved, `leave` must be called once. */
  enter(threadId: string, { onBusy, signal }: AcquireOptions): Promise<void> | undefined {
    signal?.throwIfAborted();
    const waiting = this.#waiting.get(threadId);
    if (waiting === undefined) {
      this.#waiting.set(threadId, new Set());
      return undefined;
    }
    if (onBusy === "reject") throw new ThreadBusyError(threadId);
    return new Promise((resolve, reject) => {
      const admit = (): void => {
        unfollow();
        resolve();
      };
      const unfollow = onAbort(signal, (reason) => {
        waiting.delete(admit);
        reject(reason);
      });
      waiting.add(admit);
    });
  }

  /** Passes the thread to the next in line. */
  leave(threadId: string): void {
    const waiting = this.#waiting.get(threadId);
    const [next] = waiting ?? [];
    if (next === undefined) this.#waiting.delete(threadId);
    else {
      waiting?.delete(next);
      next();
    }
  }
}
