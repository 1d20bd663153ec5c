import type { Runtime } from "../node/runtime.ts";
import type { BaseStore } from "../store.ts";
import { currentScope, requireScope } from "./scope.ts";

/** The runtime of the running node, from anywhere inside it. */
export const getConfig = (): Runtime => requireScope("getConfig").runtime;

/** The store of the running graph, from anywhere inside it. Undefined if it has none. */
export const getStore = (): BaseStore | undefined => requireScope("getStore").runtime.store;

/** The function that feeds the `custom` stream mode, from anywhere inside a run. */
export const getWriter = (): ((chunk: unknown) => void) => requireScope("getWriter").runtime.writer;

/** The input of the running node, from anywhere inside it. */
export const getCurrentTaskInput = <Input = unknown>(_config?: unknown): Input =>
  requireScope("getCurrentTaskInput").input as Input;

/** "currentState" gives the state of the running graph. Undefined outside a run. */
export const getContextVariable = <Value = unknown>(name: "currentState"): Value | undefined =>
  name === "currentState" ? (currentScope()?.state as Value | undefined) : undefined;

/** A key for the running tool call, `task()` or node, which stays the same across retries, resumes and crashes. */
export const getIdempotencyKey = (): string => requireScope("getIdempotencyKey").idempotencyKey;
