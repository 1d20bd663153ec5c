import { hasAsyncContext, type Loose } from "@pawl/base";
import type { RunControl } from "../node/run-control.ts";
import type { ExecutionInfo, Runtime, ServerInfo } from "../node/runtime.ts";
import type { BaseStore } from "../store.ts";
import { raiseInterrupt } from "./raise-interrupt.ts";
import { requireScope, type Scope } from "./scope.ts";
import { interruptWith, linkedScope, linkRuntime, withRuntime } from "./with-runtime.ts";

const interrupt: Runtime["interrupt"] = (value, options) => raiseInterrupt(requireScope("interrupt"), value, options);

/** A node's runtime. Run-wide fields are shared by all tasks, and per-task fields are built only when they are read. */
export class NodeRuntime implements Runtime {
  readonly #scope: Scope;
  readonly context: Loose;
  declare configurable: Loose;
  #configurable: Loose | undefined;
  readonly store: BaseStore | undefined;
  readonly writer: (chunk: unknown) => void;
  readonly signal: AbortSignal;
  readonly tags: string[] | undefined;
  readonly recursionLimit: number;
  callbacks: unknown;

  /** An own property, so that a copy of the runtime has it. */
  static readonly #lazyConfigurable: PropertyDescriptor & ThisType<NodeRuntime> = {
    enumerable: true,
    configurable: true,
    get() {
      const { run, namespace, taskId } = this.#scope.attempt;
      this.#configurable ??= { ...run.configurable, checkpoint_ns: namespace, __pregel_task_id: taskId };
      return this.#configurable;
    },
    set(value: Loose) {
      this.#configurable = value;
    },
  };

  constructor(scope: Scope, callbacks: unknown) {
    const { run } = scope.attempt;
    this.#scope = scope;
    this.context = run.context as Loose;
    Object.defineProperty(this, "configurable", NodeRuntime.#lazyConfigurable);
    this.store = run.store;
    this.writer = hasAsyncContext ? run.writer : (chunk) => withRuntime(this, () => run.writer(chunk));
    this.signal = scope.signal;
    this.tags = run.config.tags;
    this.recursionLimit = run.recursionLimit;
    this.callbacks = callbacks;
    linkRuntime(this, scope);
  }

  /** The scope that a runtime belongs to; undefined for any other object. */
  static scopeOf(config: object | undefined): Scope | undefined {
    return config !== undefined && #scope in config ? config.#scope : linkedScope(config);
  }

  get metadata(): Record<string, unknown> {
    return this.#scope.attempt.metadata;
  }

  get executionInfo(): ExecutionInfo {
    const { run, step, taskId, namespace, number, startedAt } = this.#scope.attempt;
    return {
      checkpointId: step.id,
      checkpointNs: namespace,
      taskId,
      threadId: run.threadId,
      runId: run.runId,
      nodeAttempt: number,
      nodeFirstAttemptTime: startedAt,
    };
  }

  get serverInfo(): ServerInfo | undefined {
    return this.#scope.attempt.run.config.serverInfo;
  }

  get control(): RunControl | undefined {
    return this.#scope.attempt.run.config.control;
  }

  get interrupt(): Runtime["interrupt"] {
    return hasAsyncContext ? interrupt : (value, options) => interruptWith(this, () => interrupt(value, options));
  }

  get heartbeat(): () => void {
    return () => this.#scope.attempt.watchdog?.heartbeat();
  }
}
