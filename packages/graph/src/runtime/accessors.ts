import { type Awaitable, andThen, GraphValueError, hasAsyncContext, type TokenUsage } from "@pawl/base";
import type { Runtime } from "../node/runtime.ts";
import { applyWrites } from "../state/apply.ts";
import type { Values } from "../state/field.ts";
import { toWrites } from "../state/write.ts";
import type { BaseStore } from "../store.ts";
import { type Ambient, ambient, requireAmbient } from "./ambient.ts";
import { currentScope, requireScope } from "./scope.ts";
import type { TaskScope } from "./task-scope.ts";
import { withRuntime } from "./with-runtime.ts";

/** Hosts without async context pass `runtime` to identify the task. */
const ambientOf = (caller: string, runtime: object | undefined): Ambient =>
  withRuntime(runtime, () => requireAmbient(caller));

/** The runtime of the running node, from anywhere inside it. */
export const getConfig = (): Runtime => requireAmbient("getConfig").runtime;

/** The store of the running graph, from anywhere inside it. Undefined if it has none. */
export const getStore = (runtime?: object): BaseStore | undefined => ambientOf("getStore", runtime).runtime.store;

/** The function that feeds the `custom` stream mode, from anywhere inside a run. */
export const getWriter = (runtime?: object): ((chunk: unknown) => void) =>
  ambientOf("getWriter", runtime).runtime.writer;

/** Sends a value to the `custom` stream mode, from anywhere inside a run. */
export const writer = (chunk: unknown): void => requireAmbient("writer").runtime.writer(chunk);

/** The running task, for a function named `caller`. `runtime` is for a host without async context. */
export const requireTask = (caller: string, runtime: object | undefined): TaskScope =>
  withRuntime(runtime, () => requireScope(caller));

/** The input of the running node, from anywhere inside it. */
export const getCurrentTaskInput = <Input = unknown>(runtime?: unknown): Input =>
  ambientOf("getCurrentTaskInput", runtime as object | undefined).input as Input;

/** "currentState" gives the state of the running graph. Undefined outside a run. */
export function getContextVariable<Value = unknown>(name: "currentState"): Value | undefined {
  if (name !== "currentState") return undefined;
  return (hasAsyncContext ? ambient.getStore() : requireAmbient("getContextVariable"))?.state as Value | undefined;
}

/** A key for the running tool call, `task()` or node, which stays the same across retries, resumes and crashes. */
export const getIdempotencyKey = (): string => requireScope("getIdempotencyKey").idempotencyKey;

/** The nodes that ran in the step before the running node's. It is `[START]` right after a run's input. */
export const getPreviousNodes = (): readonly string[] => requireScope("getPreviousNodes").attempt.step.writers;

/** The state keys of the graph that `Command.PARENT` would address. Undefined if the running graph has no parent. */
export function getParentKeys(): string[] | undefined {
  const fields = requireScope("getParentKeys").attempt.run.parent?.run.graph.fields;
  return fields && [...fields.keys()];
}

/** What `state` would be after `update`, by the schemas and reducers of the running graph. Nothing is written. */
export function previewUpdate<State extends object>(state: State, update: object): Awaitable<State> {
  const { run, node } = requireScope("previewUpdate").attempt;
  const { fields } = run.graph;
  const checked = toWrites(fields, state as Values, Object.entries(update), node.name);
  return andThen(checked, (writes) => applyWrites(fields, state as Values, [{ node: node.name, writes }]) as State);
}

/** Counts a model call that Pawl does not see, such as one through a provider's own SDK, from anywhere inside a run. */
export function recordUsage(model: string, usage: TokenUsage, runtime?: object): void {
  if (!(usage?.input_tokens >= 0 && usage.output_tokens >= 0)) {
    throw new GraphValueError(
      "INVALID_OPTION",
      "recordUsage needs { input_tokens, output_tokens }, as numbers from 0 up.",
    );
  }
  requireTask("recordUsage", runtime).countUsage(model, usage, false);
}

/** Throws during a replay, because the call `what` would write to a thread. */
export function refuseInReplay(what: string): void {
  const scope = currentScope();
  scope?.attempt.run.standIns?.refuse(scope, what);
}
