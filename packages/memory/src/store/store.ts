import type {
  BaseStore,
  DeleteOptions,
  GetOptions,
  Item,
  ListNamespacesOptions,
  MatchCondition,
  Operation,
  OperationResults,
  PutOptions,
  SearchItem,
  SearchOptions,
  StoreInput,
  StoreValue,
} from "@pawl/graph";
import { storeCaller } from "@pawl/graph";
import { Codec, type StoredClass } from "@pawl/storage";
import type { Change, Embedding, ItemWrite, StoreBackend } from "../backend/backend.ts";
import { Embedder, type IndexConfig } from "../embeddings/embedder.ts";
import { ModelTags } from "../embeddings/model-tags.ts";
import { type ReindexOptions, type ReindexProgress, reindex } from "../embeddings/reindex.ts";
import { EmbeddingMismatchError, InvalidStoreArgumentError, StoreConflictError } from "../items/errors.ts";
import { toLabels } from "../items/namespace.ts";
import { checkNoMissingLabel } from "../requests/missing-labels.ts";
import {
  checkConditions,
  checkStoreOptions,
  type Defaults,
  type Request,
  toMilliseconds,
  toRequest,
} from "../requests/requests.ts";
import { findHybrid } from "../search/hybrid.ts";
import { listNamespaces } from "../search/list-namespaces.ts";
import { findRows, type Hit } from "../search/search.ts";

/** How items expire. Times are in minutes. */
export interface TtlConfig {
  /** How long an item lives unless its `put` says otherwise. Defaults to for ever. */
  defaultTtl?: number | null;
  /** Whether `get` and `search` restart the time of the items that they return. Defaults to `true`. */
  refreshOnRead?: boolean;
  /** How often a write also frees expired items; `null` for never. Defaults to 5. They are unreadable regardless. */
  sweepIntervalMinutes?: number | null;
}

/** Options of every store. */
export interface StoreOptions {
  /** Makes `query` search by meaning. Without it, `query` searches by words. */
  index?: IndexConfig;
  ttl?: TtlConfig;
  /** Classes whose instances may be stored. */
  classes?: readonly StoredClass[];
  /** The time in milliseconds since 1970, for tests. Defaults to `Date.now`. */
  clock?: () => number;
}

/** The keys of `StoreOptions`. */
export const STORE_OPTIONS = ["index", "ttl", "classes", "clock"];

const SEARCH_OPTIONS = ["filter", "query", "hybrid", "nameContains", "limit", "offset", "refreshTtl"];
const LIST_OPTIONS = ["prefix", "suffix", "maxDepth", "limit", "offset"];

/** The embedded queries of a batch, by their text. */
type Queries = Map<string, Embedding>;

type Index = { embedder: Embedder; tags: ModelTags };

/** Everything that a store does apart from keeping rows, which its back end does. */
export class Store implements BaseStore {
  readonly supportsVersions: boolean = true;
  readonly #backend: StoreBackend;
  readonly #defaults: Defaults;
  readonly #index: Index | undefined;
  readonly #clock: () => number;
  readonly #sweepInterval: number;
  #sweptAt: number;

  constructor(backend: StoreBackend, { index, ttl = {}, classes, clock = () => Date.now() }: StoreOptions = {}) {
    if (typeof ttl !== "object" || ttl === null) {
      throw new InvalidStoreArgumentError("ttl", "must be an object such as { defaultTtl: 60 }");
    }
    const { defaultTtl = null, refreshOnRead = true, sweepIntervalMinutes = 5 } = ttl;
    this.#backend = backend;
    this.#defaults = {
      codec: new Codec(classes),
      lifetime: toMilliseconds(defaultTtl, "ttl.defaultTtl"),
      refresh: refreshOnRead,
    };
    const embedder = index && new Embedder(index);
    this.#index = embedder && { embedder, tags: new ModelTags(embedder, this.#defaults.codec) };
    this.#clock = clock;
    this.#sweepInterval = toMilliseconds(sweepIntervalMinutes, "ttl.sweepIntervalMinutes") ?? Number.POSITIVE_INFINITY;
    this.#sweptAt = clock();
  }

  async get<Value = StoreValue>(
    namespace: readonly string[],
    key: string,
    options?: GetOptions,
  ): Promise<Item<Value> | null> {
    return (await this.batch([{ namespace, key, refreshTtl: options?.refreshTtl }]))[0] as Item<Value> | null;
  }

  async put(
    namespace: readonly string[],
    key: string,
    value: StoreInput,
    index?: false | readonly string[],
    options?: PutOptions,
  ): Promise<void> {
    await this.batch([{ namespace, key, value, index, options }]);
  }

  async delete(namespace: readonly string[], key: string, options?: DeleteOptions): Promise<void> {
    checkStoreOptions(options, ["ifVersion"], "delete");
    await this.batch([{ namespace, key, value: null, options }]);
  }

  async search<Value = StoreValue>(
    namespacePrefix: readonly string[],
    options: SearchOptions = {},
  ): Promise<SearchItem<Value>[]> {
    if (typeof options !== "object")
      throw new InvalidStoreArgumentError("options", "must be an object such as { query }");
    checkStoreOptions(options, SEARCH_OPTIONS, "search");
    return (await this.batch([{ ...options, namespacePrefix }]))[0] as SearchItem<Value>[];
  }

  async listNamespaces(options: ListNamespacesOptions = {}): Promise<string[][]> {
    checkStoreOptions(options, LIST_OPTIONS, "listNamespaces");
    const { prefix, suffix, maxDepth, limit = 100, offset = 0 } = options;
    const matchConditions: MatchCondition[] = [
      { matchType: "prefix", path: prefix ?? [] },
      { matchType: "suffix", path: suffix ?? [] },
    ];
    return (await this.batch([{ matchConditions, maxDepth, limit, offset }]))[0];
  }

  /** Checks and embeds everything first, so a bad operation stops the batch before anything is written. */
  batch<const Ops extends readonly Operation[]>(operations: Ops): Promise<OperationResults<Ops>> {
    return this.batchOn(this.#backend, operations);
  }

  /** Runs a batch on a view of the store's back end. */
  protected async batchOn<const Ops extends readonly Operation[]>(
    backend: StoreBackend,
    operations: Ops,
  ): Promise<OperationResults<Ops>> {
    if (!Array.isArray(operations)) throw new InvalidStoreArgumentError("operations", "must be a list");
    const work = (): Promise<unknown[]> => this.#batch(backend, operations);
    return (await (storeCaller()?.useStore(operations, work) ?? work())) as OperationResults<Ops>;
  }

  async #batch(backend: StoreBackend, operations: readonly Operation[]): Promise<unknown[]> {
    const requests = Array.from(operations, (operation) => toRequest(operation, this.#defaults));
    for (const request of requests) checkNoMissingLabel(request);
    checkConditions(requests);
    if (!this.#index && requests.some((request) => request.kind === "search" && request.hybrid)) {
      throw new InvalidStoreArgumentError("hybrid", 'search needs an embedding model. Give the store an "index"');
    }
    for (const request of requests) {
      if (request.kind === "write" && request.change.keepSettings) await this.#keepSettings(request.change, backend);
    }
    const queries = this.#index && (await this.#embed(requests, this.#index));
    const writes = requests.filter((request) => request.kind === "write").length;
    // Sweeping on writes needs no timer, and a store that is not written to does not grow.
    if (writes > 0 && this.#clock() - this.#sweptAt >= this.#sweepInterval) await this.sweepExpiredItems();
    const run = (on: StoreBackend): Promise<unknown[]> => this.#run(requests, on, queries);
    const mixed = writes > 0 && writes < requests.length;
    for (;;) {
      const known = this.#index?.tags.comparable.size;
      try {
        return await (mixed && backend.atomically ? backend.atomically(run) : run(backend));
      } catch (error) {
        if (!(error instanceof EmbeddingMismatchError)) throw error;
        // The item's model may be this one after all. Testing that calls the model, which no transaction may wait for.
        await this.#index?.tags.learn(this.#backend, this.#clock());
        if (this.#index?.tags.comparable.size === known) throw error;
      }
    }
  }

  /** Embeds the items whose vectors are missing or from another model. Call it again to resume after a stop. */
  async reindex(options: ReindexOptions = {}): Promise<ReindexProgress> {
    if (!this.#index) throw new InvalidStoreArgumentError("index", "is not set, so reindex has no model to embed with");
    return reindex(
      { ...this.#index, backend: this.#backend, codec: this.#defaults.codec, clock: this.#clock },
      options,
    );
  }

  /** Frees expired items now, and gives their number. */
  async sweepExpiredItems(): Promise<number> {
    this.#sweptAt = this.#clock();
    return this.#backend.sweep(this.#sweptAt);
  }

  async start(): Promise<void> {
    await this.#backend.open?.();
  }

  async stop(): Promise<void> {
    await this.#backend.close?.();
  }

  /** The fields say what to embed, so they are read before the write, which checks the version again. */
  async #keepSettings(change: Change, backend: StoreBackend): Promise<void> {
    const row = await backend.read(change, this.#clock());
    if (row === undefined || row.version !== change.ifVersion) throw new StoreConflictError(change);
    Object.assign(change, { fields: row.fields, lifetime: row.lifetime });
  }

  /** Gives each write its vectors, with one call to the model, and returns the vector of each query. */
  async #embed(requests: Request[], { embedder, tags }: Index): Promise<Queries> {
    const texts = new Map<ItemWrite, string[]>();
    const queries = new Set<string>();
    const made = { model: embedder.model, comparable: tags.comparable };
    for (const request of requests) {
      if (request.kind === "search" && request.query) queries.add(request.query);
      if (request.kind !== "write" || request.change.text === null) continue;
      const { text, fields } = request.change;
      texts.set(request.change, embedder.textsOf(this.#defaults.codec.decode(text), fields));
    }
    const [documents, ...vectors] = await Promise.all([
      embedder.documents([...texts.values()].flat()),
      ...Array.from(queries, async (query) => [query, { vector: await embedder.query(query), ...made }] as const),
    ]);
    for (const [write, own] of texts) {
      write.vectors = own.map((text) => documents.get(text) as Float32Array);
      if (own.length > 0) write.model = await tags.own(this.#backend, this.#clock());
    }
    return new Map(vectors);
  }

  async #run(requests: Request[], backend: StoreBackend, queries?: Queries): Promise<unknown[]> {
    const results: unknown[] = [];
    let changes: Change[] = [];
    for (const [position, request] of requests.entries()) {
      if (request.kind !== "write") {
        results.push(await this.#read(request, backend, queries));
        continue;
      }
      results.push(undefined);
      changes.push(request.change);
      if (requests[position + 1]?.kind === "write") continue;
      await backend.write(changes, this.#clock());
      changes = [];
    }
    return results;
  }

  async #read(
    request: Exclude<Request, { kind: "write" }>,
    backend: StoreBackend,
    queries?: Queries,
  ): Promise<unknown> {
    const now = this.#clock();
    if (request.kind === "list") return listNamespaces(request, backend, now);
    if (request.kind === "get") {
      const row = await backend.read(request.address, now);
      return row ? (await this.#deliver([{ row }], request.refresh, backend, now))[0] : null;
    }
    const embedding = request.query ? queries?.get(request.query) : undefined;
    const find = request.hybrid && embedding ? findHybrid : findRows;
    const hits = await find(request, { backend, codec: this.#defaults.codec, now, embedding });
    return this.#deliver(hits, request.refresh, backend, now);
  }

  async #deliver(hits: Hit[], refresh: boolean, backend: StoreBackend, now: number): Promise<SearchItem[]> {
    const expiring = refresh ? hits.map(({ row }) => row).filter((row) => row.lifetime !== null) : [];
    if (expiring.length > 0) await backend.refresh(expiring, now);
    return hits.map(({ row, score }) => ({
      namespace: toLabels(row.path),
      key: row.key,
      value: this.#defaults.codec.decode(row.text) as StoreValue,
      createdAt: new Date(row.createdAt),
      updatedAt: new Date(row.updatedAt),
      version: row.version,
      ...(score !== undefined && { score }),
    }));
  }
}
