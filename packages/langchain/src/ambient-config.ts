import { type AsyncContext, createAsyncContext, type Fields, fieldsOf } from "@pawl/base";

// LangChain's internals, and the only file that knows them. A client that is called without a config takes the one in
// this storage.
const STORAGE = Symbol.for("ls:tracing_async_local_storage");
const CHILD_CONFIG = Symbol.for("lc:child_config");

const shared = globalThis as { [STORAGE]?: AsyncContext<unknown> };

/** Runs code in which LangChain clients use this config by default. Whatever else the storage held stays visible. */
export function withAmbientConfig<T>(config: (outer: Fields) => Fields, run: () => T): T {
  shared[STORAGE] ??= createAsyncContext();
  const storage = shared[STORAGE];
  const store = fieldsOf(storage.getStore());
  const outer = fieldsOf((store.extra as Record<symbol, unknown> | undefined)?.[CHILD_CONFIG]);
  const extra = { ...fieldsOf(store.extra), [CHILD_CONFIG]: config(outer) };
  return storage.run(Object.assign(Object.create(Object.getPrototypeOf(store)), store, { extra }), run);
}
