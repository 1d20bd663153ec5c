import type { Interrupt, PlannedTask, SavedCheckpoint, TaskResult } from "../checkpoint/checkpointer.ts";
import type { StateSnapshot } from "../checkpoint/snapshot.ts";
import type { Values } from "../state/field.ts";

/** Tokens that a model call used. */
export interface TokenUsage {
  input_tokens: number;
  output_tokens: number;
}

/** Which task an event is about. */
interface OfTask {
  step: number;
  taskId: string;
  node: string;
}

/** The data of each type of event. */
export interface RunEventData {
  /** `caller` is the task, and `call` the tool call within it, that started a child graph. */
  "run:start": { name: string | undefined; threadId: string | undefined; caller?: string; call?: string };
  "run:end": { status: "done" | "paused" | "handoff" | "drained" | "failed"; error?: unknown };
  /** The state, as a run begins and after each step that wrote to it. */
  values: { step: number; values: Values };
  checkpoint: { snapshot: StateSnapshot };
  /**
   * Where the graph stands between two steps, with or without a thread: first where the run finds it, then after each
   * step, with the `results` that led there. The checkpoint lacks the `untrackedKeys`; the log and results do not.
   */
  position: SavedCheckpoint & { results: readonly TaskResult[]; untrackedKeys: readonly string[] };
  /** A step is about to run these tasks. */
  step: { step: number; checkpointId: string; values: Values; tasks: readonly PlannedTask[] };
  "task:start": OfTask & { input: unknown; triggers: string[]; metadata: Record<string, unknown> };
  "task:retry": OfTask & { attempt: number; error: unknown; delayMs: number };
  /** `cached` marks a result that an earlier run saved. A task with no result failed or paused. */
  "task:end": OfTask & { result?: TaskResult; cached?: boolean; interrupts?: Interrupt[]; error?: unknown };
  /** A pause for `interruptBefore` or `interruptAfter`. */
  breakpoint: { step: number };
  /** A model's token chunk, or a whole message that a node returned. */
  message: { taskId: string; message: unknown; metadata: Record<string, unknown> };
  /** What a node or tool gave to `writer`. */
  custom: { taskId: string | undefined; data: unknown };
  /** A model call or tool call. `parentCall` is the tool call within which it is made. */
  "call:start": OfTask & CallInfo & { callId: string; parentCall: string | undefined };
  "call:retry": { callId: string; error: unknown; delayMs: number };
  "call:end": { callId: string; error?: unknown } & Partial<CallOutcome>;
}

/** What is known as a model call or tool call starts. */
export interface CallInfo {
  kind: "model" | "tool";
  name: string;
  input: unknown;
  attributes?: Record<string, unknown> | undefined;
}

/** What a model call or tool call gave. */
export interface CallOutcome {
  output: unknown;
  usage?: TokenUsage | undefined;
  attributes?: Record<string, unknown> | undefined;
}

/** The name of a type of event. */
export type RunEventType = keyof RunEventData;

/** What every event says about the graph run that it comes from. */
export interface EventOrigin {
  runId: string;
  /** Empty for the outermost graph; `node:taskId` for each task on the way to a child. One array for all events of one call of a graph. */
  ns: string[];
  /** The keys of the state that this graph's caller sees; undefined for all. */
  outputKeys: readonly string[] | undefined;
}

/** Something that happened in a run. Stream modes, the server, the viewer and tracing all read these. */
export type RunEvent = { [Type in RunEventType]: { type: Type } & EventOrigin & RunEventData[Type] }[RunEventType];

/** Gets a run's events, synchronously and in order. An event is built only if some listener wants its type. */
export interface RunListener {
  /** Whether to get events of a type, from the graph itself or from a child. All of them by default. */
  wants?(type: RunEventType, nested: boolean): boolean;
  onEvent(event: RunEvent): void;
  /**
   * Wraps the code of a task or call whose start it has heard of, to set an ambient context such as a tracer's.
   * It must call `work` once, at once, and return its result. Unlike in `onEvent`, a throw here fails the task.
   */
  around?<Result>(subject: { taskId: string } | { callId: string }, work: () => Result): Result;
}

/** Hands one graph run's events to its own listeners and to those of the graphs above it. */
export class Emitter {
  readonly #own: readonly RunListener[];
  readonly #inherited: readonly RunListener[];
  readonly #origin: () => EventOrigin;
  readonly #byType = new Map<RunEventType, RunListener[]>();
  /** The ids of messages that listeners have had, or that were in the state already. */
  readonly knownMessages: Set<unknown>;

  constructor(own: readonly RunListener[], parent: Emitter | undefined, origin: () => EventOrigin) {
    this.#inherited = parent === undefined ? [] : [...parent.#inherited, ...parent.#own];
    this.#own = own.filter((listener) => !this.#inherited.includes(listener));
    let known: EventOrigin | undefined;
    this.#origin = () => (known ??= origin());
    // A message that a child streamed is news to a listener that did not hear the child.
    const alike = parent !== undefined && this.#listeners("message").length === parent.#listeners("message").length;
    this.knownMessages = alike ? parent.knownMessages : new Set();
  }

  #listeners(type: RunEventType): RunListener[] {
    let listeners = this.#byType.get(type);
    if (listeners === undefined) {
      listeners = [
        ...this.#inherited.filter((listener) => listener.wants?.(type, true) ?? true),
        ...this.#own.filter((listener) => listener.wants?.(type, false) ?? true),
      ];
      this.#byType.set(type, listeners);
    }
    return listeners;
  }

  /** See `EventOrigin`. */
  get outputKeys(): readonly string[] | undefined {
    return this.#origin().outputKeys;
  }

  wants(type: RunEventType): boolean {
    return this.#listeners(type).length > 0;
  }

  /** Runs `work` within the `around` of each listener that has one. */
  around<Result>(subject: { taskId: string } | { callId: string }, work: () => Result): Result {
    let wrapped = work;
    for (const listener of this.#listeners("callId" in subject ? "call:start" : "task:start")) {
      const inner = wrapped;
      if (listener.around) wrapped = () => listener.around?.(subject, inner) as Result;
    }
    return wrapped();
  }

  emit<Type extends RunEventType>(type: Type, data: RunEventData[Type]): void {
    const listeners = this.#listeners(type);
    if (listeners.length === 0) return;
    const { runId, ns, outputKeys } = this.#origin();
    const event = { type, runId, ns, outputKeys, ...data } as RunEvent;
    for (const listener of listeners) {
      try {
        listener.onEvent(event);
      } catch (error) {
        // A broken observer must not change the run that it watches.
        process.emitWarning(`A run listener threw on a "${type}" event: ${String(error)}`, "PawlWarning");
      }
    }
  }
}
