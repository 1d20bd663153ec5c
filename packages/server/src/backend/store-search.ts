import type { BaseStore, SearchItem, SearchOptions } from "@pawl/graph";
import { nameMatcher, Store } from "@pawl/memory";
import { storeOf } from "./owned-store.ts";

const PAGE_SIZE = 1000;

/** A page of search results in which items whose key or namespace contains the query come before the ranked ones. */
export async function searchWithNames(
  shared: BaseStore,
  owner: string | undefined,
  prefix: string[],
  options: SearchOptions & { limit: number; offset: number },
): Promise<SearchItem[]> {
  const store = storeOf(shared, owner);
  const { filter, hybrid, limit, offset } = options;
  const query = options.query?.trim();
  if (!query) return store.search(prefix, options);
  const end = offset + limit;
  const matches = nameMatcher(query);
  const isNamed = ({ namespace, key }: SearchItem): boolean => matches(namespace.slice(prefix.length), key);
  // More items are read than returned, so these reads must not refresh any TTL.
  const reading = { filter, hybrid, refreshTtl: false };

  async function named(): Promise<SearchItem[]> {
    if (shared instanceof Store) return store.search(prefix, { ...reading, nameContains: query, limit: end });
    const found: SearchItem[] = [];
    for (let skipped = 0; found.length < end; ) {
      const items = await store.search(prefix, { ...reading, limit: PAGE_SIZE, offset: skipped });
      found.push(...items.filter(isNamed));
      if (items.length < PAGE_SIZE) break;
      skipped += items.length;
    }
    return found;
  }

  const first = await named();
  const ranked = first.length < end ? await store.search(prefix, { ...reading, query, limit: end }) : [];
  const page = [...first, ...ranked.filter((item) => !isNamed(item))].slice(offset, end);
  const { refreshTtl } = options;
  if (refreshTtl !== false) await store.batch(page.map(({ namespace, key }) => ({ namespace, key, refreshTtl })));
  return page;
}
