import { checkOptions, GraphValueError } from "@pawl/base";

/** Which calls of a node or task share a result, and for how long. */
export interface CachePolicy<Args extends unknown[] = unknown[]> {
  /** Gets the arguments as a list. By default equal arguments share a result, given equal `context` and `configurable`. */
  keyFunc?: ((args: Args) => string) | undefined;
  /** In seconds. By default a result is kept until the cache needs the room. */
  ttl?: number | undefined;
}

/** The namespace of a node or task, and the key of one call. */
export type CacheKey = [namespace: string[], key: string];

/** Where cached results are kept. LangGraph.js's caches fit. */
export interface BaseCache {
  /** The entries that exist and have not expired. */
  get(keys: CacheKey[]): Promise<{ key: CacheKey; value: unknown }[]>;
  set(entries: { key: CacheKey; value: unknown; ttl?: number | undefined }[]): Promise<void>;
  /** Empties these namespaces, or with none the whole cache. */
  clear(namespaces: string[][]): Promise<void>;
}

/** Checks a `cachePolicy` option. */
export function toCachePolicy(policy: CachePolicy<never> | boolean | undefined): CachePolicy | false | undefined {
  if (policy === undefined || policy === false) return policy;
  if (policy === true) return {};
  checkOptions(policy, ["keyFunc", "ttl"], "cachePolicy");
  const { keyFunc = String, ttl = 1 } = policy;
  if (typeof keyFunc === "function" && ttl > 0) return policy as CachePolicy;
  throw new GraphValueError("INVALID_OPTION", "A cachePolicy has a function as keyFunc, and seconds above 0 as ttl.");
}
