import { setImmediate } from "node:timers/promises";

/** A call that is due later. */
export interface Timer {
  cancel(): void;
  /** Starts the wait again from now. */
  restart(): void;
}

/** The source of time for the engine. */
export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  setTimer(ms: number, callback: () => void): Timer;
}

/** The longest delay that a timer takes; a longer one would fire at once. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

/** The host's own time. */
export const systemClock: Clock = {
  now: () => Date.now(),
  setTimer(ms, callback) {
    const timeout = setTimeout(callback, Math.min(ms, MAX_DELAY_MS));
    return { cancel: () => clearTimeout(timeout), restart: () => void timeout.refresh() };
  },
};

let current = systemClock;

/** Replaces the clock of this process, as a simulation does. */
export function setClock(clock: Clock): void {
  current = clock;
}

/** Milliseconds since the epoch. */
export const now = (): number => current.now();

/** Calls `callback` after `ms`. */
export const setTimer = (ms: number, callback: () => void): Timer => current.setTimer(ms, callback);

/** Lets the host run its timers and read its sockets. */
export const yieldToHost = (): Promise<void> => setImmediate();
