import { type Loose, quote } from "@pawl/base";
import {
  type Attempt,
  HiddenValues,
  hiddenSources,
  type LogRecord,
  ReplayError,
  type SavedCheckpoint,
  type SavedUnit,
  StepLog,
  type TaskLog,
  type WaitUnit,
} from "@pawl/graph";
import type { Finding } from "../compare/findings.ts";
import type { Tolerance } from "../compare/mismatch.ts";
import type { SavedAttempt } from "../thread/saved-attempts.ts";
import type { HeldExchange } from "../thread/saved-exchanges.ts";
import { missingValue } from "./contexts.ts";
import { FinishOrder } from "./finish-order.ts";
import type { Sandbox } from "./sandbox.ts";
import { reviveError } from "./saved-errors.ts";
import { pathTo, type ReplaySession } from "./session.ts";
import type { AttemptTrail } from "./trail.ts";

/** Code that goes on after so many refusals is trying in an endless loop. */
const MAX_REFUSALS = 1000;

/** Whether `unit` is `outer`, or lies within it. */
export const isWithin = (unit: string, outer: string): boolean => unit === outer || unit.startsWith(`${outer}/`);

/** What is known of a saved attempt. */
export interface Recording extends SavedAttempt {
  readonly saved: SavedCheckpoint;
  /** In the order in which they were made. */
  readonly exchanges: readonly HeldExchange[];
  readonly span: readonly [from: number, to: number];
}

/** One attempt while it is replayed: which of its saved work has been used, and what has been found. */
export class Playback implements Sandbox {
  readonly session: ReplaySession;
  readonly attempt: Attempt;
  readonly recording: Recording;
  /** The task's log once the attempt had ended. */
  readonly log: TaskLog | undefined;
  readonly hidden: HiddenValues;
  /** The exchanges, and the ids of the units, that the replayed code has reached. */
  readonly used = new Set<HeldExchange | string>();
  /** The ids of the units whose code did not run. */
  readonly stubbed: string[] = [];
  /** Resolves if the code does not end by itself once it has been stopped. */
  readonly abandoned: Promise<void>;
  /** The replays of its child graphs. */
  readonly children: Promise<void>[] = [];
  readonly order = new FinishOrder();
  /** The replayed code's waits that never ended in the saved run, and whether the code has nothing else left to do. */
  readonly unended = new Set<WaitUnit>();
  isBlocked = false;
  trail: AttemptTrail | undefined;
  finding: Finding | undefined;
  /** Whether the code was stopped, so that its outcome says nothing. */
  stopped = false;
  /** Whether it has received a live reply, whose wording may differ in everything that follows. */
  isLive = false;
  #unknownClass: string | undefined;
  #reported = false;
  #refusals = 0;
  #wokeAt: number | undefined;
  #abandon: () => void = () => undefined;

  constructor(session: ReplaySession, attempt: Attempt, recording: Recording, context: Loose | undefined) {
    this.session = session;
    this.attempt = attempt;
    this.recording = recording;
    this.log = new StepLog(recording.after).tasks[recording.task];
    this.hidden = new HiddenValues(hiddenSources(context, attempt.run.configurable));
    this.abandoned = new Promise((resolve) => {
      this.#abandon = resolve;
    });
  }

  get path(): string[] {
    return pathTo(this.attempt.run, this.attempt.node.name);
  }

  get tolerance(): Tolerance {
    return { span: this.recording.span, key: this.attempt.scope.idempotencyKey };
  }

  /** Whether the attempt was cut off or failed, so that the thread lacks what was then under way. */
  get isPartial(): boolean {
    const { ending } = this.recording;
    return ending === undefined || ending.kind === "failed" || (ending.kind === "interrupted" && "cutShort" in ending);
  }

  /**
   * The replayed clock: the time of the next saved model call, since a prompt is built just before it, or else the
   * attempt's end.
   */
  now(): number {
    const { exchanges, span } = this.recording;
    const calls = exchanges.filter(({ exchange }) => exchange.of === "model");
    return (
      calls.find((call) => !this.used.has(call))?.exchange.at ?? this.#wokeAt ?? span[this.used.size === 0 ? 0 : 1]
    );
  }

  /** Notes the time at which a wait has ended. */
  noteTime(time: number | undefined): void {
    if (time !== undefined) this.#wokeAt = Math.max(time, this.recording.span[0]);
  }

  /** Resolves when it is the turn of a saved unit to end. */
  turnOf(unit: SavedUnit): Promise<void> {
    return this.order.turn(this.recording.after.indexOf(unit as LogRecord));
  }

  /** The exchanges of one kind that the replayed code has not reached, except those inside stubbed units. */
  unused(of: HeldExchange["exchange"]["of"]): HeldExchange[] {
    const isLeftOut = ({ exchange }: HeldExchange): boolean => this.stubbed.some((id) => isWithin(exchange.unit, id));
    return this.recording.exchanges.filter(
      (held) => held.exchange.of === of && !this.used.has(held) && !isLeftOut(held),
    );
  }

  /** The latest record of each unit of the attempt. */
  get units(): SavedUnit[] {
    return [...new Set(this.recording.units.map(({ id }) => this.log?.units.get(id) as SavedUnit))];
  }

  /** Notes a difference, unless an earlier one explains it. */
  find(finding: Finding | undefined): void {
    if (finding === undefined || this.finding !== undefined || this.stopped) return;
    const name = this.#unknownClass;
    const hint = name && `A saved error was of the class ${quote(name)}. If code tests for it, list it under errors.`;
    this.finding = hint ? { ...finding, detail: `${finding.detail}\n${hint}`.trim() } : finding;
  }

  /** Reports the difference that has been found, so that it comes before those of a child graph. */
  flush(): void {
    if (this.finding === undefined || this.#reported) return;
    this.#reported = true;
    this.session.report(this.path, this.recording.saved.checkpoint, this.finding);
  }

  /** Stops the attempt's code, because the thread has no saved result for what it is doing. */
  stop(finding?: Finding): never {
    this.find(finding);
    this.stopped = true;
    if (++this.#refusals > MAX_REFUSALS) this.#abandon();
    throw new ReplayError("REPLAY_STOPPED", "The replay has no saved result for this call, and stops the node here.");
  }

  /** Stops at a call that the thread does not have. */
  lacks(finding: Finding): never {
    this.stop(this.isPartial ? undefined : finding);
  }

  /** Stops at something that cannot be replayed. */
  cannot(reason: string): never {
    if (!this.stopped) this.session.skip(this.path, reason);
    this.stop();
  }

  refuse(what: string): never {
    this.cannot(`It calls ${what} outside a task(), which a replay does not allow.`);
  }

  noteEffect(reason: string): void {
    this.session.skip(this.path, reason);
  }

  /** Refuses a network request, and abandons the code, because a client may keep retrying for minutes. */
  refuseRequest(): never {
    this.#abandon();
    this.refuse("an HTTP server");
  }

  /** Restores the hidden values in a saved text that replayed code will read. Fails the replay if one is missing. */
  readonly reveal = (json: string): string =>
    this.hidden.reveal(json, (path) => {
      if (/^(context|configurable)\b/.test(path)) this.session.fail(missingValue(path));
      this.cannot("A reply or an error held a value that a thread does not save.");
    });

  /** Throws the error that a call threw. */
  rethrow(held: HeldExchange): never {
    this.used.add(held);
    const { error, unknownClass } = reviveError(
      this.reveal(held.exchange.error as string),
      this.session.options.errors,
    );
    this.#unknownClass ??= unknownClass;
    throw error;
  }
}
