import type { BaseStore, GetOptions, Item, ListNamespacesOperation, Operation, SearchOptions } from "@pawl/graph";
import { InvalidNamespaceError } from "@pawl/memory";

const unlabel = <Found extends Item>(item: Found): Found => ({ ...item, namespace: item.namespace.slice(1) });

/** Takes the owner's label off any result of a batch. */
function unlabelResult(result: unknown): unknown {
  if (!Array.isArray(result)) return result && unlabel(result as Item);
  return result.map((found: Item | string[]) => (Array.isArray(found) ? found.slice(1) : unlabel(found)));
}

/** A node may hand its own store on to a child graph, which must not get a second label. */
const confined = new WeakSet<BaseStore>();

/** The store as `owner` sees it. A hidden label is put before every namespace. */
export function storeOf(store: BaseStore, owner: string | undefined): BaseStore {
  if (owner === undefined || confined.has(store)) return store;

  function below(labels: readonly string[], least = 0): string[] {
    if (Array.isArray(labels) && labels.length >= least) return [`owner:${owner}`, ...labels];
    throw new InvalidNamespaceError(labels, "The namespace is empty or is not a list.");
  }

  const deeper = (maxDepth: number | undefined): number | undefined => maxDepth && maxDepth + 1;

  /**
   * Prefixes every namespace field that an operation could have, whichever kind of operation the store takes it for.
   */
  function confine(operation: Operation): Operation {
    const { matchConditions = [], maxDepth } = operation as ListNamespacesOperation;
    return {
      ...operation,
      ...("namespace" in operation && { namespace: below(operation.namespace, 1) }),
      ...("namespacePrefix" in operation && { namespacePrefix: below(operation.namespacePrefix) }),
      matchConditions: [{ matchType: "prefix", path: [] } as const, ...matchConditions].map((condition) =>
        condition.matchType === "prefix" ? { ...condition, path: below(condition.path) } : condition,
      ),
      maxDepth: deeper(maxDepth),
    };
  }

  const owned: BaseStore = {
    supportsVersions: store.supportsVersions,
    get: async (namespace: readonly string[], key: string, options?: GetOptions) =>
      unlabelResult(await store.get(below(namespace, 1), key, options)) as Item | null,
    put: async (namespace, ...rest) => store.put(below(namespace, 1), ...rest),
    delete: async (namespace, ...rest) => store.delete(below(namespace, 1), ...rest),
    search: async (prefix: readonly string[], options?: SearchOptions) =>
      (await store.search(below(prefix), options)).map(unlabel),
    async listNamespaces({ prefix = [], maxDepth, ...rest } = {}) {
      const found = await store.listNamespaces({ ...rest, prefix: below(prefix), maxDepth: deeper(maxDepth) });
      return found.map((labels) => labels.slice(1));
    },
    batch: async (operations) => (await store.batch(operations.map(confine))).map(unlabelResult) as never,
    // The store is shared, so one owner neither starts nor stops it.
    start: () => undefined,
    stop: () => undefined,
  };
  confined.add(owned);
  return owned;
}
