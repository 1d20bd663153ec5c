import { setImmediate, setTimeout } from "node:timers/promises";
import type { Clock, Timer } from "../../packages/base/src/platform/clock.ts";
import type { Random } from "./random.ts";

/** How long, in real time, a run may wait for something that the scheduler does not control. */
const PATIENCE_MS = 250;

type Action = () => unknown;

interface Completion {
  readonly label: string;
  readonly canStall: boolean;
  readonly run: Action;
}

interface Alarm {
  dueAt: number;
  readonly run: Action;
}

/** The result of work that never ended, as its process was killed or it waits for nothing. */
export const UNFINISHED = Symbol("unfinished");

/** Waits until nothing more happens by itself. The engine yields to the host at moments that depend on real time. */
async function quiet(): Promise<void> {
  do await setImmediate();
  while (process.getActiveResourcesInfo().includes("Immediate"));
}

/**
 * Lets one thing happen at a time: first reads and leases in the order of asking, then completions in a seeded order,
 * then timers, which take no real time, and last the work that was stalled.
 */
export class Scheduler implements Clock {
  /** Called before each completion. Returns true if it did something in its place. */
  onStep: (() => boolean) | undefined;
  /** True while the work that completes is too late for its run to wait for it. */
  overdue = false;
  readonly #random: Random;
  readonly #alarms = new Set<Alarm>();
  #inOrder: Action[] = [];
  #completions: Completion[] = [];
  #stalled: Completion[] = [];
  #now = Date.UTC(2030, 0, 1);
  #killed = false;

  constructor(random: Random) {
    this.#random = random;
  }

  now(): number {
    return this.#now;
  }

  /** Lets time pass between runs. */
  skipTo(time: number): void {
    this.#now = Math.max(this.#now, time);
  }

  setTimer(ms: number, run: () => void): Timer {
    const alarm = { dueAt: 0, run };
    const restart = (): void => {
      alarm.dueAt = this.#now + ms;
      this.#alarms.add(alarm);
    };
    restart();
    return { cancel: () => void this.#alarms.delete(alarm), restart };
  }

  /** Does `work` before any completion, with nothing else going on. */
  inOrder<T>(work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => this.#inOrder.push(() => work().then(resolve, reject)));
  }

  /** Does `work` at a seeded moment, with nothing else going on. If it kills the process, the caller never hears. */
  sometime<T>(label: string, work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const run = () => work().then((value) => this.#killed || resolve(value), reject);
      this.#completions.push({ label, canStall: false, run });
    });
  }

  /** Stands for the time that a call to the outside takes. */
  delay(label: string): Promise<void> {
    return new Promise((run) => this.#completions.push({ label, canStall: true, run }));
  }

  /** Makes the calls that are in flight take longer than any timer. */
  stall(): void {
    this.#stalled.push(...this.#completions.filter(({ canStall }) => canStall));
    this.#completions = this.#completions.filter(({ canStall }) => !canStall);
  }

  /** Ends the process: nothing that it waits for will happen. */
  kill(): void {
    this.#killed = true;
    this.#inOrder = [];
    this.#completions = [];
    this.#stalled = [];
    this.#alarms.clear();
  }

  /** Runs `work` to its end, and then whatever it left in flight. */
  async drive<T>(work: Promise<T>): Promise<PromiseSettledResult<T> | typeof UNFINISHED> {
    let result: PromiseSettledResult<T> | undefined;
    Promise.allSettled([work]).then(([settled]) => {
      result = settled;
    });
    this.#killed = false;
    this.overdue = false;
    for (let waitedMs = 0; !this.#killed && waitedMs < PATIENCE_MS; ) {
      await quiet();
      if (result !== undefined) this.overdue = true;
      const action = this.#inOrder.shift() ?? this.#nextCompletion() ?? this.#nextLate(result !== undefined);
      if (action !== undefined) await action();
      else if (result !== undefined) break;
      else waitedMs += await setTimeout(1, 1);
    }
    return result ?? UNFINISHED;
  }

  #nextCompletion(): Action | undefined {
    if (this.#completions.length === 0) return undefined;
    const waiting = this.#completions.sort((a, b) => Number(a.label > b.label) - Number(a.label < b.label));
    if (this.onStep?.()) return () => undefined;
    return waiting.splice(this.#random.int(0, waiting.length - 1), 1)[0]?.run;
  }

  #nextLate(ended: boolean): Action | undefined {
    const [alarm] = ended ? [] : [...this.#alarms].sort((a, b) => a.dueAt - b.dueAt);
    if (alarm !== undefined) {
      this.#alarms.delete(alarm);
      this.#now = Math.max(this.#now, alarm.dueAt);
      return alarm.run;
    }
    this.overdue ||= this.#stalled.length > 0;
    return this.#stalled.shift()?.run;
  }
}
