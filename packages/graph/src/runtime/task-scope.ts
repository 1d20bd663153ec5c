import type { Awaitable, SchemaIssue, TokenUsage } from "@pawl/base";
import type { UnitKind } from "../checkpoint/saved.ts";
import type { CallInfo, CallOutcome } from "../events/run-event.ts";
import type { InterruptOptions } from "../node/interrupt.ts";
import type { Values } from "../state/field.ts";
import type { Operation } from "../store.ts";
import type { Ambient } from "./ambient.ts";
import type { OnMismatch } from "./config.ts";

/** What identifies a durable unit, and how it runs. */
export interface UnitSpec<Result = unknown> {
  readonly kind: Exclude<UnitKind, "model">;
  readonly name: string;
  readonly args?: readonly unknown[] | undefined;
  /** For a `task()`: its function, whose closure may be all that tells it from an equal call. */
  readonly code?: object | undefined;
  /** Identifies it in place of `args`. */
  readonly key?: string | undefined;
  /**
   * Distinguishes it from calls with the same arguments. If no saved call has this variant, one with another variant
   * matches.
   */
  readonly variant?: string | undefined;
  /** For a tool call, the id that the model gave it. */
  readonly label?: string | undefined;
  readonly onMismatch?: OnMismatch | undefined;
  /** Set if its arguments were edited on purpose, so that it continues an unfinished saved call of the same name. */
  readonly edited?: boolean | undefined;
  /** After `ms` its signal aborts, and it rejects without waiting for its code. */
  readonly timeout?: { readonly ms: number; error(): Error } | undefined;
  /** Aborts its signal, besides the signal of the unit above. */
  readonly signal?: AbortSignal | undefined;
  /** False to skip saving its result, for example when the parent unit saves the same result right away. */
  readonly saves?: boolean | undefined;
  /** Whether a replay runs its code, rather than giving its saved result. */
  readonly runsInReplay?: boolean | undefined;
  /** The result to give if it has finished, but its result could not be saved. By default that is an error. */
  ifUnstorable?(problem: string): Result;
  /** For the run of a tool: how many wrappers it is inside of. Only threads of format 1 need this. */
  readonly wrappers?: number | undefined;
  /** For a tool call: whether its turn has others. Only threads that were imported need this. */
  readonly parallel?: boolean | undefined;
}

/** What a model is about to be sent. */
export interface SentRequest {
  /** What identifies the request when a task restarts. */
  identity(): unknown;
  /**
   * The request as the texts that a thread saves. They may refer to `state`, and each has been passed through `hide`.
   */
  pack(state: Values, hide: (json: string) => string): string[];
}

/** Options of an interrupt that Pawl itself raises. */
export interface RaiseOptions<Answer = unknown> extends InterruptOptions<Answer> {
  /** Saved with the interrupt, and not shown. */
  readonly note?: unknown;
}

/** An interrupt that the running unit raised in an earlier attempt. */
export interface EarlierInterrupt {
  readonly key: string | undefined;
  readonly value: unknown;
  readonly note: unknown;
  readonly answered: boolean;
}

/** Reports how a call goes. */
export interface CallTrace {
  readonly info: CallInfo;
  /** The part of the trace that reports to the run's listeners, if there are any. */
  readonly ofRun: CallTrace | undefined;
  /** Whether a model is to stream, so that `progress` gets its chunks. */
  readonly wantsChunks: boolean;
  /** Reports a chunk of a model's reply, or what a tool yields. */
  progress(data: unknown): void;
  end(outcome: CallOutcome): void;
  fail(error: unknown): void;
  retry(error: unknown, delayMs: number): void;
  /** Runs the call's own code within the ambient context that listeners keep for it. */
  within<Result>(work: () => Result): Result;
}

/** Where a message comes from. */
export interface MessageOptions {
  readonly tags?: readonly string[] | undefined;
  readonly metadata?: Record<string, unknown> | undefined;
  /** The model call whose reply it is, or is a chunk of. Without one the message is taken to be whole. */
  readonly call?: CallTrace | undefined;
}

/** The running task or unit, as other packages see it. */
export interface TaskScope extends Ambient {
  /** Aborts when the run stops, or this unit or one above it times out. */
  readonly signal: AbortSignal;
  /** The same across retries and resumes, and different for each task, unit and set of arguments. */
  readonly idempotencyKey: string;
  /** Whether the run has a thread, without which it cannot be interrupted. */
  readonly canPause: boolean;
  /** The keys of the running graph's state. */
  readonly stateKeys: readonly string[];
  /** Makes `idempotencyKey` depend also on what a schema made of this unit's arguments. */
  keyAlsoBy(parsed: unknown): void;
  /** Runs `work` as a durable unit within this one. */
  runUnit<Result>(spec: UnitSpec<Result>, work: () => Awaitable<Result>): Promise<Result>;
  /** The saved progress of the unit that `runUnit` would run: finished, or started with saved work inside it. */
  progressOf(spec: UnitSpec): "finished" | "started" | undefined;
  /** Runs a model call as a unit. `work` gets the texts that the thread keeps, and `onSaved` a reply from the log. */
  runModelCall<Reply>(
    request: SentRequest,
    work: (packed?: readonly string[]) => Promise<Reply>,
    onSaved: (reply: Reply) => void,
  ): Promise<Reply>;
  /** The `request` of a model call's start, if a listener wants it. */
  packRequest(request: SentRequest): readonly string[] | undefined;
  /** Whether `countUsage` has any effect. */
  readonly countsUsage: boolean;
  /** Adds a model call to the totals of the runs and threads that it is within. `cutOff` says that it may have used more. */
  countUsage(model: string, reported: TokenUsage | undefined, cutOff: boolean): void;
  /** Notes a reply that is being streamed. If the run is cancelled before the task ends, the thread keeps what `reply` gives. */
  keepIfCancelled(reply: () => object | undefined): void;
  /** Runs a batch of a store, and saves what a replay needs of its reads. A replay does not call `work`. */
  useStore(operations: readonly Operation[], work: () => Promise<unknown[]>): Promise<unknown[]>;
  /** See the function `repeatable`. */
  repeatable<Result>(work: () => Awaitable<Result>): Promise<Result>;
  /** Like `interrupt`. */
  raise<Answer>(value: unknown, options: RaiseOptions<Answer>): Answer;
  /** Refuses the answer that `raise` last gave for `key`, which leaves its interrupt open. */
  refuseAnswer(key: string, issues: readonly SchemaIssue[]): never;
  /** Oldest first. */
  earlierInterrupts(): EarlierInterrupt[];
  /** Whether anyone wants tokens, or wants to know of calls. */
  listening(type: "message" | "call:start"): boolean;
  /** Adds an update to what the node returns, if this unit and the node succeed. It is saved with the unit. */
  pushUpdate(update: object): void;
  /** Feeds the `messages` stream mode and the block events, unless it is tagged "nostream". */
  emitMessage(message: object, options?: MessageOptions): void;
  /** The `callbacks` for LangChain code that runs here: the `given` ones, with those in force. */
  callbacksWith(given: unknown): unknown;
  /** The innermost traced tool call or `task()` call that owns this scope or one of its ancestors. */
  readonly openCall: CallTrace | undefined;
  /** Undefined unless someone is listening. A call that `sharesScope` with other code is the parent of no other call. */
  startCall(info: CallInfo, sharesScope?: boolean): CallTrace | undefined;
}
