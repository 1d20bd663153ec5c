import { GraphValueError, type Loose, quote } from "@pawl/base";
import { contextKeysOf, type LogRecord, type Run, readContext, type SavedCheckpoint } from "@pawl/graph";
import type { CodeOptions, ContextQuery } from "./options.ts";

/** The error for a value that the thread does not have, and that the replay was not given. */
export function missingValue(path: string): GraphValueError {
  const option = path.startsWith("configurable.") ? "configurable" : "context";
  const message = `The replay needs ${quote(path)}, whose value a thread does not save. Give it in the ${option} option.`;
  return new GraphValueError("MISSING_CONTEXT", message);
}

/** Works out the context that each replayed graph gets. A key that was not given fails the replay only if it is read. */
export class Contexts {
  readonly #threadId: string;
  readonly #given: CodeOptions["context"];
  readonly #fail: (error: Error) => never;
  readonly #byRunId = new Map<string, Promise<Loose | undefined>>();
  /** For a child graph: whether it has its parent's context. */
  readonly #inherits = new WeakMap<Run, boolean>();
  /** What each guarded context was made from. */
  readonly #unguarded = new WeakMap<object, Loose>();
  /** Those of the step at which the thread's own graph stands. */
  #keys: readonly string[] = [];

  constructor(threadId: string, given: CodeOptions["context"], fail: (error: Error) => never) {
    this.#threadId = threadId;
    this.#given = given;
    this.#fail = fail;
  }

  /** Sets the context of `run` for an attempt that found `log`. Gives it without its guards. */
  async enter(run: Run, saved: SavedCheckpoint, log: readonly LogRecord[]): Promise<Loose | undefined> {
    const { runId, metadata = {} } = { ...saved.checkpoint, ...log.findLast((record) => record.kind === "resumed") };
    if (run.parent === undefined) this.#keys = contextKeysOf({ checkpoint: saved.checkpoint, log });
    else if (!this.#inherits.has(run)) this.#inherits.set(run, run.config.context === run.parent.run.context);
    const { value, lacks } = await this.#read(run, { threadId: this.#threadId, runId, metadata });
    run.context = lacks === undefined ? value : this.#guard(value ?? {}, lacks);
    return value;
  }

  async #read(run: Run, query: ContextQuery): Promise<{ value?: Loose | undefined; lacks?: (key: string) => boolean }> {
    const { graph, config, configurable, parent } = run;
    const above = parent && this.#inherits.get(run) ? await this.#read(parent.run, query) : undefined;
    const own = config.context && (this.#unguarded.get(config.context) ?? config.context);
    const given = above ? above.value : parent ? own : ((await this.#resolve(query)) ?? own);
    const source = given ?? (graph.contextSchema && configurable);
    const missing = parent ? [] : this.#keys.filter((key) => source?.[key] === undefined);
    const lacks = missing.length > 0 ? (key: string) => missing.includes(key) : above?.lacks;
    if (above && graph.contextSchema === undefined) return above;
    try {
      const { value } = await readContext(graph.contextSchema, given, configurable);
      return lacks ? { value, lacks } : { value };
    } catch (error) {
      if (lacks === undefined) this.#fail(error as Error);
      // Without the schema's defaults, the value of any absent key is unknown.
      return { value: given, lacks: (key) => lacks(key) || (given?.[key] === undefined && key !== "then") };
    }
  }

  #resolve(query: ContextQuery): Promise<Loose | undefined> {
    const given = this.#given;
    const known =
      this.#byRunId.get(query.runId) ?? (async () => (typeof given === "function" ? given(query) : given))();
    this.#byRunId.set(query.runId, known);
    return known.catch(this.#fail);
  }

  #guard(value: Loose, lacks: (key: string) => boolean): Loose {
    const target = { ...Object.fromEntries(this.#keys.map((key) => [key, undefined])), ...value };
    const get = (_: Loose, key: string | symbol): unknown =>
      typeof key === "string" && !(key in Object.prototype) && lacks(key)
        ? this.#fail(missingValue(`context.${key}`))
        : Reflect.get(target, key);
    const guarded = new Proxy(target, { get });
    this.#unguarded.set(guarded, value);
    return guarded;
  }
}
