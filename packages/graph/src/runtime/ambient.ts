import { createAsyncContext, GraphValueError } from "@pawl/base";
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

/** Holds the ambient of the code that is running. */
export const ambient = createAsyncContext<Ambient>();

/** The error for a function named `caller` that makes no sense outside a run. */
export const outsideRun = (caller: string): GraphValueError =>
  new GraphValueError("OUTSIDE_RUN", `${caller}() works only inside a node or tool of a running graph.`);

/** The current ambient, for a function named `caller`. */
export function requireAmbient(caller: string): Ambient {
  const current = ambient.getStore();
  if (current === undefined) throw outsideRun(caller);
  return current;
}
