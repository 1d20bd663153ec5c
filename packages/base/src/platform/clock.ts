import { startTimer, type Timer } from "./timers.ts";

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
  setTimer: (ms, callback) => startTimer(Math.min(ms, MAX_DELAY_MS), callback),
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
