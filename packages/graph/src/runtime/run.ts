import { type Awaitable, GraphValueError, type Loose, linkSignal, newId, onAbort, setTimer } from "@pawl/base";
import { childNamespace, sharedNamespace } from "../checkpoint/namespace.ts";
import type { Branch, Caller, Checkpoint, Place } from "../checkpoint/saved.ts";
import type { Author, Step } from "../checkpoint/step.ts";
import { RunTimeoutError } from "../errors.ts";
import { Emitter } from "../events/emitter.ts";
import type { RunListener } from "../events/run-event.ts";
import type { BaseCache } from "../node/cache.ts";
import type { BaseStore } from "../store.ts";
import type { GraphTable } from "../table/graph-table.ts";
import type { Attempt } from "./attempt.ts";
import { checkedStore } from "./checked-store.ts";
import {
  type ConfiguredGraph,
  checkConfig,
  mergeConfigs,
  type RunConfig,
  withOutputKeys,
  withoutTask,
} from "./config.ts";
import { integration } from "./integration.ts";
import { NodeRuntime } from "./node-runtime.ts";
import type { StandIns } from "./replay-stand-ins.ts";
import { currentScope, type Scope } from "./scope.ts";
import type { Thread } from "./thread.ts";
import type { WaitList } from "./wait-list.ts";

const DEFAULT_RECURSION_LIMIT = 25;

/** The most graphs that may be running inside one another. */
const MAX_NESTING = 100;

/** What a stream adds to its run. */
export interface StreamReader {
  listener: RunListener;
  /** Resolves when the reader is ready for another step. */
  ready(): Awaitable<void>;
}

/**
 * The scope that is calling a graph, if any. A call from code that outlived its task, such as a timer, is an
 * independent run. After a pause it must have its own thread for that, because otherwise the restarted task would
 * repeat it.
 */
function callingScope(given: RunConfig | undefined, own: RunConfig): Scope | undefined {
  const scope = currentScope() ?? NodeRuntime.scopeOf(given);
  if (scope?.outcome === undefined) return scope;
  const threadId: unknown = own.configurable?.thread_id;
  const hasThread = threadId !== undefined && threadId !== scope.attempt.run.configurable.thread_id;
  return scope.outcome === "paused" && !hasThread ? scope : undefined;
}

function inheritedConfig({ config, configurable, context }: Run): RunConfig {
  const { recursionLimit, maxConcurrency, store, tags, metadata, onMismatch, serverInfo, control } = config;
  const inherited = { recursionLimit, maxConcurrency, store, tags, metadata, onMismatch, serverInfo, control };
  return { ...inherited, savePrompts: config.savePrompts, configurable, context };
}

/** One call of a graph: all that its steps and tasks share. */
export class Run implements Author {
  readonly graph: GraphTable;
  readonly name: string | undefined;
  readonly config: RunConfig;
  /** The scope in which this graph was called, and the attempt that it is part of. */
  readonly callerScope: Scope | undefined;
  readonly parent: Attempt | undefined;
  /** The run that a pause here pauses too. A child that was given a thread of its own has none. */
  readonly attachedTo: Run | undefined;
  readonly configurable: Loose;
  readonly store: BaseStore | undefined;
  readonly recursionLimit: number;
  readonly signal: AbortSignal;
  readonly events: Emitter | undefined;
  readonly readers: readonly StreamReader[];
  /** Set while a thread is replayed. */
  readonly standIns: StandIns | undefined;
  /** The options that `store` was derived from, which a child inherits. */
  readonly #stores: Pick<RunConfig, "store" | "storeFor">;
  readonly #depth: number;
  readonly #controller: AbortController;
  readonly #unlink: (() => void)[];
  #id: string | undefined;
  #ns: string | undefined;
  /** For a child, which call of which task it is. */
  caller: Caller | undefined;
  /** For a child that goes on after its parent was updated from outside: the state that it had been given. */
  beforeUpdate: Loose | undefined;
  context: Loose | undefined;
  /** Only for the run that has taken its thread. */
  contextKeys: readonly string[] | undefined;
  thread: Thread | undefined;
  ownsThread = false;
  /** Whether it was stopped from outside, by its caller or with the task that called it, before anything failed. */
  cancelled = false;
  /** For the run that takes a thread: when it was asked for. */
  requestedAt = 0;
  /** For a child: whether it is a node of its parent, rather than being called by one. */
  isNode = false;
  /** Only on an `owner`, once a wait has begun. */
  waits: WaitList | undefined;
  place: Place = { ns: "" };
  /** The step that is running, or at which the run ended. */
  step: Step | undefined;
  /** Tells the running step that the run was stopped. This is cheaper than adding an abort listener on each step. */
  onStop: ((reason: unknown) => void) | undefined;

  constructor(
    { table, defaults, name }: ConfiguredGraph,
    given: RunConfig | undefined,
    reader?: StreamReader,
    standIns?: StandIns,
  ) {
    const own = mergeConfigs(defaults, NodeRuntime.scopeOf(given) === undefined ? given : undefined);
    const scope = callingScope(given, own);
    const above = scope?.attempt.run;
    const outer = integration?.outerConfig(own);
    const base = above === undefined ? outer : mergeConfigs(inheritedConfig(above), outer);
    const config = withoutTask(base === undefined ? own : mergeConfigs(base, own));
    checkConfig(table, config);
    this.#depth = above === undefined ? 1 : above.#depth + 1;
    if (this.#depth > MAX_NESTING) {
      throw new GraphValueError("NESTING_TOO_DEEP", `Graphs are calling one another more than ${MAX_NESTING} deep.`);
    }

    const { checkpoint_id: _id, checkpoint_ns: _ns, checkpoint_map: _map, ...configurable } = config.configurable ?? {};
    this.standIns = standIns ?? (scope ?? currentScope())?.attempt.run.standIns;
    this.graph = withOutputKeys(table, config);
    this.name = name ?? table.options.name;
    this.config = config;
    this.callerScope = scope;
    this.parent = scope?.attempt;
    this.configurable = configurable;
    this.attachedTo = configurable.thread_id === above?.configurable.thread_id ? above : undefined;
    const stores = above === undefined ? undefined : above.#stores;
    this.#stores = {
      store: config.store ?? stores?.store ?? table.options.store,
      storeFor: config.storeFor ?? stores?.storeFor,
    };
    this.store = checkedStore(this.#stores.storeFor?.(this.#stores.store) ?? this.#stores.store);
    this.recursionLimit = config.recursionLimit ?? DEFAULT_RECURSION_LIMIT;

    const callbacks = integration?.listenerFor({ config, caller: scope, attached: this.attachedTo !== undefined });

    this.#controller = linkSignal().controller;
    this.signal = this.#controller.signal;
    const cancel = (reason: unknown): void => this.cancel(reason);
    this.#unlink = [onAbort(scope?.signal, cancel), onAbort(config.signal, cancel)];
    if (config.timeout !== undefined) this.#unlink.push(this.stopAfter("timeout", config.timeout));

    const inherited = above?.readers ?? [];
    this.readers = reader === undefined ? inherited : [...inherited, reader];
    let { listeners } = config;
    if (callbacks !== undefined) listeners = [...(listeners ?? []), callbacks];
    if (reader !== undefined) listeners = [...(listeners ?? []), reader.listener];
    // A replay must not be reported to tracers and callbacks.
    if (this.standIns !== undefined) listeners = undefined;
    if (listeners !== undefined || above?.events !== undefined) {
      const parentId = above?.events && scope?.eventId;
      this.events = new Emitter(listeners ?? [], above?.events, () => ({
        // A `runId` may be given to several runs, even at once.
        id: newId(),
        parentId,
        runId: this.runId,
        ns: this.ns === "" ? [] : this.ns.split("|"),
        // A graph's own stream shows all its keys, unless it was told which.
        outputKeys: reader === undefined || this.graph !== table || table.valueKey ? this.graph.outputKeys : undefined,
        valueKey: this.graph.valueKey,
      }));
    }
  }

  /** Shared with attached children. */
  get runId(): string {
    this.#id ??= this.attachedTo?.runId ?? this.config.runId ?? this.config.idempotencyKey ?? newId();
    return this.#id;
  }

  /** The `idempotencyKey` of the outermost run. */
  get #key(): string | undefined {
    return this.attachedTo === undefined ? this.config.idempotencyKey : this.attachedTo.#key;
  }

  get runKey(): string | undefined {
    const key = this.#key;
    return key === this.runId ? undefined : key;
  }

  /** Whether a checkpoint or resume was saved by this run, or by an earlier try of it. A `runId` alone may be reused. */
  made({ runId, runKey = runId }: Pick<Checkpoint, "runId" | "runKey">): boolean {
    if (this.attachedTo !== undefined) return this.attachedTo.made({ runId, runKey });
    return this.#key === undefined ? this.config.runId === undefined && runId === this.runId : runKey === this.#key;
  }

  get metadata(): Checkpoint["metadata"] {
    return this.config.metadata;
  }

  get branch(): Branch | undefined {
    return this.ownsThread ? this.thread?.branch : undefined;
  }

  get threadId(): string | undefined {
    const id: unknown = this.configurable.thread_id;
    return id === undefined || id === null ? undefined : String(id);
  }

  /** The outermost run that pauses together with this one and shares its thread, or its lack of one. */
  get owner(): Run {
    const above = this.attachedTo;
    return above === undefined || above.thread !== this.thread ? this : above.owner;
  }

  /** Notes that the run has raised an interrupt, so that a parallel `sleep` pauses too instead of delaying it. */
  noteInterrupt(): void {
    if (this.thread !== undefined) this.thread.interruptedAt = this.thread.rootStep;
  }

  /** The threads of this run and of those that it is inside of. */
  get heldThreads(): Thread[] {
    return [...(this.parent?.run.heldThreads ?? []), ...(this.thread === undefined ? [] : [this.thread])];
  }

  /** Whether it is a child that keeps one state across its calls. */
  get stateful(): boolean {
    return this.graph.options.checkpointer === true;
  }

  /** The namespace of the run's events. */
  get ns(): string {
    this.#ns ??= this.namespaceBelow(this.parent?.run.ns ?? "");
    return this.#ns;
  }

  /** The run's namespace, given its parent's. */
  namespaceBelow(parentNs: string): string {
    if (this.parent === undefined) return "";
    const ns = childNamespace(parentNs, this.parent.segment, this.caller as Caller);
    return this.stateful ? sharedNamespace(ns) : ns;
  }

  readonly writer = (data: unknown): void => {
    const scope = currentScope();
    scope?.attempt.noteOutput();
    if (!this.events?.wants("custom")) return;
    this.events.emit("custom", { taskId: scope?.attempt.taskId, data }, scope?.attempt.run.events && scope.eventId);
  };

  /** The cache of this graph, or else of the one above it. */
  get cache(): BaseCache | undefined {
    return this.config.cache ?? this.graph.options.cache ?? this.parent?.run.cache;
  }

  /** Stops the run after `ms`, unless the returned function is called first. */
  stopAfter(option: "timeout" | "stepTimeout", ms: number): () => void {
    const timer = setTimer(ms, () => this.stop(new RunTimeoutError(option, ms)));
    return () => timer.cancel();
  }

  /** Stops the run for a reason that is no failure of its own. */
  cancel(reason: unknown): void {
    this.cancelled ||= !this.signal.aborted;
    this.stop(reason);
  }

  /** Aborts the run's signal. */
  stop(reason: unknown): void {
    if (this.signal.aborted) return;
    this.#controller.abort(reason);
    this.onStop?.(reason);
  }

  /** Removes the run's listeners from the abort signals that it follows. */
  unlink(): void {
    for (const unlink of this.#unlink) unlink();
  }
}
