import { setImmediate } from "node:timers/promises";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { readableState } from "../backend/thread-state.ts";
import { jsonList } from "../http/json-list.ts";
import { type Route, route } from "../http/route.ts";
import { EXTRA_FIELDS, listedThreadJson, type ThreadView, USUAL_FIELDS } from "../http/thread-json.ts";
import { RequestError } from "../protocol/errors.ts";
import { extractPaths } from "../protocol/extract.ts";
import { id, jsonObject, listOf, MAX_PAGE, optional, page, sortOrder } from "../protocol/fields.ts";
import { contains, countKeys, toJson } from "../protocol/json.ts";
import type { Reader } from "../protocol/public-errors.ts";
import { THREAD_ORDERS, THREAD_STATUSES, type ThreadQuery, type ThreadRecord } from "../tables/threads.ts";

const MAX_FILTER_KEYS = 100;

/** What narrows a list of threads. */
export const threadFilters = z.object({
  ids: optional(z.array(id).max(MAX_PAGE)),
  metadata: optional(
    jsonObject.refine((filter) => countKeys(filter) <= MAX_FILTER_KEYS, `must have at most ${MAX_FILTER_KEYS} keys`),
  ),
  values: optional(jsonObject).transform((values) => (Object.keys(values ?? {}).length > 0 ? values : undefined)),
  status: optional(z.enum(THREAD_STATUSES)),
});

/** The fields of a thread that a list is to show. */
export const threadFields = listOf(z.enum([...USUAL_FIELDS, ...EXTRA_FIELDS]));

const search = threadFilters.extend({
  ...page,
  sort_by: z.enum(THREAD_ORDERS).default("created_at"),
  sort_order: sortOrder,
  select: optional(threadFields),
  extract: optional(extractPaths),
});

/** A list of matches has no place for a thread that may or may not match, and leaving it out could be wrong. */
function cannotCompare({ id }: ThreadRecord): RequestError {
  const message = `The state of thread ${JSON.stringify(id)} cannot be decoded. Search without values to see why, or narrow the search.`;
  return new RequestError(422, "UNREADABLE_THREAD", message);
}

/** The first `most` threads whose state has the given values. No table can tell, so each state is read. */
async function withValues(backend: Backend, query: ThreadQuery, values: object, most: number): Promise<ThreadRecord[]> {
  const { maxThreadsPerRequest: limit } = backend.settings.limits;
  const candidates = await backend.directory.search(query, { limit: limit + 1, offset: 0 });
  const found: ThreadRecord[] = [];
  for (const thread of candidates.slice(0, limit)) {
    const { state } = await readableState(backend, thread);
    if (state === undefined) throw cannotCompare(thread);
    if (contains(JSON.parse(toJson(state.values)), values) && found.push(thread) === most) return found;
    // SQLite calls are synchronous, so yield, or a long search would block other requests.
    await setImmediate();
  }
  if (candidates.length <= limit) return found;
  const message = `A search by values reads at most ${limit} threads (limits.maxThreadsPerRequest). Narrow it by metadata.`;
  throw new RequestError(422, "TOO_MANY_THREADS", message);
}

/** How many threads' states are read at once. */
export const READ_AHEAD = 5;

async function* shown(
  backend: Backend,
  threads: ThreadRecord[],
  reader: Reader,
  view: ThreadView,
): AsyncGenerator<object> {
  for (let at = 0; at < threads.length; at += READ_AHEAD) {
    yield* await Promise.all(
      threads.slice(at, at + READ_AHEAD).map((thread) => listedThreadJson(backend, thread, reader, view)),
    );
  }
}

/** The routes that find threads. */
export function threadSearchRoutes(backend: Backend): Route[] {
  const { directory } = backend;
  return [
    route("POST /threads/search", { summary: "Search threads", body: search, reads: true }, async (call) => {
      const { body, owner } = call;
      const { values, limit, offset } = body;
      const query = { ...body, owner };
      const found =
        values === undefined
          ? await directory.search(query, body)
          : (await withValues(backend, query, values, offset + limit)).slice(offset);
      return jsonList(backend, shown(backend, found, call, body), call);
    }),

    route(
      "POST /threads/count",
      { summary: "Count threads", body: threadFilters, reads: true },
      async ({ body, owner }) => {
        const query = { ...body, owner };
        if (body.values === undefined) return directory.count(query);
        return (await withValues(backend, query, body.values, Number.POSITIVE_INFINITY)).length;
      },
    ),
  ];
}
