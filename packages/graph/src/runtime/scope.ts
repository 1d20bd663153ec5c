import {
  type Awaitable,
  fingerprint,
  GraphValueError,
  hasAsyncContext,
  type SchemaIssue,
  type TokenUsage,
  yieldToHost,
} from "@pawl/base";
import { fingerprintOf } from "../checkpoint/fingerprint.ts";
import { FORMAT_1_TASK, type Format1Place } from "../checkpoint/format-1.ts";
import type { Caller } from "../checkpoint/saved.ts";
import type { Emitter } from "../events/emitter.ts";
import type { CallInfo } from "../events/run-event.ts";
import { isGraphBubbleUp, isGraphInterrupt } from "../node/bubble-up.ts";
import type { Runtime } from "../node/runtime.ts";
import type { Values } from "../state/field.ts";
import type { Operation } from "../store.ts";
import { ambient, outsideRunError } from "./ambient.ts";
import type { Attempt } from "./attempt.ts";
import { emitMessage, type OpenCalls, startCall } from "./call-events.ts";
import { Claims } from "./claims.ts";
import { countsUsage, countUsage } from "./count-usage.ts";
import { packRequest, useStore } from "./exchange-log.ts";
import { type ImportedPlace, importedRoot } from "./imported-task.ts";
import { integration } from "./integration.ts";
import type { LookalikeCalls } from "./lookalike-calls.ts";
import { runModelCall } from "./model-unit.ts";
import { NodeRuntime } from "./node-runtime.ts";
import { earlierInterrupts, raiseInterrupt, refuseAnswer } from "./raise-interrupt.ts";
import { keepIfCancelled, type PartialReply } from "./streamed-replies.ts";
import type {
  CallTrace,
  EarlierInterrupt,
  MessageOptions,
  RaiseOptions,
  SentRequest,
  TaskScope,
  UnitSpec,
} from "./task-scope.ts";
import { progressOf, runUnit } from "./unit.ts";
import type { Deferred } from "./unit-records.ts";

/** The scope of the running node or durable unit. */
export function currentScope(): Scope | undefined {
  const current = ambient.getStore();
  if (current instanceof Scope) return current;
  if (current === undefined || !("attempt" in current)) return undefined;
  // Its tasks and child graphs would run as if outside a run, and so be repeated after a restart.
  throw new GraphValueError(
    "TWO_COPIES",
    "Two copies of Pawl are loaded, and a graph of one has called the other. Check with `npm ls pawl` that only one " +
      "is installed. Under Jest or tsx, load it everywhere with import or everywhere with require.",
  );
}

/** Like `currentTask`, but undefined inside a run of another copy of Pawl, where that throws. */
export const ownTask = (): TaskScope | undefined => (ambient.getStore() instanceof Scope ? currentTask() : undefined);

/**
 * Whether the caller is inside a run, even a run of another copy of Pawl. A store that survives a reload sees such
 * runs.
 */
export function isInsideRun(): boolean {
  const current = ambient.getStore();
  return current instanceof Scope ? currentTask() !== undefined : current !== undefined && "attempt" in current;
}

/** The running task, for a store, which may belong to another copy of Pawl than the run does. */
export function storeCaller(): Pick<TaskScope, "useStore"> | undefined {
  const current = ambient.getStore();
  if (current === undefined || current instanceof Scope) return currentTask();
  return "useStore" in current ? (current as TaskScope) : undefined;
}

/** The current scope, for a function named `caller` that makes no sense without one. */
export function requireScope(caller: string): Scope {
  const scope = currentScope();
  if (scope === undefined) throw outsideRunError(caller);
  return scope;
}

/** The running task, if there is one. Code that has outlived its task, such as a timer, has none. */
export function currentTask(): TaskScope | undefined {
  const scope = currentScope();
  return scope?.attempt.closed && (scope.outcome === "done" || scope.outcome === "failed") ? undefined : scope;
}

/** Identifies the unit that a scope belongs to. */
export interface UnitPlace {
  readonly parent: Scope;
  readonly id: string;
  readonly spec: UnitSpec;
  /** The fingerprint of its arguments. */
  readonly args: string | undefined;
  readonly order: number;
  readonly format1: Format1Place | undefined;
  readonly imported: ImportedPlace | undefined;
  /** What `pushUpdate` was given within the unit. */
  pushed?: readonly object[];
  /** See `SavedUnit.unordered`. */
  unordered?: boolean | undefined;
  /** See `SavedUnit.ranWith`. */
  ranWith?: string | undefined;
}

/** A node's own code, or one durable unit in it. Each matches its own calls and interrupts, so timing cannot mix them up. */
export class Scope implements TaskScope {
  readonly attempt: Attempt;
  readonly signal: AbortSignal;
  readonly parent: Scope | undefined;
  /** "" for the node's own code. */
  readonly unit: string;
  /** Where its interrupts are listed among the task's. */
  readonly order: number;
  /** Only in a task that was saved in format 1. */
  readonly format1: Format1Place | undefined;
  /** Only in a task that was imported from LangGraph.js. */
  readonly imported: ImportedPlace | undefined;
  readonly #place: UnitPlace | undefined;
  #args: string | undefined;
  /**
   * The fingerprint from `keyAlsoBy`, here or in a parent scope. A task in a tool may use the tool's arguments by
   * closure.
   */
  #parsed: string | undefined;
  #runtime: Runtime | undefined;
  #claims: Claims | undefined;
  #unitsUnderWay = 0;
  #whenIdle: (() => void)[] | undefined;
  /** How its code ended, once that and all its units have. */
  outcome: "done" | "paused" | "failed" | undefined;
  /** How its code ended, while units that it started are still under way. */
  ending: "returned" | "threw" | undefined;
  /**
   * Set once one of its units has paused to wait. The scope then cannot finish, even if its code caught or ignored the
   * pause.
   */
  heldBack: Error | undefined;
  /** Set once one of its own waits has paused. Code that catches the pause cannot start further calls. */
  pausing: Error | undefined;
  /** How many of its units and waits have ended. */
  unitsEnded = 0;
  /** Records that are saved only if something else in this scope is. */
  deferred: Deferred | undefined;
  lookalikes: LookalikeCalls | undefined;
  /** The traced calls that are under way here. */
  calls: OpenCalls | undefined;

  constructor(attempt: Attempt, signal: AbortSignal, place?: UnitPlace) {
    this.attempt = attempt;
    this.signal = signal;
    this.parent = place?.parent;
    this.unit = place?.id ?? "";
    this.order = place?.order ?? 0;
    this.format1 = place === undefined ? attempt.task.format && FORMAT_1_TASK : place.format1;
    this.imported = place === undefined ? importedRoot(attempt) : place.imported;
    this.#place = place;
    this.#parsed = place === undefined ? undefined : place.parent.#parsed;
    this.#args = this.#parsed === undefined ? place?.args : fingerprint(place?.args ?? "", this.#parsed);
    this.calls = place?.parent.calls;
  }

  get runtime(): Runtime {
    const { parent } = this;
    // Without async context a scope is found through its runtime, so each scope needs its own.
    if (hasAsyncContext && parent?.signal === this.signal) return parent.runtime;
    this.#runtime ??= new NodeRuntime(this, this.callbacksWith(undefined));
    return this.#runtime;
  }

  callbacksWith(given: unknown): unknown {
    return integration === undefined ? given : integration.callbacksIn(this, given);
  }

  /** Undefined for the node's own code. */
  get place(): UnitPlace | undefined {
    return this.#place;
  }

  get input(): unknown {
    return this.attempt.input;
  }

  get state(): Values {
    return this.attempt.step.values;
  }

  get stateKeys(): string[] {
    return [...this.attempt.run.graph.fields.keys()];
  }

  get canPause(): boolean {
    return this.attempt.run.thread !== undefined;
  }

  get claims(): Claims {
    this.#claims ??= new Claims(this.attempt.log, this.unit);
    return this.#claims;
  }

  get idempotencyKey(): string {
    const { run, step, taskId } = this.attempt;
    if (this.format1 !== undefined) return fingerprint("idempotency", taskId, this.format1.slot);
    if (this.parent !== undefined) return fingerprint("unit", run.threadId ?? "", taskId, this.unit, this.#args ?? "");
    // `updateState` changes a node's input but not its task id, so the key must also count the updates.
    const updates = step.log.records.filter((record) => record.kind === "resumed" && record.writes.length > 0);
    return fingerprint("node", run.threadId ?? "", taskId, step.checkpoint?.continues ?? step.id, `${updates.length}`);
  }

  keyAlsoBy(parsed: unknown): void {
    this.#args = fingerprintOf([this.#args, parsed]);
    this.#parsed = this.#args;
  }

  /** The id that events within this scope have as their parent's. Only for a run that has listeners. */
  get eventId(): string {
    if (this.calls !== undefined) return this.calls.innermost;
    const { run, task, taskId } = this.attempt;
    const events = run.events as Emitter;
    // The task that takes the input has no events, so what its routers do belongs to the run.
    return task.trigger === "input" ? events.id : events.idOfTask(taskId);
  }

  /** The `Caller` that identifies the `nth` child graph of this scope. */
  callerOf(nth: number): Caller {
    return { taskId: this.attempt.taskId, unit: this.format1?.slot ?? this.unit, nth };
  }

  /** Runs `code` with this as the current scope. */
  enter<Argument, Result>(code: (argument: Argument) => Result, argument: Argument): Result {
    return ambient.run(this, code, argument);
  }

  get hasUnitsUnderWay(): boolean {
    return this.#unitsUnderWay > 0;
  }

  get unitsUnderWay(): number {
    return this.#unitsUnderWay;
  }

  unitStarted(): void {
    this.#unitsUnderWay++;
  }

  unitEnded(): void {
    this.unitsEnded++;
    this.attempt.run.owner.waits?.review();
    if (--this.#unitsUnderWay === 0 && this.#whenIdle !== undefined)
      for (const wake of this.#whenIdle.splice(0)) wake();
  }

  /** Waits for the units that are under way, and for those that code starts on getting their results. */
  async settle(): Promise<void> {
    while (this.hasUnitsUnderWay) {
      this.#whenIdle ??= [];
      await new Promise<void>((resolve) => this.#whenIdle?.push(resolve));
      await yieldToHost();
    }
  }

  /** `settle`, after the scope's own code has ended. It does not wait for abandoned waits. */
  async settleAfter(ending: "returned" | "threw"): Promise<void> {
    this.ending = ending;
    this.attempt.run.owner.waits?.noteEnding();
    await this.settle();
  }

  /** Throws if the scope has paused waits, so that code that returned anyway does not count as finished. */
  throwIfPaused(): void {
    const pause = this.pausing ?? this.heldBack;
    if (pause !== undefined) throw pause;
  }

  /** Notes that its code has thrown. */
  endWith(error: unknown): void {
    this.outcome = isGraphInterrupt(error) ? "paused" : "failed";
  }

  runUnit<Result>(spec: UnitSpec<Result>, work: () => Awaitable<Result>): Promise<Result> {
    return runUnit(this, spec, work);
  }

  progressOf(spec: UnitSpec): "finished" | "started" | undefined {
    return progressOf(this, spec);
  }

  runModelCall<Reply>(
    request: SentRequest,
    work: (packed?: readonly string[]) => Promise<Reply>,
    onSaved: (reply: Reply) => void,
  ): Promise<Reply> {
    return runModelCall(this, request, work, onSaved);
  }

  packRequest(request: SentRequest): readonly string[] | undefined {
    return this.attempt.run.events?.wantsRequests ? packRequest(this.attempt, request) : undefined;
  }

  useStore(operations: readonly Operation[], work: () => Promise<unknown[]>): Promise<unknown[]> {
    return useStore(this, operations, work);
  }

  get countsUsage(): boolean {
    return countsUsage(this.attempt.run);
  }

  countUsage(model: string, reported: TokenUsage | undefined, cutOff: boolean): void {
    countUsage(this.attempt, model, reported, cutOff);
  }

  keepIfCancelled(reply: PartialReply): void {
    keepIfCancelled(this, reply);
  }

  repeatable<Result>(work: () => Awaitable<Result>): Promise<Result> {
    const mark = this.#claims?.mark ?? 0;
    const giveBack = (error: unknown): never => {
      if (!isGraphBubbleUp(error)) this.#claims?.releaseSince(mark);
      throw error;
    };
    try {
      return Promise.resolve(work()).catch(giveBack);
    } catch (error) {
      return Promise.reject(error).catch(giveBack);
    }
  }

  raise<Answer>(value: unknown, options: RaiseOptions<Answer>): Answer {
    return raiseInterrupt(this, value, options);
  }

  refuseAnswer(key: string, issues: readonly SchemaIssue[]): never {
    return refuseAnswer(this, key, issues);
  }

  earlierInterrupts(): EarlierInterrupt[] {
    return earlierInterrupts(this);
  }

  listening(type: "message" | "call:start"): boolean {
    const { run, watchdog } = this.attempt;
    if (type === "call:start") return run.events?.wantsCalls === true;
    return run.events?.wantsMessages === true || watchdog?.watchesOutput === true;
  }

  pushUpdate(update: object): void {
    if (this.outcome === "done" || (this.parent === undefined && this.attempt.isRead)) {
      throw new GraphValueError(
        "TASK_ENDED",
        "A message was pushed after its node or tool had ended, so the state cannot get it. Await the code that pushes it.",
      );
    }
    this.keepPushed([update]);
  }

  /** Takes over the updates that were pushed here, or in a unit that has finished here. */
  keepPushed(updates: readonly object[] | undefined): void {
    if (updates === undefined) return;
    const holder = this.#place ?? this.attempt;
    holder.pushed = [...(holder.pushed ?? []), ...updates];
  }

  emitMessage(message: object, options?: MessageOptions): void {
    emitMessage(this, message, options);
  }

  get openCall(): CallTrace | undefined {
    return this.calls?.trace;
  }

  startCall(info: CallInfo, sharesScope = false): CallTrace | undefined {
    return startCall(this, info, sharesScope);
  }
}
