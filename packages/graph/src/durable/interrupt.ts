import { checkOptions, type Loose } from "@pawl/base";
import { INTERRUPT } from "../constants.ts";
import type { Interrupt, InterruptOptions } from "../node/interrupt.ts";
import { requireScope } from "../runtime/scope.ts";

/**
 * Pauses the run with a value, and returns the answer once `Command({ resume })` brings one. The node or tool then
 * restarts from its top, so put side effects after this call, or in a `task()`. The answer goes only to a call with the
 * same value, or the same `key`.
 */
export function interrupt<Value = unknown, Answer = Loose[string]>(
  value: Value,
  options?: InterruptOptions<Answer>,
): Answer {
  if (options !== undefined) checkOptions(options, ["responseSchema", "key"], "interrupt()");
  return requireScope("interrupt").raise(value, options ?? {});
}

/** Whether a run's result, or a chunk of its `values` or `updates`, says that it paused. */
export function isInterrupted<Value = unknown>(result: unknown): result is { [INTERRUPT]: Interrupt<Value>[] } {
  return Array.isArray((result as Loose | undefined)?.[INTERRUPT]);
}
