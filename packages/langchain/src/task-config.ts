import { type Fields, fieldsOf } from "@pawl/base";
import { currentTask, type RunConfig, type TaskScope } from "@pawl/graph";
import { CallbackManager } from "./callbacks/manager.ts";
import { lastSetConfig, runnableConfig } from "./config/ambient-config.ts";
import { DirectCalls, isListenedTo } from "./direct-calls.ts";

/** One manager for several values of `callbacks`, without the handler that reports to an enclosing task. */
export function userCallbacks(...sources: unknown[]): CallbackManager {
  const manager = CallbackManager.of(...sources);
  for (const handler of manager.handlers) if (handler instanceof DirectCalls) manager.removeHandler(handler);
  return manager;
}

/** The callbacks for LangChain code in a task: the `given` ones, those in force, and one that reports to the run. */
export function callbacksIn(
  task: TaskScope,
  given: unknown,
  inForce = lastSetConfig()?.callbacks,
  certain = false,
): unknown {
  // Every node gets callbacks, but most call no LangChain code. So do not build a manager only to count tokens.
  const counts = (certain || given !== undefined || inForce !== undefined) && task.countsUsage;
  const listened = counts || isListenedTo(task);
  if (!listened && inForce === undefined) return given;
  const manager = userCallbacks(inForce, given);
  manager._parentRunId = (fieldsOf(inForce)._parentRunId as string | undefined) ?? manager._parentRunId;
  if (listened) manager.addHandler(DirectCalls.of(task));
  return manager;
}

/** What LangChain code in a task gets as its config. */
export function taskConfig(task: TaskScope, outer: Fields | undefined): Fields {
  const { runtime, signal } = task;
  const { configurable, tags = [], metadata, recursionLimit, store, context, writer } = runtime;
  const { interrupt, heartbeat, executionInfo, serverInfo, control } = runtime;
  // What a runnable set within this node still holds in the tool calls and `task()` calls that it makes.
  const sameNode = fieldsOf(outer?.configurable).__pregel_task_id === configurable.__pregel_task_id;
  return {
    ...{ configurable, tags, metadata: { ...metadata }, recursionLimit, store, context, writer },
    ...{ interrupt, heartbeat, executionInfo, serverInfo, control },
    ...(sameNode && outer),
    signal,
    callbacks: callbacksIn(task, undefined, outer?.callbacks, true),
  };
}

/** What a graph inherits from a LangChain runnable that calls it. */
export function outerConfig(own: RunConfig): RunConfig | undefined {
  const outer = runnableConfig() as RunConfig | undefined;
  if (outer === undefined) return undefined;
  const { tags, metadata, signal, store, context, maxConcurrency, recursionLimit } = outer;
  // A run with its own thread does not inherit the runnable's user or checkpoint.
  const isApart = own.configurable?.thread_id !== undefined && currentTask() === undefined;
  const configurable = isApart ? undefined : outer.configurable;
  return { configurable, tags, metadata, signal, store, context, maxConcurrency, recursionLimit };
}
