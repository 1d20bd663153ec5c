import { isPlainObject } from "@pawl/base";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { threadOf } from "../http/lookup.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { notFound } from "../protocol/errors.ts";
import { cancelAction, id, MAX_PAGE, optional } from "../protocol/fields.ts";
import { contains } from "../protocol/json.ts";
import { runBody } from "../protocol/run-body.ts";
import { runJson } from "../runs/run-json.ts";
import { prepareRun } from "../runs/start.ts";
import { cancelRuns, submitRuns } from "../runs/submit.ts";

const MAX_BATCH = 100;

/** In a batch, and nowhere else, the JavaScript SDK sends its options under their own names, such as `afterSeconds`. */
function inSnakeCase(payload: unknown): unknown {
  if (!isPlainObject(payload)) return payload;
  const renamed = (key: string): string => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(Object.entries(payload).map(([key, value]) => [renamed(key).replace(/^_/, ""), value]));
}

const batch = z.array(z.preprocess(inSnakeCase, runBody)).max(MAX_BATCH);

const selection = z
  .object({
    thread_id: optional(id),
    run_ids: optional(z.array(id).max(MAX_PAGE)),
    status: optional(z.enum(["pending", "running", "all"])),
  })
  .refine((given) => Object.values(given).some((value) => value !== undefined), "give thread_id, run_ids or status");

const cancelling = z.object({ action: cancelAction });

/** Leaves out the runs of threads that a filter of `Auth` hides. */
async function passingFilter<Run extends { threadId: string }>(
  { directory }: Backend,
  { owner, required }: Call,
  runs: Run[],
): Promise<Run[]> {
  if (required === undefined) return runs;
  const threads = await directory.search({ owner, ids: [...new Set(runs.map((run) => run.threadId))] });
  const hidden = new Set(threads.filter(({ metadata }) => !contains(metadata, required)).map((thread) => thread.id));
  return runs.filter((run) => !hidden.has(run.threadId));
}

async function cancelMany(
  backend: Backend,
  call: Call<unknown, z.output<typeof cancelling>, z.output<typeof selection>>,
): Promise<void> {
  const { thread_id: threadId, run_ids: ids, status = "all" } = call.body;
  if (threadId !== undefined) await threadOf(backend, { ...call, params: { thread_id: threadId } });
  const found = await passingFilter(backend, call, await backend.runs.find({ owner: call.owner, threadId, ids }));
  const known = new Set(found.map((run) => run.id));
  const missing = ids?.find((runId) => !known.has(runId));
  if (missing !== undefined) throw notFound("run", missing);
  if (threadId !== undefined && ids === undefined && status === "all") {
    return void (await cancelRuns(backend, threadId, call.query.action));
  }
  // A thread's runs are cancelled together, so that none starts in the place of another.
  const byThread = new Map<string, string[]>();
  for (const run of found.filter((run) => status === "all" || run.status === status)) {
    byThread.set(run.threadId, [...(byThread.get(run.threadId) ?? []), run.id]);
  }
  for (const [thread, runIds] of byThread) await cancelRuns(backend, thread, call.query.action, runIds);
}

/** The routes that start or stop many runs at once. */
export function bulkRunRoutes(backend: Backend): Route[] {
  return [
    route("POST /runs/batch", { summary: "Start runs without threads, all or none", body: batch }, async (call) => {
      const prepared = [];
      for (const body of call.body)
        prepared.push(await prepareRun(backend, { threadId: undefined, user: call.user, body }));
      return (await submitRuns(backend, prepared)).map((run) => runJson(run, call));
    }),

    route(
      "POST /runs/cancel",
      { summary: "Cancel the runs that match", query: cancelling, body: selection, answers: "nothing" },
      (call) => cancelMany(backend, call),
    ),
  ];
}
