import { type AsyncContext, createAsyncContext, GraphValueError, hasAsyncContext } from "@pawl/base";
import type { Runtime } from "../node/runtime.ts";
import type { Values } from "../state/field.ts";

/** What code can reach from anywhere inside a node or router. */
export interface Ambient {
  readonly runtime: Runtime;
  /** The task's input. */
  readonly input: unknown;
  /** The graph's whole state at this step. */
  readonly state: Values;
}

const SHARED = Symbol.for("pawl.ambient");
const holder: { [SHARED]?: AsyncContext<Ambient> } = hasAsyncContext ? (globalThis as object) : {};
holder[SHARED] ??= createAsyncContext();

/**
 * The async context of the running code. All copies of Pawl in a process share it, so that each can detect the others'
 * runs.
 */
export const ambient: AsyncContext<Ambient> = holder[SHARED];

/**
 * The error for a host without async context, which cannot tell whether a call is inside a run. `instead` is the call
 * to use.
 */
export const noAsyncContext = (
  caller: string,
  instead = `withRuntime(runtime, () => ${caller}(...))`,
): GraphValueError =>
  new GraphValueError(
    "NO_ASYNC_CONTEXT",
    `${caller}() found no running node or tool. This host has no async context, so after an await it needs the ` +
      `runtime: write ${instead}. On workerd, the nodejs_compat flag gives async context.`,
  );

const WITH_RUNTIME: Record<string, string> = {
  interrupt: "runtime.interrupt(value)",
  getConfig: "const runtime = getConfig() before the first await",
  getStore: "runtime.store",
  getWriter: "runtime.writer",
  getCurrentTaskInput: "getCurrentTaskInput(runtime)",
};

/** The error for a function named `caller` that makes no sense outside a run. */
export const outsideRunError = (caller: string): GraphValueError =>
  hasAsyncContext
    ? new GraphValueError("OUTSIDE_RUN", `${caller}() works only inside a node or tool of a running graph.`)
    : noAsyncContext(caller, WITH_RUNTIME[caller]);

/** The current ambient, for a function named `caller`. */
export function requireAmbient(caller: string): Ambient {
  const current = ambient.getStore();
  if (current === undefined) throw outsideRunError(caller);
  return current;
}
