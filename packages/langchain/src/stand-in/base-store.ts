import type {
  DeleteOptions,
  Item,
  ListNamespacesOptions,
  Operation,
  PutOptions,
  SearchItem,
  SearchOptions,
  StoreInput,
} from "@pawl/graph";
import { InvalidStoreArgumentError, Store } from "@pawl/memory";

type Namespace = readonly string[];

function refuseCondition(options: DeleteOptions | undefined): void {
  if (options?.ifVersion === undefined) return;
  throw new InvalidStoreArgumentError("ifVersion", "needs a store whose items have versions, such as Pawl's own");
}

/**
 * The base class for stores written for LangGraph.js. They work unchanged, since a run only passes its store to nodes.
 */
export abstract class BaseStore {
  static [Symbol.hasInstance](this: typeof BaseStore, value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: `this` is the class on the right of `instanceof`.
    return isStoreOf(this, value);
  }

  abstract batch(operations: Operation[]): Promise<unknown[]>;

  async #one<Result>(operation: Operation): Promise<Result> {
    return (await this.batch([operation]))[0] as Result;
  }

  get(namespace: Namespace, key: string): Promise<Item | null> {
    return this.#one({ namespace, key });
  }

  search(namespacePrefix: Namespace, options: SearchOptions = {}): Promise<SearchItem[]> {
    const { filter, query, limit = 10, offset = 0 } = options;
    return this.#one({ namespacePrefix, filter, query, limit, offset });
  }

  async put(
    namespace: Namespace,
    key: string,
    value: StoreInput,
    index?: false | Namespace,
    options?: PutOptions,
  ): Promise<void> {
    refuseCondition(options);
    await this.#one({ namespace, key, value, index });
  }

  async delete(namespace: Namespace, key: string, options?: DeleteOptions): Promise<void> {
    refuseCondition(options);
    await this.#one({ namespace, key, value: null });
  }

  listNamespaces({
    prefix,
    suffix,
    maxDepth,
    limit = 100,
    offset = 0,
  }: ListNamespacesOptions = {}): Promise<string[][]> {
    const conditions = [
      ...(prefix ? [{ matchType: "prefix", path: prefix } as const] : []),
      ...(suffix ? [{ matchType: "suffix", path: suffix } as const] : []),
    ];
    return this.#one({ matchConditions: conditions.length > 0 ? conditions : undefined, maxDepth, limit, offset });
  }

  /** For a subclass that has something to prepare. */
  start(): void | Promise<void> {}

  /** For a subclass that has something to release. */
  stop(): void | Promise<void> {}
}

/** Pawl's stores count as BaseStores too. */
const isStoreOf = (type: typeof BaseStore, value: unknown): boolean =>
  (type === BaseStore && value instanceof Store) ||
  Object.prototype.isPrototypeOf.call(type.prototype, value as object);
