import type { Loose } from "@pawl/base";
import { type InterruptOptions, interrupt } from "../durable/interrupt.ts";
import type { Attempt } from "../runtime/attempt.ts";
import type { RunConfig, RunControl } from "../runtime/config.ts";
import type { BaseStore } from "../store.ts";

/** Where and when a task is running. */
export interface ExecutionInfo {
  readonly checkpointId: string;
  readonly checkpointNs: string;
  readonly taskId: string;
  readonly threadId: string | undefined;
  readonly runId: string;
  /** 1 for the first attempt. */
  readonly nodeAttempt: number;
  /** Milliseconds since the epoch. */
  readonly nodeFirstAttemptTime: number;
}

/** Who asked a server for this run. */
export interface ServerInfo {
  readonly assistantId: string;
  readonly graphId: string;
  readonly user?: { identity: string } & Loose;
}

/** The second argument of a node or router. It can be passed on as the config of a child graph or model. */
export interface Runtime<Context = Loose> {
  /** The run's read-only context. */
  readonly context: Context;
  readonly configurable: Loose;
  readonly store: BaseStore | undefined;
  /** Sends a value to the `custom` stream mode. */
  readonly writer: (chunk: unknown) => void;
  /** Aborts when the run stops, a sibling task fails, or this attempt times out. */
  readonly signal: AbortSignal;
  readonly tags: string[] | undefined;
  /** The run's and node's metadata, with `langgraph_node`, `langgraph_step` and the like. */
  readonly metadata: Record<string, unknown>;
  readonly recursionLimit: number;
  readonly executionInfo: ExecutionInfo;
  readonly serverInfo: ServerInfo | undefined;
  readonly control: RunControl | undefined;
  /** For LangChain clients that are given this object as their config. */
  callbacks?: Loose[string];
  /** The same as the `interrupt` function. */
  interrupt(value: unknown, options?: InterruptOptions): Loose[string];
  /** Tells an `idleTimeout` that the node is making progress. */
  heartbeat(): void;
}

/** The type that LangGraph.js programs give to the second argument of a node or tool. */
export type LangGraphRunnableConfig<Context = Loose> = Omit<RunConfig<Context>, "context"> &
  Partial<Pick<Runtime<Context>, "context" | "writer" | "executionInfo" | "interrupt" | "heartbeat">>;

/** Fields are shared by all tasks of a run. What is particular to one task is built only if it is read. */
export class NodeRuntime implements Runtime {
  readonly #attempt: Attempt;
  readonly context: Loose;
  readonly configurable: Loose;
  readonly store: BaseStore | undefined;
  readonly writer: (chunk: unknown) => void;
  readonly signal: AbortSignal;
  readonly tags: string[] | undefined;
  readonly recursionLimit: number;
  callbacks: unknown;

  constructor(attempt: Attempt) {
    const { run } = attempt.step;
    this.#attempt = attempt;
    this.context = run.context as Loose;
    this.configurable = run.configurable;
    this.store = run.store;
    this.writer = run.writer;
    this.signal = attempt.signal;
    this.tags = run.config.tags;
    this.recursionLimit = run.recursionLimit;
    this.callbacks = run.config.callbacks;
  }

  /** The attempt that a runtime belongs to; undefined for any other object. */
  static attemptOf(config: object | undefined): Attempt | undefined {
    return config !== undefined && #attempt in config ? config.#attempt : undefined;
  }

  get metadata(): Record<string, unknown> {
    return this.#attempt.metadata;
  }

  get executionInfo(): ExecutionInfo {
    const { step, taskId, namespace, number, startedAt } = this.#attempt;
    return {
      checkpointId: step.id,
      checkpointNs: namespace,
      taskId,
      threadId: step.run.threadId,
      runId: step.run.id,
      nodeAttempt: number,
      nodeFirstAttemptTime: startedAt,
    };
  }

  get serverInfo(): ServerInfo | undefined {
    return this.#attempt.step.run.config.serverInfo;
  }

  get control(): RunControl | undefined {
    return this.#attempt.step.run.config.control;
  }

  get interrupt(): Runtime["interrupt"] {
    return interrupt;
  }

  get heartbeat(): () => void {
    return () => this.#attempt.watchdog?.heartbeat();
  }
}
