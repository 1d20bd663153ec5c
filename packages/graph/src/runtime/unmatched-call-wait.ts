import { onAbort, setTimer, type Timer } from "@pawl/base";

/** If no call in a scope starts or ends for this long, assume that no parallel branch will make another. */
const QUIET_MS = 2000;

/** The longer limit while a call is running. It is finite, because that call may be waiting for a held one. */
const BUSY_MS = 60_000;

interface Waiter {
  isOver(): boolean;
  wake(): void;
}

/** Holds back a scope's calls that match nothing saved, while parallel branches may still match the saved ones. */
export class UnmatchedCallWait {
  readonly #waiters = new Set<Waiter>();
  #running = 0;
  #timer: Timer | undefined;

  callStarted(): void {
    this.#running++;
    this.noteActivity();
  }

  callEnded(): void {
    this.#running--;
    this.noteActivity();
  }

  noteActivity(): void {
    if (this.#waiters.size === 0) return;
    for (const waiter of this.#waiters) if (waiter.isOver()) waiter.wake();
    this.#arm();
  }

  #arm(): void {
    this.#timer?.cancel();
    if (this.#waiters.size === 0) return;
    this.#timer = setTimer(this.#running > 0 ? BUSY_MS : QUIET_MS, () => {
      for (const waiter of this.#waiters) waiter.wake();
    });
  }

  /** Resolves once `isOver`, once the scope has been quiet, or when `signal` aborts. */
  wait(isOver: () => boolean, signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      let unfollow = (): void => undefined;
      const wake = (): void => {
        this.#waiters.delete(waiter);
        if (this.#waiters.size === 0) this.#timer?.cancel();
        unfollow();
        resolve();
      };
      const waiter = { isOver, wake };
      this.#waiters.add(waiter);
      this.#arm();
      unfollow = onAbort(signal, wake);
    });
  }
}
