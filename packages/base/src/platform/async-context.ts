import { AsyncLocalStorage } from "node:async_hooks";

/** A value that follows code through its awaits and timers. */
export interface AsyncContext<Value> {
  getStore(): Value | undefined;
  run<Args extends unknown[], Result>(value: Value, code: (...args: Args) => Result, ...args: Args): Result;
}

/** A new context, which holds nothing outside `run`. */
export const createAsyncContext = <Value>(): AsyncContext<Value> => new AsyncLocalStorage<Value>();
