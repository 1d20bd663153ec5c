import { startTimer, type Timer } from "./timers.ts";

/** The source of time for the engine. */
export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
  setTimer(ms: number, callback: () => void): Timer;
  /** Implemented by a test clock, to take over the `setAlarm` function below. */
  setAlarm?(time: number, callback: () => void): () => void;
  /**
   * Tells a test clock about a run, so that it does not advance while the run works. Call the result when the run ends.
   */
  trackRun?(isWaiting: () => boolean): () => void;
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

/** Calls `callback` once `now()` has reached `time`, however far off that is. Returns the function that cancels it. */
export function setAlarm(time: number, callback: () => void): () => void {
  if (current.setAlarm !== undefined) return current.setAlarm(time, callback);
  const arm = (): Timer =>
    setTimer(Math.min(Math.max(0, time - now()), MAX_DELAY_MS), () => {
      if (now() >= time) callback();
      else timer = arm();
    });
  let timer = arm();
  return () => timer.cancel();
}

/** See `Clock.trackRun`. Undefined if the clock moves by itself. */
export const trackRun = (isWaiting: () => boolean): (() => void) | undefined => current.trackRun?.(isWaiting);
