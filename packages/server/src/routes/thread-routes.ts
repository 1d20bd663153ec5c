import { newId } from "@pawl/base";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { requireGraph } from "../backend/graphs.ts";
import { authorizeAs } from "../http/authorize.ts";
import { requireResting, threadOf } from "../http/lookup.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { EXTRA_FIELDS, threadJson, USUAL_FIELDS } from "../http/thread-json.ts";
import { id, ifExists, jsonObject, listOf, MAX_PAGE, optional, pruneStrategy, ttlMinutes } from "../protocol/fields.ts";
import { command } from "../protocol/run-body.ts";
import { inputOf } from "../protocol/run-request.ts";
import { checkCommandAllowed, checkGraphKept, checkUpdateAllowed } from "../runs/permissions.ts";
import { deleteThread, pruneThread } from "../runs/removal.ts";
import { requireUnclaimed, threadExists } from "../runs/start.ts";
import { graphIdOf, type Supersteps, writeState } from "../runs/write-state.ts";
import { toTtl } from "../tables/threads.ts";

const MAX_UPDATES = 1000;

const ttl = optional(
  z.object({ ttl: ttlMinutes, strategy: pruneStrategy }).transform((given) => toTtl(given.ttl, given.strategy)),
);

const update = z
  .object({ values: z.unknown().optional(), command: optional(command), as_node: optional(z.string()) })
  .refine((given) => given.command === undefined || given.values == null, "give either values or command, not both")
  .refine((given) => given.command?.resume === undefined, "a new thread has no interrupt to resume");

const creation = z.object({
  thread_id: optional(id),
  metadata: optional(jsonObject),
  if_exists: ifExists,
  supersteps: optional(
    z
      .array(z.object({ updates: z.array(update).min(1) }))
      .refine(
        (steps) => steps.flatMap(({ updates }) => updates).length <= MAX_UPDATES,
        `must have at most ${MAX_UPDATES} updates in all`,
      ),
  ),
  ttl,
});

const change = z.object({ metadata: optional(jsonObject), ttl });

const reading = z.object({
  include: z
    .preprocess((given) => String(given).split(","), listOf(z.enum([...USUAL_FIELDS, ...EXTRA_FIELDS])))
    .optional(),
});

const pruning = z.object({ thread_ids: z.array(id).max(MAX_PAGE), strategy: pruneStrategy });

type Creation = Call<unknown, unknown, z.output<typeof creation>>;

/** The steps that a new thread starts with, if its creator may write them. */
function firstSteps(backend: Backend, { body: { supersteps = [], metadata = {} }, user }: Creation): Supersteps {
  return supersteps.map(({ updates }) => ({
    updates: updates.map(({ values, command, as_node: asNode }) => {
      checkUpdateAllowed(user, command ?? values, asNode);
      requireGraph(backend, graphIdOf(metadata));
      checkCommandAllowed(user, command);
      return { values: inputOf({ input: values, command }), asNode };
    }),
  }));
}

async function createThread(backend: Backend, call: Creation): Promise<object> {
  const { db, threads, directory } = backend;
  const { body, owner, user } = call;
  const { thread_id = newId(), metadata = {} } = body;
  const supersteps = firstSteps(backend, call);
  if (supersteps.length > 0) {
    await authorizeAs(backend, ["threads", "update"], call, { ...body, thread_id, metadata: { ...metadata } });
  }
  // A thread that a program saved must be neither written over nor, if that fails, deleted.
  const saved = supersteps.length > 0 && (await backend.saver.get(thread_id, "")) !== undefined;
  if (saved && body.if_exists === "raise") throw threadExists(thread_id);
  if (body.thread_id !== undefined) await requireUnclaimed(backend, thread_id, owner);
  const made = await db.transaction("write", (tx) =>
    threads.insert(tx, { id: thread_id, owner, metadata, ttl: body.ttl }),
  );
  const thread = made || body.if_exists === "do_nothing" ? await directory.get(thread_id, owner) : undefined;
  if (thread === undefined) throw threadExists(thread_id);
  if (!made || saved || supersteps.length === 0) return threadJson(backend, thread, call);
  await writeState(backend, thread, { user, supersteps }).catch(async (error: unknown) => {
    if ((await threads.runCount(db, thread_id)) === 0) await deleteThread(backend, thread_id);
    throw error;
  });
  return threadJson(backend, await threadOf(backend, { ...call, params: { thread_id } }), call);
}

async function changeThread(
  backend: Backend,
  call: Call<{ thread_id: string }, unknown, Partial<z.output<typeof change>>>,
): Promise<void> {
  const { body, user } = call;
  const { id } = await threadOf(backend, call);
  await backend.threads.update(id, {
    ...body,
    check: (stored) => checkGraphKept(backend, user, stored, body.metadata),
  });
}

/** The routes of threads as a whole. */
export function threadRoutes(backend: Backend): Route[] {
  const { db, threads, directory, saver } = backend;
  return [
    route("POST /threads", { summary: "Create a thread", body: creation }, (call) => createThread(backend, call)),

    route("POST /threads/prune", { summary: "Delete threads, or their history", body: pruning }, async (call) => {
      const { thread_ids: ids, strategy } = call.body;
      const found = await directory.search({ owner: call.owner, ids });
      if (strategy === "keep_latest") found.forEach(requireResting);
      for (const { id } of found) await pruneThread(backend, id, strategy);
      return { pruned_count: found.length };
    }),

    route("GET /threads/{thread_id}", { summary: "Get a thread", query: reading }, async (call) =>
      threadJson(backend, await threadOf(backend, call), call, {
        select: [...USUAL_FIELDS, ...(call.query.include ?? [])],
      }),
    ),

    route(
      "PATCH /threads/{thread_id}",
      { summary: "Add to a thread's metadata, or set its TTL", body: change },
      async (call) => {
        await changeThread(backend, call);
        if (/\breturn=minimal\b/.test(call.request.headers.get("prefer") ?? "")) return undefined;
        return threadJson(backend, await threadOf(backend, call), call);
      },
    ),

    route(
      "PATCH /threads/{thread_id}/state",
      { summary: "Add to a thread's metadata", body: z.object({ metadata: jsonObject }), answers: "nothing" },
      (call) => changeThread(backend, call),
    ),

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
      return threadJson(backend, await threadOf(backend, { ...call, params: { thread_id: copy.id } }), call);
    }),
  ];
}
