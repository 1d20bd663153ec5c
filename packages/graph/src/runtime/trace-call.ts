import type { CallInfo } from "../events/run-event.ts";
import { integration } from "./integration.ts";
import type { CallTrace, TaskScope } from "./task-scope.ts";

/**
 * Starts a model call, or a tool call that no ToolNode makes, for the listeners of `task` and for any callbacks: those
 * that the call is `given`, and those of the code around it. Undefined if there are none.
 */
export function traceCall(
  task: TaskScope | undefined,
  given: unknown,
  describe: () => CallInfo,
): CallTrace | undefined {
  const ofRun = task?.listening("call:start") ? task.startCall(describe(), true) : undefined;
  return integration?.traceCall(given, () => ofRun?.info ?? describe(), ofRun) ?? ofRun;
}
