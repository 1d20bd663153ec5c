import type { RunListener } from "../events/run-event.ts";
import type { RunConfig } from "./config.ts";
import type { TaskScope } from "./task-scope.ts";

/** A call of a graph that is about to start. */
export interface StartingRun {
  /** With all that it inherits, apart from callbacks. */
  readonly config: RunConfig;
  /** The task that calls it. */
  readonly caller: TaskScope | undefined;
  /** Whether a pause in it pauses its caller too. */
  readonly attached: boolean;
}

/** How the engine works with LangChain, of which it knows nothing itself. */
export interface Integration {
  /** What the code around a call of a graph has set for it. `own` is what the call was given. */
  outerConfig(own: RunConfig): RunConfig | undefined;
  /** What tells a run's `callbacks`, and those of the code around it, of its events. Undefined if there are none. */
  listenerFor(run: StartingRun): RunListener | undefined;
  /** See `TaskScope.callbacksWith`. */
  callbacksIn(task: TaskScope, given: unknown): unknown;
}

/** Undefined where the engine is used without the `pawl` entry point. */
export let integration: Integration | undefined;

/** Sets the one integration. */
export function setIntegration(given: Integration): void {
  integration = given;
}
