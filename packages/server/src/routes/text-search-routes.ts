import { setImmediate } from "node:timers/promises";
import type { StateSnapshot } from "@pawl/graph";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { readableState } from "../backend/thread-state.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { threadJson, unreadableJson } from "../http/thread-json.ts";
import { optional, page } from "../protocol/fields.ts";
import { type Excerpt, textFinder } from "../protocol/find-text.ts";
import type { ThreadRecord } from "../tables/threads.ts";
import { READ_AHEAD, threadFields, threadFilters } from "./thread-search-routes.ts";

const MAX_TEXT_LENGTH = 200;

/** The limit for one request. It then returns a cursor to continue from. */
const BUDGET = { threads: 1000, ms: 2000 };

const search = threadFilters.pick({ metadata: true, status: true }).extend({
  text: z.string().trim().min(1).max(MAX_TEXT_LENGTH),
  limit: page.limit,
  offset: page.offset.describe("How many threads to pass over: the `next_offset` of the last answer"),
  select: optional(threadFields),
});

type Find = ReturnType<typeof textFinder>;

function matchIn(thread: ThreadRecord, { values, interrupts }: StateSnapshot, find: Find): Excerpt | undefined {
  const { assistant_id: _assistant, ...metadata } = thread.metadata;
  return find([thread.id, metadata]) ?? find([values, interrupts.map(({ value }) => value)]);
}

/** Reads each thread's latest state, so that runs pay for no index, and text folds alike in every database. */
async function searchText(backend: Backend, call: Call<unknown, unknown, z.output<typeof search>>): Promise<object> {
  const { text, limit, offset, select, metadata, status } = call.body;
  const most = Math.min(BUDGET.threads, backend.settings.limits.maxThreadsPerRequest);
  const query = { owner: call.owner, metadata, status, sort_by: "updated_at" } as const;
  const candidates = await backend.directory.search(query, { offset, limit: most + 1 });
  const [find, endsAt] = [textFinder(text), Date.now() + BUDGET.ms];
  const threads: object[] = [];
  const unreadable: object[] = [];
  let read = 0;
  const end = Math.min(candidates.length, most);
  while (read < end && threads.length < limit && Date.now() < endsAt && !call.request.signal.aborted) {
    const batch = candidates.slice(read, Math.min(read + READ_AHEAD, end));
    const states = await Promise.all(
      batch.map(async (thread) => ({ thread, ...(await readableState(backend, thread)) })),
    );
    for (const { thread, state, failure } of states) {
      if (threads.length === limit) break;
      if (failure) unreadable.push(unreadableJson(thread, failure, call));
      const match = state && matchIn(thread, state, find);
      if (match) threads.push({ ...(await threadJson(backend, thread, call, { select })), match });
      read++;
    }
    // SQLite calls are synchronous, so yield, or a long search would block other requests.
    await setImmediate();
  }
  return { threads, unreadable, next_offset: read < candidates.length ? offset + read : null };
}

/** The route that finds threads by what they say. */
export const textSearchRoutes = (backend: Backend): Route[] => [
  route("POST /threads/text/search", { summary: "Search threads by text", body: search, reads: true }, (call) =>
    searchText(backend, call),
  ),
];
