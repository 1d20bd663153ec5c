import type { Loose } from "@pawl/base";
import type { BaseStore } from "../store.ts";
import type { InterruptOptions } from "./interrupt.ts";
import type { RunControl } from "./run-control.ts";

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
  readonly user?: { identity: string; permissions?: readonly string[] | undefined } & Loose;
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
