import type { StreamEventFilters } from "../events/protocol/stream-events-types.ts";
import type { CallInfo, RunListener } from "../events/run-event.ts";
import type { TransformerFactory } from "../node/stream-transformer.ts";
import type { RunConfig, StreamOptions } from "./config.ts";
import type { RunStream } from "./stream.ts";
import type { CallTrace, TaskScope } from "./task-scope.ts";

/** A call of a graph that is about to start. */
export interface StartingRun {
  /** With all that it inherits, apart from callbacks. */
  readonly config: RunConfig;
  /** The task that calls it. */
  readonly caller: TaskScope | undefined;
  /** Whether a pause in it pauses its caller too. */
  readonly attached: boolean;
}

/** A call of `streamEvents`. */
export interface StreamEventsCall {
  /** Streams the graph, with these options on top of the caller's. */
  start(more: StreamOptions): Promise<RunStream<unknown>>;
  readonly options: StreamOptions;
  readonly filters: StreamEventFilters | undefined;
  readonly transformers: readonly TransformerFactory[];
}

/** The hooks through which the engine works with LangChain without importing it. */
export interface Integration {
  /** The ambient LangChain config around a graph call. `own` is the config that the call was given. */
  outerConfig(own: RunConfig): RunConfig | undefined;
  /** A listener that reports a run's events to its own and its ambient `callbacks`. Undefined if there are none. */
  listenerFor(run: StartingRun): RunListener | undefined;
  /** See `TaskScope.callbacksWith`. */
  callbacksIn(task: TaskScope, given: unknown): unknown;
  /** Traces a call for the callbacks that no run listener covers, wrapping `ofRun`. Undefined if there are none. */
  traceCall(given: unknown, describe: () => CallInfo, ofRun: CallTrace | undefined): CallTrace | undefined;
  readonly streamEvents: Record<"v2" | "v3", (call: StreamEventsCall) => unknown>;
}

/** Undefined where the engine is used without the `pawl` entry point. */
export let integration: Integration | undefined;

/** Sets the one integration. */
export function setIntegration(given: Integration): void {
  integration = given;
}
