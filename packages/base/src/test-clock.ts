import { GraphValueError } from "./errors.ts";
import { checkOptions } from "./options.ts";
import { setClock, systemClock } from "./platform/clock.ts";
import { yieldToHost } from "./platform/timers.ts";

/** A clock that a test advances by hand. Before it advances, it lets every run proceed until the run ends or waits. */
export interface TestClock {
  /** Milliseconds since the epoch. */
  now(): number;
  /** Advances by a number of milliseconds, or to a time, and wakes each wait that is due on the way. */
  advance(time: number | Date): Promise<void>;
  /** Advances from one due wait to the next until `work` settles, and returns its result. */
  run<Result>(work: Promise<Result>): Promise<Result>;
  /** Puts the real clock back. */
  restore(): void;
}

interface Alarm {
  readonly time: number;
  callback(): void;
}

const realPause = (): Promise<void> => new Promise((resolve) => systemClock.setTimer(1, resolve));

/**
 * Stops the time of this process for `sleep`, `waitFor` and deadlines, at `now` or else at the present. Timeouts, delays
 * between retries and your own timers keep real time.
 */
export function testClock(options: { now?: Date } = {}): TestClock {
  checkOptions(options, ["now"], "testClock()");
  let present = Number(options.now ?? Date.now());
  if (Number.isNaN(present))
    throw new GraphValueError("INVALID_OPTION", "The now of testClock() must be a valid Date.");
  const alarms = new Set<Alarm>();
  const runs = new Set<() => boolean>();
  const member = <Item>(set: Set<Item>, item: Item): (() => void) => {
    set.add(item);
    return () => void set.delete(item);
  };
  setClock({
    now: () => present,
    setTimer: systemClock.setTimer,
    setAlarm: (time, callback) => member(alarms, { time, callback }),
    trackRun: (isWaiting) => member(runs, isWaiting),
  });

  async function settle(): Promise<void> {
    for (let tries = 0; ; tries++) {
      await (tries < 100 ? yieldToHost() : realPause());
      if ([...runs].every((isWaiting) => isWaiting())) return;
    }
  }

  /** Moves to the next alarm, and says whether there was one by `limit`. */
  function ringNext(limit: number): boolean {
    const time = [...alarms].reduce((first, alarm) => Math.min(first, alarm.time), Number.POSITIVE_INFINITY);
    if (alarms.size === 0 || time > limit) return false;
    present = Math.max(present, time);
    for (const alarm of alarms) if (alarm.time <= present && alarms.delete(alarm)) alarm.callback();
    return true;
  }

  return {
    now: () => present,
    async advance(time) {
      const target = time instanceof Date ? time.getTime() : present + time;
      if (!(Number.isFinite(target) && target >= present)) {
        throw new GraphValueError(
          "INVALID_OPTION",
          "advance() takes milliseconds from 0 up, or a Date that is to come.",
        );
      }
      do await settle();
      while (ringNext(target));
      present = Math.max(present, target);
    },
    async run(work) {
      let settled = false;
      const note = (): void => {
        settled = true;
      };
      work.then(note, note);
      while (!settled) {
        await settle();
        if (!settled && !ringNext(Number.POSITIVE_INFINITY)) await realPause();
      }
      return work;
    },
    restore: () => setClock(systemClock),
  };
}
