/** What `put` takes: any storable value but `null` and `undefined`. */
export type StoreInput = NonNullable<unknown>;

/** A value read from a store. It is taken to be an object unless the read names a type, as in `get<string>`. */
// biome-ignore lint/suspicious/noExplicitAny: callers read `item.value.field` without a cast, as in LangGraph.js.
export type StoreValue = Record<string, any>;

/** A stored value with its address and times. It is the caller's own copy. */
export interface Item<Value = StoreValue> {
  namespace: string[];
  key: string;
  value: Value;
  createdAt: Date;
  updatedAt: Date;
  /** Changes with every write, and is never reused. Set only by a store with `supportsVersions`. */
  version?: string;
}

/** An item found by `search`. */
export interface SearchItem<Value = StoreValue> extends Item<Value> {
  /** How well the item matches `query`; higher is better. Absent without a query. */
  score?: number;
}

/** Options of `get`. */
export interface GetOptions {
  /** Whether this read restarts the item's time to live. Defaults to the store's `ttl.refreshOnRead`. */
  refreshTtl?: boolean;
}

/** Options of `delete`. */
export interface DeleteOptions {
  /**
   * Writes only if the item has this `version`, or with `null` only if there is no item. Otherwise throws
   * `StoreConflictError`. It needs a store with `supportsVersions`.
   */
  ifVersion?: string | null;
}

/** Options of `put`. */
export interface PutOptions extends DeleteOptions {
  /** Keeps the item's `index`, `ttl` and time of expiry. It needs `ifVersion`. */
  keepSettings?: boolean;
  /** Minutes until the item expires, or `null` for never. Defaults to the store's `ttl.defaultTtl`. */
  ttl?: number | null;
}

/** Options of `search`. */
export interface SearchOptions extends GetOptions {
  /** Fields that the value must have. Operators: `$eq`, `$ne`, `$gt`, `$gte`, `$lt`, `$lte`, `$in`, `$nin`. */
  filter?: StoreValue;
  /** Ranks items by meaning when the store has an index, and by words when it has none. */
  query?: string;
  /** Ranks by both meaning and words. Only in Pawl's stores, which refuse it without an index. */
  hybrid?: boolean;
  /**
   * Text that the item's name must contain, ignoring case. The name is the labels after the prefix and the key, joined
   * by "/". Only in Pawl's stores.
   */
  nameContains?: string;
  /** The most items to return. Defaults to 10. */
  limit?: number;
  /** How many items to skip. */
  offset?: number;
}

/** Options of `listNamespaces`. */
export interface ListNamespacesOptions {
  /** Labels that a namespace must start with. */
  prefix?: readonly string[];
  /** Labels that a namespace must end with. */
  suffix?: readonly string[];
  /** Cuts namespaces to this many labels. */
  maxDepth?: number;
  /** The most namespaces to return. Defaults to 100. */
  limit?: number;
  /** How many namespaces to skip. */
  offset?: number;
}

/** `get`, as an entry of `batch`. */
export interface GetOperation extends GetOptions {
  namespace: readonly string[];
  key: string;
}

/** `put`, or `delete` when `value` is `null`, as an entry of `batch`. */
export interface PutOperation {
  namespace: readonly string[];
  key: string;
  value: StoreInput | null;
  /** The field paths to search by, or `false` for none. Defaults to the store's `index.fields`. */
  index?: false | readonly string[];
  options?: PutOptions;
}

/** `search`, as an entry of `batch`. */
export interface SearchOperation extends SearchOptions {
  namespacePrefix: readonly string[];
}

/** Labels that a namespace must start or end with. */
export interface MatchCondition {
  matchType: "prefix" | "suffix";
  path: readonly string[];
}

/** `listNamespaces`, as an entry of `batch`. */
export interface ListNamespacesOperation {
  matchConditions?: readonly MatchCondition[];
  maxDepth?: number;
  limit: number;
  offset: number;
}

/** One entry of `batch`. */
export type Operation = GetOperation | PutOperation | SearchOperation | ListNamespacesOperation;

type OperationResult<Op> = Op extends PutOperation
  ? undefined
  : Op extends SearchOperation
    ? SearchItem[]
    : Op extends GetOperation
      ? Item | null
      : string[][];

/** What `batch` gives for each of its operations. */
export type OperationResults<Ops extends readonly Operation[]> = {
  -readonly [K in keyof Ops]: OperationResult<Ops[K]>;
};

/** Long-term memory shared by threads: values under a namespace (a list of labels) and a key. */
export interface BaseStore {
  /** Whether items have a `version`, and writes obey `ifVersion` and `keepSettings`. True of Pawl's stores. */
  readonly supportsVersions?: boolean;
  /** The item, or `null` if there is none. */
  get(namespace: readonly string[], key: string, options?: GetOptions): Promise<Item | null>;
  /** The same, for a value of a known type. The type is not checked. */
  get<Value>(namespace: readonly string[], key: string, options?: GetOptions): Promise<Item<Value> | null>;
  /** Stores a copy of `value`. `index` names the field paths to search by, or is `false` for none. */
  put(
    namespace: readonly string[],
    key: string,
    value: StoreInput,
    index?: false | readonly string[],
    options?: PutOptions,
  ): Promise<void>;
  /** Removes the item, if there is one. */
  delete(namespace: readonly string[], key: string, options?: DeleteOptions): Promise<void>;
  /** A page of the items whose namespace starts with the given labels. */
  search(namespacePrefix: readonly string[], options?: SearchOptions): Promise<SearchItem[]>;
  /** The same, for values of a known type. The type is not checked. */
  search<Value>(namespacePrefix: readonly string[], options?: SearchOptions): Promise<SearchItem<Value>[]>;
  /** A page of the namespaces that hold items. */
  listNamespaces(options?: ListNamespacesOptions): Promise<string[][]>;
  /** Runs operations in order, and gives one result for each. */
  batch<const Ops extends readonly Operation[]>(operations: Ops): Promise<OperationResults<Ops>>;
  /** Prepares the store. Optional: a store also prepares itself on first use. */
  start(): void | Promise<void>;
  /** Releases what the store holds open. */
  stop(): void | Promise<void>;
}
