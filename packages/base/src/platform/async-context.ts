import { AsyncLocalStorage } from "node:async_hooks";

/** A value that follows code through its awaits and timers. */
export interface AsyncContext<Value> {
  getStore(): Value | undefined;
  run<Args extends unknown[], Result>(value: Value, code: (...args: Args) => Result, ...args: Args): Result;
}

/** Whether contexts follow the user's awaits. Where they do not, they still follow Pawl's own. */
export const hasAsyncContext: boolean = true;

/** A new context, which holds nothing outside `run`. */
export const createAsyncContext = <Value>(): AsyncContext<Value> => new AsyncLocalStorage<Value>();

/** Binds a callback to the current async context, for user code that calls it after an await. Node needs no binding. */
export const keepContext = <Callback>(callback: Callback): Callback => callback;
