import { nextTick } from "node:process";
import { setImmediate } from "node:timers/promises";

/** A call that is due later. */
export interface Timer {
  cancel(): void;
  /** Starts the wait again from now. */
  restart(): void;
}

/** Calls `callback` after `ms`, by the host's own time. */
export function startTimer(ms: number, callback: () => void): Timer {
  const timeout = setTimeout(callback, ms);
  return { cancel: () => clearTimeout(timeout), restart: () => void timeout.refresh() };
}

/** Lets the host run its timers and read its sockets. */
export const yieldToHost = (): Promise<void> => setImmediate();

/** Resolves once the promise callbacks that are due, and those that they lead to, have run, and before any timer or socket. */
export const afterMicrotasks = (): Promise<void> => new Promise((resolve) => queueMicrotask(() => nextTick(resolve)));
