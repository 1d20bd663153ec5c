import { testClock } from "pawl/testing";
import { onTestFinished } from "vitest";

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

const START = Date.UTC(2030, 0, 1);

/** The time so many milliseconds after the clock's start, as a thread shows it. */
export const after = (ms: number): string => new Date(START + ms).toISOString();

/** A stopped clock for the running test. */
export function stoppedClock() {
  const clock = testClock({ now: new Date(START) });
  onTestFinished(() => clock.restore());
  return { ...clock, elapsed: () => clock.now() - START };
}

/** A config whose runs return when they would wait. */
export const returning = { configurable: { thread_id: "t" }, onWait: "return" } as const;
