import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { usageOfRun } from "../backend/usage.ts";
import { lastEventId, threadOf } from "../http/lookup.ts";
import { type Call, json, type Route, route } from "../http/route.ts";
import { type Follower, joinResponse, outputResponse, pathOf, streamResponse } from "../http/run-responses.ts";
import { notFound, RequestError } from "../protocol/errors.ts";
import { cancelAction, flag, id, page, select, selected } from "../protocol/fields.ts";
import { type RunBody, runBody, streamModes } from "../protocol/run-body.ts";
import { runEnd } from "../runs/follow.ts";
import { checkModesAllowed } from "../runs/permissions.ts";
import { runJson } from "../runs/run-json.ts";
import { startRun } from "../runs/start.ts";
import { cancelRuns } from "../runs/submit.ts";
import { isUnfinished, RUN_STATUSES, type RunRecord } from "../tables/runs.ts";

type Start = Call<unknown, unknown, RunBody>;

const start = (backend: Backend, { params, body, user }: Start): Promise<RunRecord> =>
  startRun(backend, { threadId: (params as { thread_id?: string }).thread_id, user, body });

function startRoutes(backend: Backend, path: string, where: string): Route[] {
  const body = runBody;
  const follower = (call: Start): Follower => ({ ...call, cancelOnDisconnect: call.body.on_disconnect === "cancel" });
  return [
    route(`POST ${path}`, { summary: `Start a run ${where}`, body }, async (call) => {
      const run = await start(backend, call);
      return json(runJson(run, call), { "content-location": pathOf(run) });
    }),
    route(`POST ${path}/stream`, { summary: `Stream a new run ${where}`, body, answers: "events" }, async (call) =>
      streamResponse(backend, await start(backend, call), follower(call)),
    ),
    route(`POST ${path}/wait`, { summary: `Wait for a new run ${where}`, body }, async (call) =>
      outputResponse(backend, await start(backend, call), follower(call)),
    ),
  ];
}

const listing = z.object({ ...page, status: z.enum(RUN_STATUSES).optional(), select });

const joining = z.object({ cancel_on_disconnect: flag });

const rejoining = joining.extend({ stream_mode: streamModes.optional(), checkpoint_id: id.optional() });

const cancelling = z
  .object({ wait: flag, action: cancelAction, reason: z.literal("taken").optional() })
  .refine(
    ({ action, reason }) => action === "interrupt" || reason === undefined,
    "a run that is rolled back keeps no reason",
  );

/** The routes that start, follow and stop runs. */
export function runRoutes(backend: Backend): Route[] {
  type Named = { thread_id?: string; run_id: string };

  async function runOf(call: Call<Named>): Promise<RunRecord> {
    const { thread_id, run_id } = call.params;
    const run = await backend.runs.get(run_id);
    const found = run !== undefined && run.threadId === (thread_id ?? run.threadId);
    if (found && (await backend.directory.get(run.threadId, call.owner))) return run;
    throw notFound("run", run_id);
  }

  async function rejoin(call: Call<Named, z.output<typeof rejoining>>): Promise<Response> {
    const { request, query } = call;
    const follower = { ...call, cancelOnDisconnect: cancels(query) };
    const run = await runOf(call);
    checkModesAllowed(call.user, query.stream_mode);
    return streamResponse(backend, run, follower, {
      after: lastEventId(request) ?? -1,
      modes: query.stream_mode,
      checkpointId: query.checkpoint_id,
    });
  }

  const cancels = (query: z.output<typeof joining>): boolean =>
    query.cancel_on_disconnect === true && !backend.settings.readOnly;

  const usage = async (call: Call<Named>): Promise<object> => usageOfRun(backend, await runOf(call));
  const usageSpec = { summary: "Get a run's tokens and their cost" };

  const rejoinSpec = { summary: "Stream a run, after Last-Event-ID", query: rejoining, answers: "events" } as const;

  return [
    ...startRoutes(backend, "/threads/{thread_id}/runs", "on a thread"),
    ...startRoutes(backend, "/runs", "without a thread"),

    route("GET /threads/{thread_id}/runs", { summary: "List runs, newest first", query: listing }, async (call) => {
      const runs = await backend.runs.list((await threadOf(backend, call)).id, call.query);
      return runs.map((run) => selected(runJson(run, call), call.query.select));
    }),

    route("GET /threads/{thread_id}/runs/{run_id}", { summary: "Get a run" }, async (call) =>
      runJson(await runOf(call), call),
    ),

    route("GET /threads/{thread_id}/runs/{run_id}/usage", usageSpec, usage),
    route("GET /runs/{run_id}/usage", usageSpec, usage),

    route("GET /threads/{thread_id}/runs/{run_id}/stream", rejoinSpec, rejoin),
    route("GET /runs/{run_id}/stream", rejoinSpec, rejoin),

    route("GET /threads/{thread_id}/runs/{run_id}/join", { summary: "Wait for a run", query: joining }, async (call) =>
      joinResponse(backend, await runOf(call), { ...call, cancelOnDisconnect: cancels(call.query) }),
    ),

    route(
      "POST /threads/{thread_id}/runs/{run_id}/cancel",
      { summary: "Cancel a run", query: cancelling, answers: "nothing" },
      async (call) => {
        const { id, threadId } = await runOf(call);
        const { action, wait, reason } = call.query;
        const stopping = await cancelRuns(
          backend,
          threadId,
          action,
          id,
          reason && `${reason}: its input was taken into another run`,
        );
        if (stopping.length === 0 && action === "rollback") {
          throw new RequestError(409, "RUN_ENDED", "The run has ended. Fork the thread from an earlier checkpoint.");
        }
        if (wait) await runEnd(backend, id, backend.closing);
      },
    ),

    route(
      "DELETE /threads/{thread_id}/runs/{run_id}",
      { summary: "Delete an ended run and its events", answers: "nothing" },
      async (call) => {
        const run = await runOf(call);
        if (isUnfinished(run.status)) throw new RequestError(409, "RUN_UNFINISHED", "Cancel the run first.");
        await backend.runs.delete(run.id);
      },
    ),
  ];
}
