import { checkOptions, isPlainObject, newId } from "@pawl/base";
import type { GetOperation, ListNamespacesOperation, Operation, PutOperation, SearchOperation } from "@pawl/graph";
import type { Codec } from "@pawl/storage";
import type { Address, Change, Condition } from "../backend/backend.ts";
import { requiredTerms } from "../backend/terms.ts";
import { InvalidNamespaceError, InvalidStoreArgumentError } from "../items/errors.ts";
import { checkFieldPaths } from "../items/field-path.ts";
import { compileFilter, type Test } from "../items/filter.ts";
import { describe, toPath } from "../items/namespace.ts";

type Page = { limit: number; offset: number };

/** A checked `search`. */
export type SearchRequest = Page & {
  kind: "search";
  prefix: string;
  test?: Test;
  /** The `requiredTerms` of the filter. */
  required: string[][];
  query?: string;
  hybrid?: boolean;
  nameContains?: string;
  refresh: boolean;
};

/** A checked `listNamespaces`. Prefixes and suffixes are paths. */
export type ListRequest = Page & { kind: "list"; prefixes: string[]; suffixes: string[]; maxDepth: number };

/** A checked operation. It shares nothing with the caller's objects. */
export type Request =
  | { kind: "get"; address: Address; refresh: boolean }
  | { kind: "write"; change: Change }
  | SearchRequest
  | ListRequest;

/** The store's settings that apply where an operation is silent. */
export interface Defaults {
  codec: Codec;
  lifetime: number | null;
  refresh: boolean;
}

/** Refuses an option that a store would otherwise ignore, such as a misspelt filter. */
export function checkStoreOptions(options: object | undefined, known: readonly string[], owner: string): void {
  const refusal = (message: string): Error => new InvalidStoreArgumentError("options", `are wrong: ${message}`);
  checkOptions(options ?? {}, known, owner, refusal);
}

/** Checks an operation, and encodes its value. */
export function toRequest(operation: Operation, defaults: Defaults): Request {
  if (typeof operation === "object" && operation !== null) {
    if ("namespacePrefix" in operation) return toSearch(operation, defaults);
    if ("value" in operation) return { kind: "write", change: toChange(operation, defaults) };
    if ("namespace" in operation) {
      return { kind: "get", address: toAddress(operation), refresh: operation.refreshTtl ?? defaults.refresh };
    }
    if ("limit" in operation || "matchConditions" in operation) return toList(operation);
  }
  throw new InvalidStoreArgumentError("operations", "must each be a get, put, search or listNamespaces operation");
}

/** Minutes as milliseconds; `null` for ever. */
export function toMilliseconds(minutes: unknown, argument: string): number | null {
  if (minutes === null || minutes === Number.POSITIVE_INFINITY) return null;
  if (typeof minutes === "number" && minutes > 0) return Math.ceil(minutes * 60_000);
  throw new InvalidStoreArgumentError(argument, "must be a number of minutes above 0, or null for never");
}

function toAddress({ namespace, key }: GetOperation): Address {
  const path = toPath(namespace);
  if (path === "") throw new InvalidNamespaceError(namespace, "The namespace has no labels.");
  if (typeof key !== "string") throw new InvalidStoreArgumentError("key", `must be a string, but is ${describe(key)}`);
  return { path, key };
}

function toChange(operation: PutOperation, defaults: Defaults): Change {
  const { path, key } = toAddress(operation);
  const { value, index, options } = operation;
  const condition = toCondition(operation);
  if (value === null) return { path, key, text: null, ...condition };
  if (value === undefined) throw new InvalidStoreArgumentError("value", "is undefined. To remove an item, use delete");
  return {
    path,
    key,
    text: defaults.codec.encode(value),
    fields: index == null ? null : checkFieldPaths(index === false ? [] : index, "index"),
    vectors: NO_VECTORS,
    model: null,
    lifetime: options?.ttl === undefined ? defaults.lifetime : toMilliseconds(options.ttl, "ttl"),
    version: newId(),
    ...condition,
  };
}

function toCondition({ index, options }: PutOperation): Condition | undefined {
  if (options == null) return undefined;
  checkStoreOptions(options, ["ttl", "ifVersion", "keepSettings"], "put");
  const { ttl, ifVersion, keepSettings } = options;
  // `{ ifVersion: item?.version }` is undefined for a missing item, and must not become a write with no check.
  if ("ifVersion" in options && ifVersion !== null && (typeof ifVersion !== "string" || !/^[\w-]+$/.test(ifVersion))) {
    throw new InvalidStoreArgumentError("ifVersion", "must be the version of an item, or null for no item");
  }
  if (keepSettings && (ifVersion == null || index != null || ttl !== undefined)) {
    throw new InvalidStoreArgumentError("keepSettings", 'needs a version in "ifVersion", and no "index" or "ttl"');
  }
  return { ifVersion, keepSettings };
}

/** `ifVersion` refers to the store before the batch, so a batch that uses it may only write, and each item once. */
export function checkConditions(requests: readonly Request[]): void {
  if (!requests.some((request) => request.kind === "write" && request.change.ifVersion !== undefined)) return;
  const written = requests.flatMap((each) => (each.kind === "write" ? `${each.change.path} ${each.change.key}` : []));
  if (new Set(written).size === requests.length) return;
  throw new InvalidStoreArgumentError("operations", 'must all be writes, each of another item, if one has "ifVersion"');
}

const NO_VECTORS: readonly Float32Array[] = [];

function toSearch(operation: SearchOperation, { codec, refresh }: Defaults): SearchRequest {
  const { filter, query, hybrid, nameContains } = operation;
  if (hybrid != null && typeof hybrid !== "boolean")
    throw new InvalidStoreArgumentError("hybrid", "must be true or false");
  if (nameContains != null && typeof nameContains !== "string")
    throw new InvalidStoreArgumentError("nameContains", "must be a string");
  if (query != null && typeof query !== "string") throw new InvalidStoreArgumentError("query", "must be a string");
  if (filter != null && !isPlainObject(filter)) throw new InvalidStoreArgumentError("filter", "must be a plain object");
  const filtered = filter != null && Object.keys(filter).length > 0;
  // Through the codec, the filter is copied, cannot hold a cycle, and compares as stored values do.
  const copy = filtered ? codec.decode(codec.encode(filter, { name: "filter" })) : undefined;
  return {
    kind: "search",
    prefix: toPath(operation.namespacePrefix),
    test: filtered ? compileFilter(copy) : undefined,
    required: requiredTerms(copy),
    query: query?.trim() ? query : undefined,
    hybrid,
    nameContains: nameContains || undefined,
    limit: toCount(operation.limit ?? 10, "limit", 0),
    offset: toCount(operation.offset ?? 0, "offset", 0),
    refresh: operation.refreshTtl ?? refresh,
  };
}

function toList({ matchConditions = [], maxDepth, limit, offset }: ListNamespacesOperation): ListRequest {
  const paths = { prefix: [] as string[], suffix: [] as string[] };
  for (const { matchType, path } of matchConditions) {
    if (matchType !== "prefix" && matchType !== "suffix") {
      throw new InvalidStoreArgumentError("matchType", 'must be "prefix" or "suffix"');
    }
    paths[matchType].push(toPath(path));
  }
  return {
    kind: "list",
    prefixes: paths.prefix,
    suffixes: paths.suffix,
    maxDepth: toCount(maxDepth ?? Number.POSITIVE_INFINITY, "maxDepth", 1),
    limit: toCount(limit ?? 100, "limit", 0),
    offset: toCount(offset ?? 0, "offset", 0),
  };
}

function toCount(count: number, argument: string, least: number): number {
  if ((Number.isInteger(count) || count === Number.POSITIVE_INFINITY) && count >= least) return count;
  throw new InvalidStoreArgumentError(argument, `must be a whole number, ${least} or more`);
}
