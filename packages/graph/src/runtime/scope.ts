import { AsyncLocalStorage } from "node:async_hooks";
import { type Awaitable, andThen, fingerprint, GraphValueError, newId } from "@pawl/base";
import type { Question } from "../checkpoint/checkpointer.ts";
import { START } from "../constants.ts";
import type { CallInfo, CallOutcome } from "../events/run-event.ts";
import type { Runtime } from "../node/runtime.ts";
import { applyWrites } from "../state/apply.ts";
import type { Values } from "../state/field.ts";
import { toWrites } from "../state/write.ts";
import type { Attempt } from "./attempt.ts";

/** Reports how a model call or tool call goes. */
export interface CallTrace {
  end(outcome: CallOutcome): void;
  fail(error: unknown): void;
  retry(error: unknown, delayMs: number): void;
  /** Runs the call's own code within the ambient context that listeners keep for it. */
  within<Result>(work: () => Result): Result;
}

/** What the code of other packages may know of, and tell, the task within which it runs. */
export interface TaskScope {
  readonly runtime: Runtime;
  /** The task's input. */
  readonly input: unknown;
  /** The graph's whole state at this step. */
  readonly state: Values;
  /** The same across retries and resumes, and different for each task and durable unit. */
  readonly idempotencyKey: string;
  /** Whether this step is the first after a run's input. */
  readonly followsInput: boolean;
  /** What `values` would be after `update`. Nothing is written. */
  preview(values: Values, update: Values): Awaitable<Values>;
  /** Runs `work` as a unit with its own questions and children, like `durable`, but saves no result. */
  within<Result>(key: string, work: () => Result): Result;
  /** Whether the graph that `Command.PARENT` would address has a key in its state. */
  parentHas(key: string): boolean;
  /** Whether anyone wants tokens, or wants to know of calls. */
  listening(type: "message" | "call:start"): boolean;
  /** Feeds the `messages` stream mode, unless it is tagged "nostream". */
  emitMessage(message: object, options?: { tags?: readonly string[]; metadata?: Record<string, unknown> }): void;
  /** Call before running this unit's code again, so that it meets the answers and results that it has had. */
  restart(): void;
  /** Undefined unless someone is listening. */
  startCall(info: CallInfo): CallTrace | undefined;
}

const storage = new AsyncLocalStorage<Scope>();

/** The scope of the running node or durable unit. */
export const currentScope = (): Scope | undefined => storage.getStore();

/** The running task, if there is one. */
export const currentTask: () => TaskScope | undefined = currentScope;

/** The current scope, for a function named `caller` that makes no sense without one. */
export function requireScope(caller: string): Scope {
  const scope = storage.getStore();
  if (scope !== undefined) return scope;
  throw new GraphValueError("OUTSIDE_RUN", `${caller}() works only inside a node or tool of a running graph.`);
}

/** The slot of a unit within another. The key's length keeps any two paths apart. */
export const slotOf = (outer: string, key: string): string => `${outer}${key.length}:${key}`;

const SILENT_TAGS = ["nostream", "langsmith:nostream"];

/** A node's own code, or one durable unit in it. Each counts its own questions and children, so timing cannot mix them up. */
export class Scope implements TaskScope {
  readonly attempt: Attempt;
  /** "" for the node's own code; otherwise the keys of the units on the way here. */
  readonly unit: string;
  readonly #order: number;
  questionCount = 0;
  childCount = 0;
  restarted = false;
  #taskCounts: Map<string, number> | undefined;
  /** The traced tool call that is under way in this scope. */
  call: string | undefined;

  constructor(attempt: Attempt, unit: string, call?: string) {
    this.attempt = attempt;
    this.unit = unit;
    this.#order = attempt.unitCount++;
    this.call = call;
  }

  get runtime(): Runtime {
    return this.attempt.runtime;
  }

  get input(): unknown {
    return this.attempt.input;
  }

  get state(): Values {
    return this.attempt.step.values;
  }

  get idempotencyKey(): string {
    return fingerprint("idempotency", this.attempt.taskId, this.unit);
  }

  get followsInput(): boolean {
    return this.attempt.step.writers.includes(START);
  }

  preview(values: Values, update: Values): Awaitable<Values> {
    const { fields } = this.attempt.step.run.graph;
    const node = this.attempt.node.name;
    const writes = toWrites(fields, values, Object.entries(update), node);
    return andThen(writes, (checked) => applyWrites(fields, values, [{ node, writes: checked }]));
  }

  /** The scope of a unit inside this one. */
  inner(key: string): Scope {
    const scope = new Scope(this.attempt, slotOf(this.unit, key), this.call);
    scope.restarted = this.restarted;
    return scope;
  }

  within<Result>(key: string, work: () => Result): Result {
    return storage.run(this.inner(key), work);
  }

  /** Runs `code` with this as the current scope. */
  enter<Argument, Result>(code: (argument: Argument) => Result, argument: Argument): Result {
    return storage.run(this, code, argument);
  }

  /** How often a `task()` has been called in this scope before. */
  countTask(identity: string): number {
    this.#taskCounts ??= new Map();
    const nth = this.#taskCounts.get(identity) ?? 0;
    this.#taskCounts.set(identity, nth + 1);
    return nth;
  }

  restart(): void {
    this.questionCount = 0;
    this.childCount = 0;
    this.#taskCounts = undefined;
    this.restarted = true;
  }

  /** Notes a question that the task is to pause with. */
  ask(question: Question): void {
    this.attempt.questions ??= [];
    this.attempt.questions.push({ order: this.#order, question });
  }

  parentHas(key: string): boolean {
    return this.attempt.step.run.parent?.attempt.step.run.graph.fields.has(key) ?? false;
  }

  listening(type: "message" | "call:start"): boolean {
    const { step, watchdog } = this.attempt;
    return step.run.events?.wants(type) === true || (type === "message" && watchdog?.watchesOutput === true);
  }

  emitMessage(message: object, options?: { tags?: readonly string[]; metadata?: Record<string, unknown> }): void {
    const { attempt } = this;
    const { events, config } = attempt.step.run;
    if (attempt.watchdog?.watchesOutput) attempt.watchdog.heartbeat();
    if (attempt.closed || !events?.wants("message")) return;
    const tags = [...(config.tags ?? []), ...(options?.tags ?? [])];
    if (tags.some((tag) => SILENT_TAGS.includes(tag))) return;
    events.knownMessages.add((message as { id?: string }).id);
    const metadata = { ...attempt.metadata, ...options?.metadata, tags };
    events.emit("message", { taskId: attempt.taskId, message, metadata });
  }

  startCall(info: CallInfo): CallTrace | undefined {
    const { step, node } = this.attempt;
    const { events } = step.run;
    if (!events?.wants("call:start")) return undefined;
    const callId = newId();
    const parentCall = this.call;
    events.emit("call:start", {
      ...info,
      callId,
      parentCall,
      step: step.number,
      taskId: this.attempt.taskId,
      node: node.name,
    });
    if (info.kind === "tool") this.call = callId;
    const finish = (outcome: Partial<CallOutcome> & { error?: unknown }): void => {
      if (this.call === callId) this.call = parentCall;
      events.emit("call:end", { ...outcome, callId });
    };
    return {
      end: finish,
      fail: (error) => finish({ error }),
      retry: (error, delayMs) => events.emit("call:retry", { callId, error, delayMs }),
      within: (work) => events.around({ callId }, work),
    };
  }
}
