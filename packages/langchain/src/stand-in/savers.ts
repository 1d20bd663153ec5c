import { checkOptions, type Fields, fieldsOf, isDeepStrictEqual, type Loose } from "@pawl/base";
import {
  type Checkpointer,
  type ListOptions,
  type RunConfig,
  readHistory,
  type SavedCheckpoint,
  type StateSnapshot,
  StepLog,
} from "@pawl/graph";
import { MemorySaver as PawlMemorySaver, Saver } from "@pawl/savers";
import { workingResult } from "../task/working-copy.ts";
import { NO_SAVER_KIT, NotInPawlError, refuseMembers, refuseMethods } from "./refusals.ts";

/** What LangGraph.js's `getTuple` and `list` give. */
interface CheckpointTuple extends Pick<StateSnapshot, "config" | "parentConfig" | "metadata"> {
  checkpoint: { v: 4; id: string; ts: string; channel_values: Fields; channel_versions: Fields; versions_seen: Fields };
  pendingWrites: [taskId: string, channel: string, value: unknown][];
}

interface TupleOptions {
  limit?: number;
  before?: RunConfig;
  filter?: Fields;
}

function toTuple({ config, parentConfig, metadata, createdAt, values, tasks }: StateSnapshot): CheckpointTuple {
  const pendingWrites = tasks.flatMap(({ id, result, interrupts, error }) =>
    [
      ...Object.entries(result ?? {}),
      ...(interrupts.length > 0 ? [["__interrupt__", interrupts] as const] : []),
      ...(error ? [["__error__", error] as const] : []),
    ].map(([channel, value]): CheckpointTuple["pendingWrites"][number] => [id, channel, value]),
  );
  const checkpoint = {
    v: 4 as const,
    id: config.configurable.checkpoint_id as string,
    ts: createdAt as string,
    channel_values: workingResult(values),
    // Pawl plans a step from the last one's results, and so has no versions.
    channel_versions: {},
    versions_seen: {},
  };
  return { config, checkpoint, metadata, ...(parentConfig && { parentConfig }), pendingWrites };
}

/** The namespace and those of the subgraphs that were called from it. */
async function namespacesFrom(saver: Checkpointer, threadId: string, ns: string): Promise<string[]> {
  const saved = await saver.list(threadId, ns, { limit: Number.MAX_SAFE_INTEGER });
  const childrenOf = ({ log }: SavedCheckpoint): string[] =>
    Object.values(new StepLog(log).tasks).flatMap((task) =>
      [...(task?.units.values() ?? [])].flatMap(({ child }) => child?.ns ?? []),
    );
  const below = [...new Set(saved.flatMap(childrenOf))].map((child) => namespacesFrom(saver, threadId, child));
  return [ns, ...(await Promise.all(below)).flat()];
}

async function* tuplesIn(checkpointer: Saver, threadId: string, ns: string, config: RunConfig, options: TupleOptions) {
  const checkpointId: string | undefined = config.configurable?.checkpoint_id || undefined;
  if (checkpointId !== undefined && !(await checkpointer.get(threadId, ns, checkpointId))) return;
  // Ids grow with time, and `before` may be of another namespace or thread.
  const before: string | undefined = options.before?.configurable?.checkpoint_id;
  const filter = Object.entries(options.filter ?? {}).filter(([, value]) => value !== undefined);
  const limit = before === undefined && filter.length === 0 ? options.limit : undefined;
  for await (const snapshot of readHistory({ root: undefined, checkpointer, threadId, ns, checkpointId }, { limit })) {
    const tuple = toTuple(snapshot);
    const matches = filter.every(([key, value]) => isDeepStrictEqual(tuple.metadata?.[key], value));
    if (matches && (before === undefined || tuple.checkpoint.id < before)) yield tuple;
  }
}

async function* tuplesOfThread(saver: Saver, threadId: string, config: RunConfig, options: TupleOptions) {
  const given: string | undefined = config.configurable?.checkpoint_ns;
  const namespaces = given === undefined ? await namespacesFrom(saver, threadId, "") : [given];
  if (namespaces.length === 1) return yield* tuplesIn(saver, threadId, given ?? "", config, options);
  const tuples: CheckpointTuple[] = [];
  for (const ns of namespaces)
    for await (const tuple of tuplesIn(saver, threadId, ns, config, options)) tuples.push(tuple);
  yield* tuples.sort((a, b) => (a.checkpoint.id < b.checkpoint.id ? 1 : -1));
}

async function* listTuples(saver: Saver, config: RunConfig, options: TupleOptions): AsyncGenerator<CheckpointTuple> {
  checkOptions(options, ["limit", "before", "filter"], "list");
  const given: unknown = config.configurable?.thread_id;
  const threads =
    given === undefined ? await saver.listThreads({ limit: Number.MAX_SAFE_INTEGER }) : [{ threadId: given }];
  let left = options.limit ?? Number.POSITIVE_INFINITY;
  for (const { threadId } of left > 0 ? threads : []) {
    for await (const tuple of tuplesOfThread(saver, String(threadId), config, options)) {
      yield tuple;
      if (--left <= 0) return;
    }
  }
}

/** The methods through which LangGraph.js saves and loads. Pawl calls none of them in that form. */
const UNCALLED = ["get", "getTuple", "list", "put", "putWrites", "getNextVersion", "getDeltaChannelHistory"];

const OBSERVE = "To watch what is saved, use the checkpoints stream mode or a listener.";

type SaverClass = new (...args: Loose[string]) => Saver;

/** One of Pawl's savers, whose `get`, `getTuple` and `list` also take a config and answer as LangGraph.js's do. */
export function withTuples<Base extends SaverClass>(base: Base): Base {
  // Its `get` and `list` have two forms, of which TypeScript would allow only Pawl's.
  class WithTuples extends (base as new (...args: unknown[]) => Loose) {
    constructor(...args: unknown[]) {
      super(...args);
      this.#checkOverrides();
    }

    #checkOverrides(): void {
      const overridden = UNCALLED.find((method) => this[method] !== Reflect.get(WithTuples.prototype, method));
      if (overridden === undefined) return;
      const problem = `Pawl would never call it. ${OBSERVE} ${NO_SAVER_KIT}`;
      throw new NotInPawlError(`Overriding ${overridden}() in ${this.constructor.name}`, problem);
    }

    acquire(...args: unknown[]): unknown {
      // A field or an assignment overrides a method only after the constructor has run.
      this.#checkOverrides();
      return super.acquire(...args);
    }

    async getTuple({ configurable }: RunConfig): Promise<CheckpointTuple | undefined> {
      if (configurable?.thread_id === undefined) return undefined;
      const config = { configurable: { ...configurable, checkpoint_ns: configurable.checkpoint_ns ?? "" } };
      return (await listTuples(this as never, config, { limit: 1 }).next()).value;
    }

    get(where: string | RunConfig, ns?: string, checkpointId?: string): Promise<unknown> {
      if (typeof where === "string") return super.get(where, ns, checkpointId);
      return this.getTuple(where).then((tuple) => tuple?.checkpoint);
    }

    list(where: string | RunConfig | undefined, second?: string | TupleOptions, options?: ListOptions): unknown {
      if (typeof where === "string") return super.list(where, second, options);
      return listTuples(this as never, where ?? {}, fieldsOf(second));
    }
  }
  Object.defineProperty(WithTuples, "name", { value: base.name });
  const instead = "Change a thread with graph.updateState(), and copy one with copyThread() or `pawl import`.";
  refuseMethods(WithTuples, "put putWrites getNextVersion getDeltaChannelHistory", instead);
  refuseMembers(WithTuples.prototype, base.name, "serde storage writes", "Read it with getTuple() and list().");
  refuseMembers(WithTuples.prototype, base.name, "db", "Pawl has a connection of its own. Close it with close().");
  return WithTuples as unknown as Base;
}

/** Refuses the serializer that LangGraph.js's savers take. */
export function checkNoSerializer(serializer: unknown): void {
  if (serializer === undefined) return;
  throw new NotInPawlError(
    "A saver's serializer",
    "Register classes of your own with the `classes` option of Pawl's savers.",
  );
}

/** Keeps threads until the process ends. */
export class MemorySaver extends withTuples(PawlMemorySaver) {
  constructor(serializer?: unknown) {
    checkNoSerializer(serializer);
    super();
  }
}

/** The base class for savers written for LangGraph.js, which Pawl refuses. */
export class BaseCheckpointSaver {
  static [Symbol.hasInstance](this: unknown, value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: `this` is the class on the right of `instanceof`.
    return this === BaseCheckpointSaver && value instanceof Saver;
  }

  constructor() {
    throw new NotInPawlError(`${new.target.name}, a saver of LangGraph.js's own kind,`, NO_SAVER_KIT);
  }
}
