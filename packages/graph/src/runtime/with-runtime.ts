// On a host without async context, code that has awaited finds its task through the runtime that it passes.
import { GraphValueError, hasAsyncContext } from "@pawl/base";
import { ambient } from "./ambient.ts";
import type { Scope } from "./scope.ts";
import type { TaskScope } from "./task-scope.ts";

/** Enumerable, so that `{ ...runtime, tags }` leads to the task too. */
const SCOPE = Symbol("pawl.scope");

/** Attaches its task to a runtime, on a host without async context. */
export function linkRuntime(runtime: object, task: TaskScope | undefined): void {
  if (!hasAsyncContext && task !== undefined) Object.assign(runtime, { [SCOPE]: task });
}

/** The scope that `linkRuntime` gave a runtime. */
export const linkedScope = (runtime: object | undefined): Scope | undefined =>
  hasAsyncContext ? undefined : (runtime as { [SCOPE]?: Scope } | undefined)?.[SCOPE];

/**
 * Calls `code` as part of the node or tool that was given `runtime`. A browser needs this for a `task()` call that
 * comes after an await. On a host with async context it only calls `code`.
 */
export function withRuntime<Result>(runtime: object | undefined, code: () => Result): Result {
  const scope = linkedScope(runtime);
  return scope === undefined || ambient.getStore() !== undefined ? code() : scope.enter(code, undefined);
}

/** Calls the `interrupt` of a runtime. */
export function interruptWith<Answer>(runtime: object, interrupt: () => Answer): Answer {
  // The caller may be inside a running unit, and an answer that is saved outside its unit could reach the wrong call.
  if (ambient.getStore() === undefined && linkedScope(runtime)?.hasUnitsUnderWay) {
    throw new GraphValueError(
      "NO_ASYNC_CONTEXT",
      "This host has no async context, so runtime.interrupt() cannot tell whether a running task called it. " +
        "In a task, use the runtime that getConfig() gives before the task's first await. Elsewhere, await the tasks first.",
    );
  }
  return withRuntime(runtime, interrupt);
}
