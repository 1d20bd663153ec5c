import { checkCount, checkOptions, now } from "@pawl/base";
import type { BaseCache, CacheKey } from "./cache.ts";

const DEFAULT_MAX_ENTRIES = 10_000;

/** An in-process cache. Beyond `maxEntries`, 10,000 by default, the least recently used entries are evicted. */
export class InMemoryCache implements BaseCache {
  /** In order of last use. A plain Map, so that importing "pawl" does not have to load lru-cache. */
  readonly #entries = new Map<string, { namespace: string; value: unknown; expiresAt: number }>();
  readonly #maxEntries: number;

  constructor(options: { maxEntries?: number } = {}) {
    checkOptions(options, ["maxEntries"], "InMemoryCache");
    checkCount("maxEntries", options.maxEntries);
    this.#maxEntries = options.maxEntries ?? DEFAULT_MAX_ENTRIES;
  }

  async get(keys: CacheKey[]): Promise<{ key: CacheKey; value: unknown }[]> {
    return keys.flatMap((key) => {
      const id = JSON.stringify(key);
      const entry = this.#entries.get(id);
      this.#entries.delete(id);
      if (entry === undefined || entry.expiresAt <= now()) return [];
      this.#entries.set(id, entry);
      return { key, value: entry.value };
    });
  }

  async set(entries: { key: CacheKey; value: unknown; ttl?: number | undefined }[]): Promise<void> {
    for (const { key, value, ttl = Number.POSITIVE_INFINITY } of entries) {
      const id = JSON.stringify(key);
      this.#entries.delete(id);
      this.#entries.set(id, { namespace: JSON.stringify(key[0]), value, expiresAt: now() + ttl * 1000 });
      if (this.#entries.size > this.#maxEntries) this.#entries.delete(this.#entries.keys().next().value as string);
    }
  }

  async clear(namespaces: string[][] = []): Promise<void> {
    const chosen = new Set(namespaces.map((namespace) => JSON.stringify(namespace)));
    for (const [id, { namespace }] of this.#entries) {
      if (chosen.size === 0 || chosen.has(namespace)) this.#entries.delete(id);
    }
  }
}
