import { afterMicrotasks, now, onAbort, setAlarm, yieldToHost } from "@pawl/base";
import type { InboxItem } from "../checkpoint/inbox.ts";
import { GraphDrained, GraphInterrupt } from "../node/bubble-up.ts";
import { isBlocked, scopesAbove } from "./blocked-on-waits.ts";
import { pairSignals } from "./deliver-signals.ts";
import { ambiguousWait, OpenWait } from "./open-wait.ts";
import type { Interest } from "./race-tracking.ts";
import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";
import type { Thread } from "./thread.ts";
import type { WaitSpec } from "./wait-unit.ts";

/** The lists that have open waits. */
const inUse = new Set<WaitList>();

/**
 * The open waits of a run and of its children on the same thread. They wait in memory while other work is running, and
 * pause the run only when none is. All decisions are made in `review`, one at a time, after all ready code has run.
 * Waits end in time order, so a race between them has the same winner after any restart.
 */
export class WaitList {
  readonly #owner: Run;
  readonly #open = new Set<OpenWait>();
  /** The waits that the next review starts, and those whose time has come. */
  readonly #fresh = new Set<OpenWait>();
  readonly #due = new Set<OpenWait>();
  readonly #losers = new Set<OpenWait>();
  readonly #bySignal = new Map<string, Set<OpenWait>>();
  /** The signals for which the next review reads the inbox. */
  readonly #unread = new Set<string>();
  #unwatchInbox: (() => void) | undefined;
  #unwatchDrain: (() => void) | undefined;
  #hasEndings = false;
  #reviewing = false;
  #stale = false;

  constructor(owner: Run) {
    this.#owner = owner;
  }

  /**
   * Whether a run is blocked until a time or a signal comes, either itself or through the thread that it is queued for.
   */
  static holdsUp(run: Run): boolean {
    const lists = [...inUse];
    const within = lists.filter((list) => outermost(list.#owner) === run);
    if (within.length === 0)
      return run.step === undefined && lists.some((list) => list.#owner.thread?.id === (run.threadId ?? ""));
    const waits = within.flatMap((list) => [...list.#open]);
    return !within.some((list) => list.#reviewing) && isBlocked(waits, run);
  }

  /** Gives the payload of the signal, or undefined at the time. Rejects with a GraphInterrupt if the run pauses first. */
  add(scope: Scope, spec: WaitSpec, interest?: Interest): Promise<unknown> {
    const { signal, key } = spec;
    const rivals = signal === undefined || key !== undefined ? undefined : this.#bySignal.get(signal);
    for (const rival of scope.hasUnitsUnderWay ? (rivals ?? []) : []) {
      if (rival.scope === scope && rival.spec.key === undefined && !rival.hasLost)
        throw ambiguousWait(signal as string);
    }
    const wait = new OpenWait(scope, spec);
    const ended = new Promise((resolve, reject) => Object.assign(wait, { resolve, reject }));
    wait.interest = interest;
    if (interest !== undefined) interest.onChange = () => this.#noteInterest(wait);
    this.#admit(wait);
    return ended;
  }

  #noteInterest(wait: OpenWait): void {
    if (wait.hasLost) {
      this.#losers.add(wait);
      this.review();
    } else if (wait.isSetAside) {
      wait.isSetAside = false;
      this.#admit(wait);
    }
  }

  /** Code that races its wait again at once has done so by the time of the review. */
  #setLosersAside(): void {
    for (const wait of this.#losers) {
      if (!wait.hasLost || !this.#remove(wait)) continue;
      wait.isSetAside = true;
      wait.scope.attempt.pause.waits.delete(wait.saved.id);
    }
    this.#losers.clear();
  }

  #admit(wait: OpenWait): void {
    const { scope } = wait;
    if (this.#open.size === 0) {
      inUse.add(this);
      this.#unwatchDrain = onAbort(this.#owner.config.control?.signal, () => this.review());
    }
    this.#open.add(wait);
    this.#fresh.add(wait);
    scope.unitStarted();
    wait.cleanups.push(onAbort(scope.signal, (reason) => this.#fail(wait, reason)));
    this.review();
  }

  /** Notes that the code of some scope has ended. */
  noteEnding(): void {
    this.#hasEndings = true;
    this.review();
  }

  /** Asks for a review. */
  review(): void {
    if (this.#open.size === 0) return;
    this.#stale = true;
    if (!this.#reviewing) void this.#keepReviewing();
  }

  async #keepReviewing(): Promise<void> {
    this.#reviewing = true;
    try {
      while (this.#stale) {
        await yieldToHost();
        this.#stale = false;
        await this.#reviewOnce();
      }
    } catch (error) {
      for (const wait of this.#open) this.#fail(wait, error);
    } finally {
      this.#reviewing = false;
    }
  }

  async #reviewOnce(): Promise<void> {
    const { thread } = this.#owner;
    for (const wait of this.#fresh) this.#begin(wait);
    for (const wait of this.#hasEndings ? this.#open : this.#fresh) this.#dropIfLeftBehind(wait);
    this.#fresh.clear();
    this.#setLosersAside();
    this.#hasEndings = false;
    if ((await this.#endReady()) || this.#stale) return;
    const pause = this.#reasonToPause();
    if (pause !== undefined && isBlocked(this.#open, this.#owner)) {
      await this.#pauseAll(pause);
    } else {
      if (this.#bySignal.size > 0) this.#watchInbox(thread as Thread);
      // Whatever the durability, a process that dies while it waits must not lose the time.
      await thread?.flush();
    }
  }

  /**
   * Pauses every wait. Code that catches the pause must not continue as if its wait had ended, but code that abandoned
   * a wait in a race must continue. The first kind reacts to the rejection at once, so a scope that may be of the
   * second kind is held back only for a few microtasks.
   */
  async #pauseAll(error: Error): Promise<void> {
    const waits = [...this.#open];
    const certain = new Set(waits.filter((wait) => !wait.mayHaveLost).map(({ scope }) => scope));
    for (const wait of waits) {
      wait.scope.pausing = error;
      this.#fail(wait, error);
    }
    await afterMicrotasks();
    for (const { scope } of waits) if (!certain.has(scope)) scope.pausing = undefined;
  }

  #begin(wait: OpenWait): void {
    wait.begin();
    const { until, signal } = wait.wait;
    if (signal !== undefined && !wait.hasEnded) {
      this.#bySignal.set(signal, (this.#bySignal.get(signal) ?? new Set()).add(wait));
      this.#unread.add(signal);
    }
    const comeDue = (): void => {
      this.#due.add(wait);
      this.review();
    };
    if (wait.hasEnded || (until !== undefined && until <= now())) this.#due.add(wait);
    else if (until !== undefined) wait.cleanups.push(setAlarm(until, comeDue));
  }

  /** The inbox is read once more, for what was sent between the last read and the start of the watch. */
  #watchInbox({ id, checkpointer }: Thread): void {
    if (this.#unwatchInbox !== undefined) return;
    const readAgain = (): void => {
      for (const name of this.#bySignal.keys()) this.#unread.add(name);
      this.review();
    };
    this.#unwatchInbox = checkpointer.inbox?.watch(id, readAgain);
    readAgain();
  }

  /**
   * Drops a wait that lost a race, once the code that started it has ended. If that code threw, nested waits are
   * dropped too.
   */
  #dropIfLeftBehind(wait: OpenWait): void {
    const { scope, saved } = wait;
    if (scope.ending === "returned") scope.attempt.pause.waits.delete(saved.id);
    const isLeft = scope.ending !== undefined || [...scopesAbove(scope, this.#owner)].some(hasThrown);
    if (isLeft) this.#fail(wait, new GraphInterrupt());
  }

  /** Ends the waits that can end, and says whether there were any. */
  async #endReady(): Promise<boolean> {
    const { thread } = this.#owner;
    const ready = new Map<OpenWait, InboxItem | undefined>();
    for (const wait of this.#due) {
      ready.set(wait, undefined);
      // A signal that was sent in time counts, however late it is read.
      if (wait.wait.signal !== undefined && !wait.hasEnded) this.#unread.add(wait.wait.signal);
    }
    const names = [...this.#unread];
    this.#unread.clear();
    for (const name of names) {
      const waits = this.#bySignal.get(name);
      for (const [wait, item] of waits ? await pairSignals(thread as Thread, name, waits) : []) ready.set(wait, item);
    }
    const timeOf = ({ wait }: OpenWait, item?: InboxItem): number => wait.endedAt ?? item?.sentAt ?? wait.until ?? 0;
    /** The first wait of each scope, then the second of each, and so on. */
    const rounds: OpenWait[][] = [];
    const counts = new Map<Scope, number>();
    const postponed = new Set<Scope>();
    for (const [wait, item] of [...ready].sort((a, b) => timeOf(...a) - timeOf(...b))) {
      const { scope } = wait;
      const round = counts.get(scope) ?? 0;
      if (!this.#open.has(wait)) continue;
      if (item !== undefined && wait.hasLost) {
        this.#unread.add(item.name);
        continue;
      }
      // An earlier wait may have won a race against this one, and the losing wait must not consume a signal.
      if (item !== undefined && round > 0) {
        postponed.add(scope);
        this.#unread.add(item.name);
      }
      if (postponed.has(scope)) continue;
      if (!wait.hasEnded) wait.end(item);
      counts.set(scope, round + 1);
      rounds[round] ??= [];
      rounds[round].push(wait);
    }
    if (rounds.length === 0) return false;
    await thread?.save();
    await this.#resolveInTurn(rounds);
    return true;
  }

  /**
   * Resolves waits one at a time, so that the code each one wakes runs before the next. A wait that this code starts
   * may come first.
   */
  async #resolveInTurn(rounds: readonly OpenWait[][]): Promise<void> {
    for (const [nth, round] of rounds.entries()) {
      if (nth > 0) await yieldToHost();
      if (nth > 0 && this.#fresh.size > 0) return;
      for (const wait of round) if (this.#remove(wait)) wait.resolve(wait.saved.result?.value);
    }
  }

  /** The error with which waits pause their tasks. Undefined if they are to go on waiting in place. */
  #reasonToPause(): Error | undefined {
    const { thread, config } = this.#owner;
    const isInterrupted = thread !== undefined && thread.interruptedAt === thread.rootStep;
    if (isInterrupted || (thread !== undefined && config.onWait === "return")) return new GraphInterrupt();
    const drainReason = config.control?.drainReason;
    return drainReason === undefined ? undefined : new GraphDrained(drainReason);
  }

  #fail(wait: OpenWait, error: unknown): void {
    if (this.#remove(wait)) wait.reject(error);
  }

  #remove(wait: OpenWait): boolean {
    if (!this.#open.delete(wait)) return false;
    for (const cleanup of wait.cleanups.splice(0)) cleanup();
    this.#fresh.delete(wait);
    this.#due.delete(wait);
    const { signal = "" } = wait.spec;
    const others = this.#bySignal.get(signal);
    if (others?.delete(wait) && others.size === 0) this.#bySignal.delete(signal);
    // A signal that was paired with this wait but not delivered goes to the next wait.
    else if (others !== undefined) this.#unread.add(signal);
    if (this.#bySignal.size === 0) {
      this.#unwatchInbox?.();
      this.#unwatchInbox = undefined;
    }
    if (this.#open.size === 0) {
      inUse.delete(this);
      this.#unwatchDrain?.();
    }
    wait.scope.unitEnded();
    return true;
  }
}

const hasThrown = ({ ending }: Scope): boolean => ending === "threw";

const outermost = (run: Run): Run => (run.parent === undefined ? run : outermost(run.parent.run));
