import {
  type Awaitable,
  andThen,
  describeIssues,
  GraphValueError,
  isPlainObject,
  type Loose,
  linkSignal,
  newId,
  onAbort,
  validate,
} from "@pawl/base";
import type { Caller, Checkpoint } from "../checkpoint/checkpointer.ts";
import { childNamespace, sharedNamespace } from "../checkpoint/namespace.ts";
import type { Step } from "../checkpoint/step.ts";
import { Emitter, type RunListener } from "../events/run-event.ts";
import { NodeRuntime } from "../node/runtime.ts";
import { freezeValue } from "../state/freeze.ts";
import type { Write } from "../state/write.ts";
import type { BaseStore } from "../store.ts";
import type { GraphTable } from "../table/graph-table.ts";
import { type ConfiguredGraph, checkConfig, mergeConfigs, type RunConfig } from "./config.ts";
import { currentScope, type Scope } from "./scope.ts";
import type { Thread } from "./thread.ts";

const DEFAULT_RECURSION_LIMIT = 25;

/** The most graphs that may be running inside one another. */
const MAX_NESTING = 100;

/** Where in its thread a run's checkpoints go. */
export type Place = Pick<Checkpoint, "ns" | "parents" | "caller">;

/** What a stream adds to its run. */
export interface Audience {
  listener: RunListener;
  /** Resolves when the reader is ready for another step. */
  ready(): Awaitable<void>;
}

/** The task within which a graph is being called, if any. Work that outlives its task is no longer part of it. */
function callingScope(config: RunConfig | undefined): Scope | undefined {
  const scope = currentScope() ?? NodeRuntime.attemptOf(config)?.scope;
  return scope?.attempt.closed && !scope.attempt.signal.aborted ? undefined : scope;
}

function inheritedConfig({ config, configurable, context }: Run): RunConfig {
  const { recursionLimit, maxConcurrency, store, tags, metadata, runId, serverInfo, control, callbacks } = config;
  const inherited = { recursionLimit, maxConcurrency, store, tags, metadata, runId, serverInfo, control, callbacks };
  return { ...inherited, configurable, context };
}

/** Maps and Sets in a context are caches and registries, so they pass by reference like other instances. */
function freezeContext(context: unknown): unknown {
  if (!isPlainObject(context)) return context;
  const freeze = (value: unknown): unknown =>
    value instanceof Map || value instanceof Set ? value : freezeValue(value);
  return Object.freeze(Object.fromEntries(Object.entries(context).map(([key, value]) => [key, freeze(value)])));
}

/** One call of a graph: all that its steps and tasks share. */
export class Run {
  readonly graph: GraphTable;
  readonly config: RunConfig;
  /** The task that called this graph. */
  readonly parent: Scope | undefined;
  /** Whether a pause here pauses the parent. Not so for a child that was given a thread of its own. */
  readonly attached: boolean;
  readonly configurable: Loose;
  readonly store: BaseStore | undefined;
  readonly recursionLimit: number;
  readonly signal: AbortSignal;
  readonly events: Emitter | undefined;
  readonly audiences: readonly Audience[];
  readonly #depth: number;
  readonly #nth: number;
  readonly #controller: AbortController;
  readonly #unlink: (() => void)[];
  #id: string | undefined;
  #ns: string | undefined;
  context: Loose | undefined;
  thread: Thread | undefined;
  place: Place = { ns: "" };
  /** The step that is running, or at which the run ended. */
  step: Step | undefined;
  /** Tells the running step that the run was stopped, for less than a listener on the signal would cost each step. */
  onStop: ((reason: unknown) => void) | undefined;
  /** Everything that nodes have written, kept only for a subgraph with `output: "updates"`. */
  written: readonly Write[] | undefined;

  constructor({ table, defaults }: ConfiguredGraph, given: RunConfig | undefined, audience?: Audience) {
    const parent = callingScope(given);
    const above = parent?.attempt.step.run;
    const own = mergeConfigs(defaults, NodeRuntime.attemptOf(given) === undefined ? given : undefined);
    const config = above === undefined ? own : mergeConfigs(inheritedConfig(above), own);
    checkConfig(table, config);
    this.#depth = above === undefined ? 1 : above.#depth + 1;
    if (this.#depth > MAX_NESTING) {
      throw new GraphValueError("NESTING_TOO_DEEP", `Graphs are calling one another more than ${MAX_NESTING} deep.`);
    }

    const { checkpoint_id: _id, checkpoint_ns: _ns, checkpoint_map: _map, ...configurable } = config.configurable ?? {};
    this.graph = table;
    this.config = config;
    this.parent = parent;
    this.configurable = configurable;
    this.attached = above !== undefined && configurable.thread_id === above.configurable.thread_id;
    this.store = config.store ?? above?.store ?? table.options.store;
    this.recursionLimit = config.recursionLimit ?? DEFAULT_RECURSION_LIMIT;
    this.#nth = parent === undefined ? 0 : parent.childCount++;

    this.#controller = linkSignal().controller;
    this.signal = this.#controller.signal;
    const stop = (reason: unknown): void => this.stop(reason);
    this.#unlink = [onAbort(parent?.attempt.signal, stop), onAbort(config.signal, stop)];

    const inherited = above?.audiences ?? [];
    this.audiences = audience === undefined ? inherited : [...inherited, audience];
    const listeners = audience === undefined ? config.listeners : [...(config.listeners ?? []), audience.listener];
    if (listeners !== undefined || above?.events !== undefined) {
      this.events = new Emitter(listeners ?? [], above?.events, () => ({
        runId: this.id,
        ns: this.ns === "" ? [] : this.ns.split("|"),
        outputKeys: audience === undefined ? table.outputKeys : undefined,
      }));
    }
  }

  /** Shared with attached children. */
  get id(): string {
    this.#id ??= this.attached ? this.parent?.attempt.step.run.id : this.config.idempotencyKey;
    this.#id ??= newId();
    return this.#id;
  }

  get threadId(): string | undefined {
    const id: unknown = this.configurable.thread_id;
    return id === undefined || id === null ? undefined : String(id);
  }

  /** For a child, which call of which task it is. */
  get caller(): Caller | undefined {
    return this.parent && { taskId: this.parent.attempt.taskId, unit: this.parent.unit, nth: this.#nth };
  }

  /** The namespace of the run's events. */
  get ns(): string {
    this.#ns ??= this.namespaceBelow(this.parent?.attempt.step.run.ns ?? "");
    return this.#ns;
  }

  /** The run's namespace, given its parent's. */
  namespaceBelow(parentNs: string): string {
    if (this.parent === undefined) return "";
    const ns = childNamespace(parentNs, this.parent.attempt.node.name, this.caller as Caller);
    return this.graph.options.checkpointer === true ? sharedNamespace(ns) : ns;
  }

  readonly writer = (data: unknown): void => {
    const attempt = currentScope()?.attempt;
    if (attempt?.watchdog?.watchesOutput) attempt.watchdog.heartbeat();
    if (this.events?.wants("custom")) this.events.emit("custom", { taskId: attempt?.taskId, data });
  };

  /** Checks the context against the graph's schema, fills in its defaults, and makes it read-only. */
  readContext(): Awaitable<void> {
    const { contextSchema } = this.graph;
    const { context } = this.config;
    if (contextSchema === undefined) {
      const inherited = context === this.parent?.attempt.step.run.context;
      this.context = inherited ? context : (freezeContext(context) as Loose);
      return;
    }
    // Programs from before `context` existed pass these values in `configurable`.
    return andThen(validate(contextSchema, context ?? this.configurable), (result) => {
      if (result.issues) {
        const advice = context === undefined ? " Context is not saved: pass it to every call, resumes included." : "";
        const message = `The run's context is invalid: ${describeIssues(result.issues)}.${advice}`;
        throw new GraphValueError("INVALID_CONTEXT", message, { cause: result.issues });
      }
      this.context = freezeContext({ ...context, ...(result.value as object) }) as Loose;
    });
  }

  /** Aborts the run's signal. */
  stop(reason: unknown): void {
    if (this.signal.aborted) return;
    this.#controller.abort(reason);
    this.onStop?.(reason);
  }

  /** Lets go of the signals that the run was following. */
  unlink(): void {
    for (const unlink of this.#unlink) unlink();
  }
}
