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
  /** How many milliseconds the item lives after a write or a refresh; `null` for ever. */
  lifetime: number | null;
}

/** An item as it is read. */
export interface ItemRow extends ItemWrite {
  createdAt: number;
  updatedAt: number;
}

/** An item to write, or with `text: null` one to delete. */
export type Change = ItemWrite | (Address & { text: null });

/**
 * Where a store keeps its rows. It checks nothing and never looks inside a value: `Store` does that, so that every
 * back end behaves alike. A row whose lifetime has run out by `now` does not exist for any method.
 */
export interface StoreBackend {
  read(address: Address, now: number): Awaitable<ItemRow | undefined>;
  /** Applies all the changes in order, or none. A replaced row keeps its `createdAt` and its place in `scan`. */
  write(changes: readonly Change[], now: number): Awaitable<void>;
  /** The rows whose path starts with `prefix`, by path and then oldest first, in pages of at most `pageSize`. */
  scan(prefix: string, pageSize: number, now: number): Iterable<ItemRow[]> | AsyncIterable<ItemRow[]>;
  /** The first `limit` paths that start with `prefix`, are not before `from` and hold a row, in order. */
  paths(prefix: string, from: string, limit: number, now: number): Awaitable<string[]>;
  /** Restarts the lifetimes of these rows. */
  refresh(addresses: readonly Address[], now: number): Awaitable<void>;
  /** Frees expired rows, and gives their number. */
  sweep(now: number): Awaitable<number>;
  open?(): Awaitable<void>;
  close?(): Awaitable<void>;
}
