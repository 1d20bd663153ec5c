import { blockDots, MAX_WIDTH } from "./dot-products.ts";
import { type Vectors, VectorTable } from "./vector-table.ts";

/** Fewer items than this under a prefix are compared one by one. */
export const MIN_CACHED_ITEMS = 200;

/** What one store's tables may take together. */
const CACHE_BYTES = 256 * 2 ** 20;

/** Each write is offered to each table, so their number has a limit too. */
const MAX_TABLES = 256;

/** Whether a table can be used for vectors of this length on this host. */
export const canCache = (dims: number): boolean => dims <= MAX_WIDTH && blockDots() !== null;

/** A `VectorTable` for each prefix that was searched lately. The one that was used longest ago goes first. */
export class VectorCache<Id> {
  /** `null` for a prefix that does not fit, so that each search does not try again. */
  readonly #tables = new Map<string, VectorTable<Id> | null>();
  readonly #maxBytes: number;

  constructor(maxBytes: number = CACHE_BYTES) {
    this.#maxBytes = maxBytes;
  }

  get bytes(): number {
    let bytes = 0;
    for (const table of this.#tables.values()) bytes += table?.bytes ?? 0;
    return bytes;
  }

  has(prefix: string): boolean {
    return this.#tables.has(prefix);
  }

  /** The table of a prefix, which then counts as the last used. */
  get(prefix: string): VectorTable<Id> | undefined {
    const table = this.#tables.get(prefix);
    if (table === undefined) return undefined;
    this.#tables.delete(prefix);
    this.#tables.set(prefix, table);
    return table ?? undefined;
  }

  /** Starts an empty table, which the caller fills with `add`. */
  start(prefix: string, dims: number): void {
    this.#tables.set(prefix, new VectorTable(dims));
  }

  /** Adds items to the table of a prefix, and says whether it still fits. */
  add(prefix: string, items: Iterable<readonly [Id, Vectors]>): boolean {
    const table = this.get(prefix);
    for (const [id, item] of items) table?.set(id, item);
    this.#trim();
    return Boolean(this.#tables.get(prefix));
  }

  /** Tells the tables that the item at a path has new vectors, or with `undefined` that it is gone. */
  update(path: string, id: Id, item: Vectors | undefined): void {
    for (const [prefix, table] of this.#tables) if (path.startsWith(prefix)) table?.set(id, item);
    if (item) this.#trim();
  }

  clear(): void {
    this.#tables.clear();
  }

  #trim(): void {
    let { bytes } = this;
    for (const [prefix, table] of this.#tables) {
      if (bytes <= this.#maxBytes && this.#tables.size <= MAX_TABLES) return;
      if (table === null && this.#tables.size <= MAX_TABLES) continue;
      bytes -= table?.bytes ?? 0;
      if (table && table.bytes > this.#maxBytes) this.#tables.set(prefix, null);
      else this.#tables.delete(prefix);
    }
  }
}
