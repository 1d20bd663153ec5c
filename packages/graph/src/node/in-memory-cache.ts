import { checkCount, checkOptions, now } from "@pawl/base";
import { LRUCache } from "lru-cache";
import type { BaseCache, CacheKey } from "./cache.ts";

const DEFAULT_MAX_ENTRIES = 10_000;

/** An in-process cache. Beyond `maxEntries`, 10,000 by default, the least recently used entries are evicted. */
export class InMemoryCache implements BaseCache {
  readonly #entries: LRUCache<string, { namespace: string; value: unknown; expiresAt: number }>;

  constructor(options: { maxEntries?: number } = {}) {
    checkOptions(options, ["maxEntries"], "InMemoryCache");
    checkCount("maxEntries", options.maxEntries);
    // Unlike `max`, `maxSize` allocates nothing in advance, so a large limit costs no memory.
    const maxSize = Math.min(options.maxEntries ?? DEFAULT_MAX_ENTRIES, Number.MAX_SAFE_INTEGER);
    this.#entries = new LRUCache({ maxSize, sizeCalculation: () => 1 });
  }

  async get(keys: CacheKey[]): Promise<{ key: CacheKey; value: unknown }[]> {
    return keys.flatMap((key) => {
      const id = JSON.stringify(key);
      const entry = this.#entries.get(id);
      if (entry !== undefined && entry.expiresAt > now()) return { key, value: entry.value };
      this.#entries.delete(id);
      return [];
    });
  }

  async set(entries: { key: CacheKey; value: unknown; ttl?: number | undefined }[]): Promise<void> {
    for (const { key, value, ttl = Number.POSITIVE_INFINITY } of entries) {
      const entry = { namespace: JSON.stringify(key[0]), value, expiresAt: now() + ttl * 1000 };
      this.#entries.set(JSON.stringify(key), entry);
    }
  }

  async clear(namespaces: string[][] = []): Promise<void> {
    const chosen = new Set(namespaces.map((namespace) => JSON.stringify(namespace)));
    for (const [id, { namespace }] of [...this.#entries]) {
      if (chosen.size === 0 || chosen.has(namespace)) this.#entries.delete(id);
    }
  }
}
