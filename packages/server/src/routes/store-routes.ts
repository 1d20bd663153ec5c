import { defined } from "@pawl/base";
import type { BaseStore, SearchItem, StoreInput } from "@pawl/graph";
import { Store, StoreConflictError } from "@pawl/memory";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { storeOf } from "../backend/owned-store.ts";
import { searchWithNames } from "../backend/store-search.ts";
import { type Route, route } from "../http/route.ts";
import { RequestError } from "../protocol/errors.ts";
import { flag, jsonObject, labelsInQuery, optional, page } from "../protocol/fields.ts";
import { readTypedCopy, typedCopyOf } from "../protocol/typed-copy.ts";
import { withTypesOf } from "../protocol/typed-edit.ts";

const labels = z.array(z.string()).max(100);

/** Each text that a path finds is embedded. */
const indexPaths = z.array(z.string().max(256)).max(32);

const address = z.object({
  namespace: labels,
  key: z.string(),
  if_version: z
    .string()
    .nullish()
    .describe("Answers 409 unless the item has this version. With null, unless there is none"),
});

const item = address.extend({
  value: z.custom<object>((value) => value !== undefined && value !== null, "must be a value other than null"),
  index: optional(z.union([z.literal(false), indexPaths])),
  ttl: z.number().positive().nullish(),
  keep_types: optional(z.boolean()).describe("The value is an edited copy of the item's JSON, whose types are kept"),
  typed_copy: optional(z.string()).describe("As keep_types, with the types of the version that a search gave it for"),
  keep_settings: optional(z.boolean()).describe("Keeps the item's index and expiry. It needs if_version"),
});

const lookup = z.object({
  namespace: z.string().describe("Labels joined by dots, or a JSON list"),
  key: z.string(),
  refresh_ttl: flag,
});

const relative = optional(z.boolean()).describe("Leaves out the labels that a handler of Auth puts before namespaces");

const search = z.object({
  namespace_prefix: labels.default([]),
  filter: optional(jsonObject),
  query: optional(z.string().max(10_000)),
  hybrid: optional(z.boolean()).describe("Ranks by both meaning and words. The store needs an embedding index"),
  match_names: optional(z.boolean()).describe("Items whose key or namespace holds the query come first"),
  typed_copies: optional(z.boolean()).describe("Gives a typed_copy with each item that JSON cannot hold as it is"),
  relative,
  refresh_ttl: optional(z.boolean()),
  ...page,
});

const listing = z.object({
  prefix: optional(labels),
  suffix: optional(labels),
  max_depth: optional(z.int().min(1)),
  relative,
  ...page,
});

const itemJson = ({ createdAt, updatedAt, ...rest }: SearchItem): object => ({
  ...rest,
  created_at: createdAt,
  updated_at: updatedAt,
});

/** A custom store without versions would silently ignore these fields, and write anyway. */
function requireVersions(store: BaseStore, { if_version, keep_settings }: Partial<z.output<typeof item>>): void {
  if (store.supportsVersions || (if_version === undefined && !keep_settings)) return;
  const message = "The server's store has no versions, so it cannot obey if_version or keep_settings.";
  throw new RequestError(422, "STORE_HAS_NO_VERSIONS", message);
}

async function putItem(store: BaseStore, body: z.output<typeof item>): Promise<void> {
  requireVersions(store, body);
  const { namespace, key, index, ttl, keep_settings: keepSettings } = body;
  let { value, if_version: ifVersion } = body;
  if (body.typed_copy !== undefined) {
    value = withTypesOf(readTypedCopy(body.typed_copy), value, "value") as StoreInput;
  } else if (body.keep_types) {
    const old = await store.get(namespace, key, { refreshTtl: false });
    // The value's types come from the version that was read, so only that version may be replaced.
    if (ifVersion === undefined) ifVersion = old?.version;
    if (old === null || old.version !== ifVersion)
      throw new StoreConflictError({ key, ifVersion: old ? ifVersion : undefined });
    value = withTypesOf(old.value, value, "value") as StoreInput;
  }
  const condition = store.supportsVersions ? defined({ ifVersion, keepSettings }) : {};
  await store.put(namespace, key, value, index, { ttl, ...condition });
}

/** The routes of long-term memory. */
export function storeRoutes({ store, settings }: Backend): Route[] {
  const refresh = (asked: boolean | undefined): boolean | undefined => (settings.readOnly ? false : asked);
  return [
    route("PUT /store/items", { summary: "Store an item", body: item, answers: "nothing" }, ({ body, owner }) =>
      putItem(storeOf(store, owner), body),
    ),

    route("GET /store/items", { summary: "Get an item, or null", query: lookup }, async ({ query, owner }) => {
      const options = { refreshTtl: refresh(query.refresh_ttl) };
      const found = await storeOf(store, owner).get(labelsInQuery(query.namespace), query.key, options);
      return found && itemJson(found);
    }),

    route(
      "DELETE /store/items",
      { summary: "Delete an item", body: address, answers: "nothing" },
      ({ body, owner }) => {
        requireVersions(store, body);
        return storeOf(store, owner).delete(body.namespace, body.key, defined({ ifVersion: body.if_version }));
      },
    ),

    route("POST /store/items/search", { summary: "Search items", body: search, reads: true }, async (call) => {
      const { namespace_prefix, refresh_ttl, match_names, typed_copies, relative, ...rest } = call.body;
      if (rest.hybrid && !(store instanceof Store)) {
        throw new RequestError(422, "STORE_HAS_NO_HYBRID_SEARCH", "Only Pawl's own stores have hybrid search.");
      }
      const options = { ...rest, refreshTtl: refresh(refresh_ttl) };
      const found = await (match_names
        ? searchWithNames(store, call.owner, namespace_prefix, options)
        : storeOf(store, call.owner).search(namespace_prefix, options));
      const hidden = relative ? call.addedLabels : 0;
      const items = found.map((each) => ({
        ...itemJson({ ...each, namespace: each.namespace.slice(hidden) }),
        typed_copy: typed_copies ? typedCopyOf(each.value) : undefined,
      }));
      return { items };
    }),

    route("POST /store/namespaces", { summary: "List namespaces", body: listing, reads: true }, async (call) => {
      const { max_depth, relative, ...options } = call.body;
      const hidden = (relative && call.addedLabels) || 0;
      const maxDepth = max_depth && max_depth + hidden;
      const found = await storeOf(store, call.owner).listNamespaces({ ...options, maxDepth });
      return { namespaces: found.map((namespace) => namespace.slice(hidden)) };
    }),
  ];
}
