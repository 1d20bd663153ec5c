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

/** How the engine works with LangChain, of which it knows nothing itself. */
export interface Integration {
  /** What the code around a call of a graph has set for it. `own` is what the call was given. */
  outerConfig(own: RunConfig): RunConfig | undefined;
  /** What tells a run's `callbacks`, and those of the code around it, of its events. Undefined if there are none. */
  listenerFor(run: StartingRun): RunListener | undefined;
  /** See `TaskScope.callbacksWith`. */
  callbacksIn(task: TaskScope, given: unknown): unknown;
  /** The trace of a call for callbacks that no listener serves, around `ofRun`. Undefined if there are none. */
  traceCall(given: unknown, describe: () => CallInfo, ofRun: CallTrace | undefined): CallTrace | undefined;
  readonly streamEvents: Record<"v2" | "v3", (call: StreamEventsCall) => unknown>;
}

/** Undefined where the engine is used without the `pawl` entry point. */
export let integration: Integration | undefined;

/** Sets the one integration. */
export function setIntegration(given: Integration): void {
  integration = given;
}
