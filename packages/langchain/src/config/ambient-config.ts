import { type AsyncContext, createAsyncContext, type Fields, fieldsOf, type Loose } from "@pawl/base";
import { currentTask, ownTask, type TaskScope } from "@pawl/graph";

// This is the only file that depends on LangChain's internals. LangChain code that is called without a config reads one
// from this storage. LangSmith's `traceable` keeps its current run there too.
const STORAGE = Symbol.for("ls:tracing_async_local_storage");
const CHILD_CONFIG = Symbol.for("lc:child_config");
const VARIABLES = Symbol.for("lc:context_variables");

/** The config that LangChain code is to see within a task, given the one that was set around it. */
export type TaskConfig = (task: TaskScope, outer: Fields | undefined) => Fields;

const configIn = (store: unknown): Fields | undefined => (store as Loose | undefined)?.extra?.[CHILD_CONFIG];

/** A store like `outer` with another config. Under a LangSmith tracer it is the run that `traceable` nests in. */
function storeWith(outer: unknown, config: Fields): object {
  const { handlers, _parentRunId: runId } = fieldsOf(config.callbacks) as Loose;
  const tracer = handlers?.find(({ name }: Fields) => name === "langchain_tracer");
  const traced = tracer?.getRunTreeWithTracingConfig?.(runId);
  const base: Loose = traced ?? fieldsOf(outer);
  const store = traced ?? Object.assign(Object.create(Object.getPrototypeOf(base)), base);
  const variables: unknown = (outer as Record<symbol, unknown> | undefined)?.[VARIABLES];
  return Object.assign(store, { extra: { ...base.extra, [CHILD_CONFIG]: config }, [VARIABLES]: variables });
}

/** What was put in the storage, and where. */
class Entry {
  readonly store: unknown;
  /** The store's config, or else the config that was in force when the store was set. */
  readonly config: Fields | undefined;
  /** The task within which it was set; null if it holds only the callbacks for code that is about to run. */
  readonly task: TaskScope | null | undefined;
  /** The store as each task within it sees it. */
  views: WeakMap<TaskScope, object> | undefined;

  constructor(store: unknown, config: Fields | undefined, task: TaskScope | null | undefined) {
    this.store = store;
    this.config = config;
    this.task = task;
  }
}

const NOTHING = new Entry(undefined, undefined, undefined);

/**
 * A replacement for LangChain's storage that merges in the running task's config on read, so that tasks pay nothing to
 * set it.
 */
class Storage {
  readonly #context: AsyncContext<unknown>;
  readonly #taskConfig: TaskConfig;

  constructor(context: AsyncContext<unknown>, taskConfig: TaskConfig) {
    this.#context = context;
    this.#taskConfig = taskConfig;
  }

  get entry(): Entry {
    const held = this.#context.getStore();
    if (held === undefined) return NOTHING;
    return held instanceof Entry ? held : new Entry(held, configIn(held), undefined);
  }

  getStore(): unknown {
    const { entry } = this;
    const task = ownTask();
    const isComplete = entry.task === task && (entry.store === undefined || configIn(entry.store) !== undefined);
    if (task === undefined || isComplete) return entry.store;
    entry.views ??= new WeakMap();
    const view = entry.views.get(task) ?? storeWith(entry.store, this.#taskConfig(task, entry.config));
    entry.views.set(task, view);
    return view;
  }

  #entryFor(store: unknown): Entry {
    return new Entry(store, store === undefined ? undefined : (configIn(store) ?? this.entry.config), ownTask());
  }

  run<Args extends unknown[], Result>(store: unknown, code: (...args: Args) => Result, ...args: Args): Result {
    return this.#context.run(this.#entryFor(store), code, ...args);
  }

  enterWith(store: unknown): void {
    (this.#context as Loose).enterWith(this.#entryFor(store));
  }

  runWithCallbacks<Result>(config: Fields, code: () => Result): Result {
    return this.#context.run(new Entry(storeWith(this.entry.store, config), config, null), code);
  }
}

let storage: Storage | undefined;

/** Takes the place of LangChain's storage, whether or not LangChain has been loaded yet. */
export function shareAmbientConfig(taskConfig: TaskConfig): void {
  const shared = globalThis as { [STORAGE]?: AsyncContext<unknown> };
  storage ??= new Storage(shared[STORAGE] ?? createAsyncContext(), taskConfig);
  shared[STORAGE] = storage;
}

/** The config that LangChain code would get here. */
export const ambientConfig = (): Fields | undefined => configIn(storage?.getStore());

/** The config that was last set, without that of the running task. */
export const lastSetConfig = (): Fields | undefined => storage?.entry.config;

/** The config of a LangChain runnable that is running here, and not merely around the running task. */
export function runnableConfig(): Fields | undefined {
  const entry = storage?.entry;
  return entry?.config !== undefined && entry.task === currentTask() ? entry.config : undefined;
}

/** Runs code in which LangChain uses this config by default. Whatever else the storage held stays visible. */
export function withAmbientConfig<T>(config: (outer: Fields) => Fields, run: () => T): T {
  const store = storage?.getStore();
  return storage === undefined ? run() : storage.run(storeWith(store, config(configIn(store) ?? {})), run);
}

/** Runs the code of a task or call with the callbacks that make it the parent of the runs within it. */
export function withCallbacks<T>(callbacks: unknown, run: () => T, outer?: Fields): T {
  return storage === undefined ? run() : storage.runWithCallbacks({ ...outer, callbacks }, run);
}

/** Runs a handler's code, whose own use of LangChain must not be reported to it. */
export function withoutAmbientConfig<T>(run: () => T): T {
  return storage === undefined ? run() : storage.run(undefined, run);
}
