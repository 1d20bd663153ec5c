import { defined, newId } from "@pawl/base";
import { describeError } from "@pawl/graph";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { graphOfUser } from "../backend/graphs.ts";
import { authorizeAs } from "../http/authorize.ts";
import { threadOf } from "../http/lookup.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { notFound, RequestError } from "../protocol/errors.ts";
import { id, jsonObject, optional, page, select, selected, sortOrder } from "../protocol/fields.ts";
import { contains } from "../protocol/json.ts";
import { runFields } from "../protocol/run-body.ts";
import { checkGraphKept, checkRunAllowed } from "../runs/permissions.ts";
import { assistantOf } from "../runs/start.ts";
import { checkAllowedLater } from "../runs/unattended-runs.ts";
import { checkWebhookAllowed } from "../runs/webhooks.ts";
import { type CronRecord, nextTime } from "../tables/crons.ts";
import type { ThreadRecord } from "../tables/threads.ts";

const schedule = z
  .string()
  .max(256)
  .regex(/^\s*(@\w+|[^\s:]+(\s+[^\s:]+){4,5})\s*$/, 'must be a cron pattern such as "30 9 * * 1-5"');

const creation = runFields
  .omit({ command: true, checkpoint: true, checkpoint_id: true, after_seconds: true })
  .omit({ on_disconnect: true, on_completion: true, if_not_exists: true })
  .extend({
    schedule,
    timezone: optional(z.string().min(1).max(64)),
    end_time: z.iso.datetime({ offset: true }).nullish(),
    enabled: optional(z.boolean()),
    on_run_completed: optional(z.enum(["delete", "keep"])),
  });

const change = creation.omit({ assistant_id: true }).partial();

const filters = z.object({
  assistant_id: optional(id),
  thread_id: optional(id),
  enabled: optional(z.boolean()),
  metadata: optional(jsonObject),
});

const ORDERS = ["cron_id", "assistant_id", "thread_id", "created_at", "updated_at", "next_run_date"] as const;

const search = filters.extend({
  ...page,
  sort_by: z.enum(ORDERS).default("created_at"),
  sort_order: sortOrder,
  select,
});

const timeJson = (time: number | null): string | null => (time === null ? null : new Date(time).toISOString());

const cronJson = (cron: CronRecord) => ({
  cron_id: cron.id,
  assistant_id: cron.body.assistant_id,
  thread_id: cron.threadId ?? null,
  user_id: cron.user?.identity ?? null,
  schedule: cron.schedule,
  timezone: cron.timezone ?? null,
  end_time: cron.endTime ?? null,
  enabled: cron.enabled,
  on_run_completed: cron.body.on_completion ?? "delete",
  payload: cron.body,
  metadata: cron.body.metadata ?? {},
  next_run_date: timeJson(cron.nextAt),
  created_at: timeJson(cron.createdAt),
  updated_at: timeJson(cron.updatedAt),
});

/** A schedule with the fields that a request gives. Metadata is added to, and an `end_time` of null removes the end. */
function changed(old: CronRecord, given: z.output<typeof change>): CronRecord {
  const { schedule = old.schedule, timezone = old.timezone, enabled = old.enabled, ...rest } = given;
  const { end_time = old.endTime, on_run_completed: on_completion, ...asked } = rest;
  const fields = Object.entries({ ...asked, on_completion }).filter(([, value]) => value !== undefined);
  const body = { ...old.body, ...Object.fromEntries(fields), metadata: { ...old.body.metadata, ...asked.metadata } };
  const cron = { ...old, schedule, timezone, enabled, endTime: end_time ?? undefined, body, updatedAt: Date.now() };
  try {
    return { ...cron, nextAt: nextTime(cron) };
  } catch (error) {
    throw new RequestError(422, "INVALID_SCHEDULE", `The schedule cannot be used: ${describeError(error).message}`);
  }
}

/** The routes of schedules that start runs. */
export function cronRoutes(backend: Backend): Route[] {
  const { crons } = backend;

  async function create(
    call: Call<unknown, unknown, z.output<typeof creation>>,
    thread?: ThreadRecord,
  ): Promise<object> {
    await authorizeAs(backend, ["threads", "create_run"], call, call.body);
    const { assistant_id, ...given } = call.body;
    const assistant = await assistantOf(backend, assistant_id, call.owner);
    if (thread !== undefined) checkGraphKept(backend, call.user, thread.metadata, { graph_id: assistant.graphId });
    const graphOf = () => graphOfUser(backend, call.user, { ...assistant, ...defined(given) });
    await checkAllowedLater(backend.settings, call.user, (user) => checkRunAllowed(user, graphOf, given));
    checkWebhookAllowed(backend, given.webhook);
    const { maxCrons } = backend.settings.limits;
    if ((await crons.count(call.owner)) >= maxCrons) {
      throw new RequestError(
        429,
        "TOO_MANY_CRONS",
        `There are ${maxCrons} schedules (limits.maxCrons). Delete one first.`,
      );
    }
    const now = Date.now();
    const blank = { timezone: undefined, endTime: undefined, enabled: true, nextAt: null, schedule: given.schedule };
    const own = { id: newId(), threadId: thread?.id, user: call.user, body: { assistant_id: assistant.id } };
    const cron = changed({ ...blank, ...own, createdAt: now, updatedAt: now }, given);
    await crons.insert(cron);
    return cronJson(cron);
  }

  async function matching({ body, owner }: Call<unknown, unknown, z.output<typeof filters>>): Promise<CronRecord[]> {
    const assistant = body.assistant_id && (await backend.assistants.get(body.assistant_id, owner));
    const assistantId = assistant ? assistant.id : body.assistant_id;
    return (await crons.list(owner)).filter(
      (cron) =>
        cron.body.assistant_id === (assistantId ?? cron.body.assistant_id) &&
        cron.threadId === (body.thread_id ?? cron.threadId) &&
        cron.enabled === (body.enabled ?? cron.enabled) &&
        contains(cron.body.metadata, body.metadata ?? {}),
    );
  }

  async function ownCron({ params, owner }: Call<{ cron_id: string }>): Promise<CronRecord> {
    const cron = await crons.get(params.cron_id, owner);
    if (cron !== undefined) return cron;
    throw notFound("cron", params.cron_id);
  }

  return [
    route("POST /runs/crons", { summary: "Schedule runs without a thread", body: creation }, (call) => create(call)),

    route(
      "POST /threads/{thread_id}/runs/crons",
      { summary: "Schedule runs on a thread", body: creation },
      async (call) => create(call, await threadOf(backend, call)),
    ),

    route("POST /runs/crons/search", { summary: "Search schedules", body: search, reads: true }, async (call) => {
      const { sort_by, sort_order, offset, limit, select: fields } = call.body;
      const all = (await matching(call)).map(cronJson);
      all.sort((a, b) => (a[sort_by] ?? "").localeCompare(b[sort_by] ?? "") * (sort_order === "asc" ? 1 : -1));
      return all
        .slice(offset, offset + limit)
        .map((cron) => selected(fields ? { ...cron, now: new Date() } : cron, fields));
    }),

    route(
      "POST /runs/crons/count",
      { summary: "Count schedules", body: filters, reads: true },
      async (call) => (await matching(call)).length,
    ),

    route("PATCH /runs/crons/{cron_id}", { summary: "Change a schedule", body: change }, async (call) => {
      const { id, body, threadId } = await ownCron(call);
      const run = { ...body, ...defined(call.body), metadata: { ...body.metadata, ...call.body.metadata } };
      await authorizeAs(backend, ["threads", "create_run"], { ...call, params: { thread_id: threadId } }, run);
      const assistant = await assistantOf(backend, body.assistant_id, call.owner);
      const source = { ...assistant, ...defined(body), ...defined(call.body) };
      const graphOf = () => graphOfUser(backend, call.user, source);
      await checkAllowedLater(backend.settings, call.user, (user) => checkRunAllowed(user, graphOf, call.body));
      checkWebhookAllowed(backend, call.body.webhook);
      const cron = await crons.update(id, (old) => changed(old, { ...call.body, metadata: run.metadata }));
      if (cron === undefined) throw notFound("cron", call.params.cron_id);
      return cronJson(cron);
    }),

    route("DELETE /runs/crons/{cron_id}", { summary: "Delete a schedule", answers: "nothing" }, async (call) =>
      crons.delete((await ownCron(call)).id),
    ),
  ];
}
