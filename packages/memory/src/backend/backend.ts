import type { IndexReader } from "./term-index.ts";

type Awaitable<T> = T | Promise<T>;

/** Where an item is. */
export interface Address {
  /** The namespace, from `toPath`: text that any column holds and that sorts the same everywhere. */
  path: string;
  /** Any string, NUL and lone surrogates included. */
  key: string;
}

/** An item as it is written. Times are milliseconds since 1970. */
export interface ItemWrite extends Address {
  /** The value, from the codec. */
  text: string;
  /** The field paths that word search reads; `null` for the whole value. */
  fields: readonly string[] | null;
  /** Unit vectors, one for each embedded text. */
  vectors: readonly Float32Array[];
  /** What made the vectors, from `ModelTags`; `null` without vectors. */
  model: string | null;
  /** How many milliseconds the item lives after a write or a refresh; `null` for ever. */
  lifetime: number | null;
  /** Unique to this write. */
  version: string;
}

/** An item as it is read. A back end may leave `vectors` empty where they were not asked for. */
export interface ItemRow extends ItemWrite {
  createdAt: number;
  updatedAt: number;
}

/** What a change asks of the row that it replaces. */
export interface Condition {
  /** The version that the row must have; `null` if there must be none. */
  ifVersion?: string | null;
  /** Whether the row keeps its `fields`, `lifetime` and time of expiry. Only with a version in `ifVersion`. */
  keepSettings?: boolean;
}

/** An item to write, or with `text: null` one to delete. */
export type Change = (ItemWrite | (Address & { text: null })) & Condition;

/** An embedded query. Only vectors of one model can be compared. */
export interface Embedding {
  vector: Float32Array;
  /** From `Embedder.model`. */
  model: string;
  /** The values of a row's `model` that stand for the query's model. */
  comparable: ReadonlySet<string>;
}

/**
 * Some rows in the order of `scan`. No row that was left out is from another model, or scores above `ceiling`
 * unless an approximate index missed it.
 */
export interface Shortlist {
  rows: ItemRow[];
  ceiling: number;
}

/**
 * Where a store keeps its rows. It checks no argument, and looks inside a value only with `termsOf`, so that every
 * back end behaves alike. A row whose lifetime has run out by `now` does not exist for any method.
 */
export interface StoreBackend {
  read(address: Address, now: number): Awaitable<ItemRow | undefined>;
  /**
   * Applies all the changes in order, or none. A replaced row keeps its `createdAt` and its place in `scan`. Throws
   * `StoreConflictError` if a condition does not hold. Where any change has one, no two have the same address.
   */
  write(changes: readonly Change[], now: number): Awaitable<void>;
  /** The rows whose path starts with `prefix`, by path and then oldest first, in pages of at most `pageSize`. */
  scan(
    prefix: string,
    pageSize: number,
    now: number,
    withVectors: boolean,
  ): Iterable<ItemRow[]> | AsyncIterable<ItemRow[]>;
  /** Runs `work` on the index of the rows under `prefix`. Gives `undefined` if they are not indexed and cannot be now. */
  readIndex<T>(prefix: string, now: number, work: (reader: IndexReader) => Promise<T>): Promise<T | undefined>;
  /** The first `limit` paths that start with `prefix`, are not before `from` and hold a row, in order. */
  paths(prefix: string, from: string, limit: number, now: number): Awaitable<string[]>;
  /** Restarts the lifetimes of these rows. */
  refresh(addresses: readonly Address[], now: number): Awaitable<void>;
  /** Frees expired rows, and gives their number. */
  sweep(now: number): Awaitable<number>;
  /** About the best `count` rows for a query, if the back end can find them without handing over every vector. */
  shortlist?(prefix: string, query: Embedding, count: number, now: number): Promise<Shortlist | undefined>;
  /** Each `model` that a row has. This and the next two are for back ends whose rows outlast their store. */
  models?(): Promise<string[]>;
  /** The `count` oldest and the `count` newest rows of a model, with their vectors. */
  sample?(model: string, count: number, now: number): Promise<ItemRow[]>;
  /** Sets `vectors` and `model`, and nothing else, of the rows that still have these versions. Gives their number. */
  replaceVectors?(items: readonly ItemWrite[]): Promise<number>;
  /** Runs `work` on a view of the back end whose writes are kept only if `work` succeeds. */
  atomically?<T>(work: (backend: StoreBackend) => Promise<T>): Promise<T>;
  open?(): Awaitable<void>;
  close?(): Awaitable<void>;
}
