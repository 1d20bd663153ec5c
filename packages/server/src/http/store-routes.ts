import type { SearchItem } from "@pawl/graph";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { storeOf } from "../backend/owned-store.ts";
import { flag, jsonObject, optional, page } from "../protocol/fields.ts";
import { type Route, route } from "./route.ts";

const labels = z.array(z.string()).max(100);

/** Each text that a path finds is embedded. */
const indexPaths = z.array(z.string().max(256)).max(32);

const address = z.object({ namespace: labels, key: z.string() });

const item = address.extend({
  value: z.custom<object>((value) => value !== undefined && value !== null, "must be a value other than null"),
  index: optional(z.union([z.literal(false), indexPaths])),
  ttl: z.number().positive().nullish(),
});

const lookup = z.object({ namespace: z.string(), key: z.string(), refresh_ttl: flag });

const search = z.object({
  namespace_prefix: labels.default([]),
  filter: optional(jsonObject),
  query: optional(z.string().max(10_000)),
  refresh_ttl: optional(z.boolean()),
  ...page,
});

const listing = z.object({
  prefix: optional(labels),
  suffix: optional(labels),
  max_depth: optional(z.int().min(1)),
  ...page,
});

const itemJson = ({ createdAt, updatedAt, ...rest }: SearchItem): object => ({
  ...rest,
  created_at: createdAt,
  updated_at: updatedAt,
});

/** The routes of long-term memory. */
export function storeRoutes({ store, settings }: Backend): Route[] {
  const refresh = (asked: boolean | undefined): boolean | undefined => (settings.readOnly ? false : asked);
  return [
    route("PUT /store/items", { summary: "Store an item", body: item, answers: "nothing" }, ({ body, owner }) =>
      storeOf(store, owner).put(body.namespace, body.key, body.value, body.index, { ttl: body.ttl }),
    ),

    route("GET /store/items", { summary: "Get an item, or null", query: lookup }, async ({ query, owner }) => {
      const options = { refreshTtl: refresh(query.refresh_ttl) };
      const found = await storeOf(store, owner).get(query.namespace.split("."), query.key, options);
      return found && itemJson(found);
    }),

    route("DELETE /store/items", { summary: "Delete an item", body: address, answers: "nothing" }, ({ body, owner }) =>
      storeOf(store, owner).delete(body.namespace, body.key),
    ),

    route("POST /store/items/search", { summary: "Search items", body: search, reads: true }, async (call) => {
      const { namespace_prefix, refresh_ttl, ...options } = call.body;
      const refreshTtl = refresh(refresh_ttl);
      const found = await storeOf(store, call.owner).search(namespace_prefix, { ...options, refreshTtl });
      return { items: found.map(itemJson) };
    }),

    route("POST /store/namespaces", { summary: "List namespaces", body: listing, reads: true }, async (call) => {
      const { max_depth: maxDepth, ...options } = call.body;
      return { namespaces: await storeOf(store, call.owner).listNamespaces({ ...options, maxDepth }) };
    }),
  ];
}
