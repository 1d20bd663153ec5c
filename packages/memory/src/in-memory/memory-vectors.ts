import type { Embedding, ItemRow, Shortlist } from "../backend/backend.ts";
import { canCache, MIN_CACHED_ITEMS, VectorCache } from "../vector-cache/vector-cache.ts";

/** `StoreBackend.shortlist` for rows in memory. Its back end tells it of each write, and leaves out expired rows. */
export class MemoryVectors {
  readonly #cache = new VectorCache<ItemRow>();
  /** Rises with each new item. A replaced item keeps its number. */
  readonly #order = new WeakMap<ItemRow, number>();
  #made = 0;

  add(row: ItemRow, replaced: ItemRow | undefined): void {
    this.#order.set(row, replaced ? (this.#order.get(replaced) as number) : this.#made++);
    if (replaced) this.remove(replaced);
    this.#cache.update(row.path, row, row);
  }

  remove(row: ItemRow): void {
    this.#cache.update(row.path, row, undefined);
  }

  /** `scan` gives the rows under the prefix. */
  shortlist(
    prefix: string,
    query: Embedding,
    count: number,
    scan: (pageSize: number) => Iterable<ItemRow[]>,
  ): Shortlist | undefined {
    const cache = this.#cache;
    if (!cache.has(prefix)) {
      const [first = []] = scan(MIN_CACHED_ITEMS);
      if (first.length < MIN_CACHED_ITEMS || !canCache(query.vector.length)) return undefined;
      cache.start(prefix, query.vector.length);
      for (const page of scan(MIN_CACHED_ITEMS)) {
        const items = page.map((row) => [row, row] as const);
        if (!cache.add(prefix, items)) break;
      }
    }
    const found = cache.get(prefix)?.candidates(query, count);
    const order = (row: ItemRow): number => this.#order.get(row) as number;
    const storedOrder = (left: ItemRow, right: ItemRow): number =>
      left.path === right.path ? order(left) - order(right) : left.path < right.path ? -1 : 1;
    return found && { rows: found.ids.sort(storedOrder), ceiling: found.ceiling };
  }
}
