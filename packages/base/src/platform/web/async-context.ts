import type * as Node from "../async-context.ts";

type Storage = new <Value>() => Node.AsyncContext<Value>;

/** Next.js's edge runtime has a global, and workerd has Node's module if it runs with nodejs_compat. */
function findStorage(): Storage | undefined {
  const host: typeof globalThis & { AsyncLocalStorage?: Storage } = globalThis;
  return host.AsyncLocalStorage ?? host.process?.getBuiltinModule?.("node:async_hooks")?.AsyncLocalStorage;
}

const HostStorage = findStorage();

type Frame = ReadonlyMap<object, unknown>;

/** The value of each context. It is set only during a synchronous call, so no other run can ever see it. */
let frame: Frame = new Map();

function runIn<Args extends unknown[], Result>(inner: Frame, code: (...args: Args) => Result, args: Args): Result {
  const outer = frame;
  frame = inner;
  try {
    return code(...args);
  } finally {
    frame = outer;
  }
}

/** A context that lasts until the first await, and goes on in callbacks that `keepContext` has bound. */
class SynchronousContext<Value> implements Node.AsyncContext<Value> {
  getStore(): Value | undefined {
    return frame.get(this) as Value | undefined;
  }

  run<Args extends unknown[], Result>(value: Value, code: (...args: Args) => Result, ...args: Args): Result {
    return runIn(new Map(frame).set(this, value), code, args);
  }
}

export const hasAsyncContext: typeof Node.hasAsyncContext = HostStorage !== undefined;

export const createAsyncContext: typeof Node.createAsyncContext = () => new (HostStorage ?? SynchronousContext)();

/** The web build turns each of Pawl's awaits into a `then`, and passes every callback of a promise through this. */
export const keepContext: typeof Node.keepContext = (callback) => {
  if (typeof callback !== "function" || frame.size === 0) return callback;
  const kept = frame;
  return ((...args: unknown[]) => runIn(kept, callback as (...args: unknown[]) => unknown, args)) as typeof callback;
};
