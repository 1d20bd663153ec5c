import { type BaseStore, InMemoryStore } from "pawl";

/** A store of an application's own, which knows nothing of versions or of `nameContains`. */
export function ownStore(): BaseStore {
  const inner = new InMemoryStore();
  const bare = (item) => item && { ...item, version: undefined };
  return {
    get: async (namespace, key) => bare(await inner.get(namespace, key)),
    put: (namespace, key, value) => inner.put(namespace, key, value),
    delete: (namespace, key) => inner.delete(namespace, key),
    search: async (prefix, { query, limit, offset } = {}) =>
      (await inner.search(prefix, { query, limit, offset })).map(bare),
    listNamespaces: (options) => inner.listNamespaces(options),
    batch: (operations) => inner.batch(operations),
    start() {},
    stop() {},
  };
}
