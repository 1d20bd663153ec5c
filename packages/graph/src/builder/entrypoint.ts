import { checkOptions, GraphValueError, type Loose } from "@pawl/base";
import { ENTRYPOINT_KEYS, EntrypointFinal } from "../checkpoint/entrypoint-state.ts";
import { END, INTERRUPT, START } from "../constants.ts";
import type { Runtime } from "../node/runtime.ts";
import { type TimeoutPolicy, toTimeoutPolicy } from "../node/timeout-policy.ts";
import type { Run } from "../runtime/run.ts";
import { requireScope } from "../runtime/scope.ts";
import { thaw } from "../state/freeze.ts";
import type { Action } from "../table/graph-table.ts";
import type { CompileOptions } from "./compile.ts";
import { CompiledStateGraph } from "./compiled-graph.ts";
import { entrypointTable } from "./entrypoint-table.ts";

/** How an entrypoint is named and where it keeps things. */
export interface EntrypointOptions
  extends Pick<CompileOptions, "checkpointer" | "store" | "cache" | "description" | "version" | "migrations"> {
  name: string;
  /** Fails a call that takes longer than this many milliseconds. */
  timeout?: number | TimeoutPolicy | undefined;
}

type Returned<Result> =
  Awaited<Result> extends infer Each ? (Each extends EntrypointFinal<infer Value> ? Value : Each) : never;

/** The graph that `entrypoint` returns. Its state is its latest result. */
export type Entrypoint<Input, Output, Context = Loose> = CompiledStateGraph<
  Output,
  Loose[string],
  string,
  Input,
  Output,
  Context
>;

const OPTIONS = ["name", "checkpointer", "store", "cache", "description", "timeout", "version", "migrations"];

/** Makes a graph of a function. It restarts from its top after an interrupt or a crash, so put side effects in `task()`. */
export function entrypoint<Input, Result, Context = Loose>(
  nameOrOptions: string | EntrypointOptions,
  code: (input: Input, runtime: Runtime<Context>) => Result,
): Entrypoint<Input, Returned<Result>, Context> {
  const given: EntrypointOptions = typeof nameOrOptions === "string" ? { name: nameOrOptions } : nameOrOptions;
  const isNamed = typeof given?.name === "string" && ![START, END, INTERRUPT].includes(given.name);
  if (!isNamed || typeof code !== "function" || /Generator/.test(code.constructor.name)) {
    throw new GraphValueError(
      "INVALID_OPTION",
      'entrypoint() takes a name and a function that is no generator: entrypoint("refund", async (input) => ...).',
    );
  }
  checkOptions(given, OPTIONS, "entrypoint()");
  const { timeout, ...options } = given;
  const table = entrypointTable(code as Action, options, { timeout: toTimeoutPolicy(timeout) });
  return new CompiledStateGraph({ table, defaults: undefined });
}

/** Returns `value` to the caller, and keeps `save` for the thread's next call. */
entrypoint.final = <Value = undefined, Saved = undefined>(parts: {
  value?: Value;
  save?: Saved;
}): EntrypointFinal<Value, Saved> => new EntrypointFinal(parts.value as Value, parts.save as Saved);

/** A copy of what the running entrypoint last returned or saved on this thread. Undefined in its first call. */
export function getPreviousState<State = unknown>(): State {
  let run: Run | undefined = requireScope("getPreviousState").attempt.run;
  while (run !== undefined && run.graph.entrypoint === undefined) run = run.parent?.run;
  return thaw(run?.step?.values[ENTRYPOINT_KEYS.previous]) as State;
}
