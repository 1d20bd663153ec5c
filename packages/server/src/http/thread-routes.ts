import { newId } from "@pawl/base";
import type { StateSnapshot } from "@pawl/graph";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { currentState } from "../backend/thread-state.ts";
import {
  id,
  ifExists,
  jsonObject,
  MAX_PAGE,
  optional,
  page,
  select,
  selected,
  sortOrder,
  unsupported,
} from "../protocol/fields.ts";
import { contains, toJson } from "../protocol/json.ts";
import { deleteThread } from "../runs/removal.ts";
import { requireUnclaimed, threadExists } from "../runs/start.ts";
import { THREAD_ORDERS, THREAD_STATUSES, type ThreadQuery, type ThreadRecord } from "../tables/threads.ts";
import { requireResting, threadOf } from "./lookup.ts";
import { type Route, route } from "./route.ts";

const ttl = unsupported("Delete threads when they are no longer needed.");

const creation = z.object({
  thread_id: optional(id),
  metadata: optional(jsonObject),
  if_exists: ifExists,
  supersteps: unsupported("Create the thread with a graph_id, and update its state."),
  ttl,
});

const change = z.object({ metadata: optional(jsonObject), ttl });

const filters = z.object({
  ids: optional(z.array(id).max(MAX_PAGE)),
  metadata: optional(jsonObject),
  values: optional(jsonObject),
  status: optional(z.enum(THREAD_STATUSES)),
});

const search = filters.extend({
  ...page,
  sort_by: z.enum(THREAD_ORDERS).default("created_at"),
  sort_order: sortOrder,
  select,
});

/** The routes of threads as a whole. */
export function threadRoutes(backend: Backend): Route[] {
  const { db, threads, directory, saver } = backend;

  const stateOf = (thread: ThreadRecord): Promise<StateSnapshot> =>
    currentState(backend, thread.id, thread.metadata.graph_id);

  async function threadJson(thread: ThreadRecord, fields?: string[]): Promise<object> {
    const needsState = fields?.some((field) => field === "values" || field === "interrupts") ?? true;
    const state = needsState ? await stateOf(thread) : undefined;
    const asking = state?.tasks.filter(({ interrupts }) => interrupts.length > 0) ?? [];
    const whole = {
      thread_id: thread.id,
      status: thread.status,
      metadata: thread.metadata,
      created_at: new Date(thread.createdAt),
      updated_at: new Date(thread.updatedAt),
      state_updated_at: state?.createdAt ?? new Date(thread.createdAt),
      values: state?.values,
      interrupts: Object.fromEntries(asking.map((task) => [task.id, task.interrupts])),
    };
    return selected(whole, fields);
  }

  /** The first `most` threads whose state has the given values. No table can tell, so each state is read. */
  async function withValues(query: ThreadQuery, values: object, most: number): Promise<ThreadRecord[]> {
    const found: ThreadRecord[] = [];
    for (const thread of await directory.search(query)) {
      if (found.length === most) break;
      if (contains(JSON.parse(toJson((await stateOf(thread)).values)), values)) found.push(thread);
    }
    return found;
  }

  return [
    route("POST /threads", { summary: "Create a thread", body: creation }, async (call) => {
      const { body, owner } = call;
      const thread_id = body.thread_id ?? newId();
      if (body.thread_id !== undefined) await requireUnclaimed(backend, thread_id, owner);
      const made = await db.transaction("write", (tx) =>
        threads.insert(tx, { id: thread_id, owner, metadata: body.metadata ?? {} }),
      );
      const thread = made || body.if_exists === "do_nothing" ? await directory.get(thread_id, owner) : undefined;
      if (thread === undefined) throw threadExists(thread_id);
      return threadJson(thread);
    }),

    route("POST /threads/search", { summary: "Search threads", body: search, reads: true }, async ({ body, owner }) => {
      const { values, limit, offset } = body;
      const query = { ...body, owner };
      const found =
        values === undefined
          ? await directory.search(query, body)
          : (await withValues(query, values, offset + limit)).slice(offset);
      return Promise.all(found.map((thread) => threadJson(thread, body.select)));
    }),

    route("POST /threads/count", { summary: "Count threads", body: filters, reads: true }, async ({ body, owner }) => {
      const query = { ...body, owner };
      if (body.values === undefined) return directory.count(query);
      return (await withValues(query, body.values, Number.POSITIVE_INFINITY)).length;
    }),

    route("GET /threads/{thread_id}", { summary: "Get a thread" }, async (call) =>
      threadJson(await threadOf(backend, call)),
    ),

    route("PATCH /threads/{thread_id}", { summary: "Add to a thread's metadata", body: change }, async (call) => {
      await threads.update((await threadOf(backend, call)).id, { metadata: call.body.metadata });
      return threadJson(await threadOf(backend, call));
    }),

    route(
      "DELETE /threads/{thread_id}",
      { summary: "Delete a thread and its runs", answers: "nothing" },
      async (call) => deleteThread(backend, (await threadOf(backend, call)).id),
    ),

    route("POST /threads/{thread_id}/copy", { summary: "Copy a thread with its history" }, async (call) => {
      const source = await threadOf(backend, call);
      requireResting(source);
      const copy = { ...source, id: newId(), owner: call.owner };
      if (await saver.get(source.id, "")) await saver.copyThread(source.id, copy.id);
      await db.transaction("write", (tx) => threads.insert(tx, copy));
      return threadJson(await threadOf(backend, { ...call, params: { thread_id: copy.id } }));
    }),
  ];
}
