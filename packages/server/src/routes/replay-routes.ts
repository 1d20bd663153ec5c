import type { RunConfig } from "@pawl/graph";
import { fixtureOf, replay, withContextHidden } from "@pawl/replay";
import type { Backend } from "../backend/backend.ts";
import { configurableFor, graphFor } from "../backend/graphs.ts";
import { threadOf } from "../http/lookup.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { RequestError } from "../protocol/errors.ts";
import { requirePermission } from "../runs/permissions.ts";
import { configOf } from "../runs/run-graph.ts";
import { graphIdOf } from "../runs/write-state.ts";
import type { ThreadRecord } from "../tables/threads.ts";

type OnThread = Call<{ thread_id: string }>;

/** Both routes show more than a thread's state: the results of its tasks, and what it read from the store. */
async function allowedThread(backend: Backend, call: OnThread, act: string): Promise<ThreadRecord> {
  const thread = await threadOf(backend, call);
  requirePermission(call.user, "threads:replay", act);
  if (backend.settings.trace) return thread;
  throw new RequestError(403, "TRACE_DISABLED", `${act} would show prompts, and this server has trace: false.`);
}

async function replayOf(backend: Backend, call: OnThread): Promise<object> {
  const thread = await allowedThread(backend, call, "A replay");
  const { id: threadId, metadata } = thread;
  const { saver: checkpointer, runs } = backend;
  async function configOfRun(runId: string | undefined): Promise<RunConfig | undefined> {
    const run = runId === undefined ? undefined : await runs.get(runId);
    // The checkpoints of a copied thread name the runs of the original, which must have had the same owner.
    const isOwn = run !== undefined && (run.threadId === threadId || run.user?.identity === call.owner);
    return isOwn ? configOf({ ...run, user: call.user }) : undefined;
  }

  const head = await checkpointer.get(threadId, "");
  if (head === undefined) throw new RequestError(422, "NOTHING_TO_REPLAY", "The thread has not run yet.");
  const [latest] = await runs.list(threadId, { limit: 1, offset: 0 });
  const config = (await configOfRun(head.checkpoint.runId)) ??
    (await configOfRun(latest?.id)) ?? { configurable: configurableFor(call.user, thread.configurable) };
  const { configurable, serverInfo } = config;
  const graph = await graphFor(backend, graphIdOf(metadata), config);
  return withContextHidden(() =>
    replay(graph.withConfig({ configurable, serverInfo }), {
      threadId,
      checkpointer,
      context: async ({ runId }) => (await configOfRun(runId))?.context,
    }),
  );
}

async function fixtureFile(backend: Backend, call: OnThread): Promise<Response> {
  const { id } = await allowedThread(backend, call, "A fixture");
  const text = await fixtureOf(backend.saver, id, backend.settings.classes);
  return new Response(text, { headers: { "content-type": "application/json", "content-disposition": "attachment" } });
}

/** The routes that replay a thread against the served code, and give it as a fixture. Neither changes anything. */
export function replayRoutes(backend: Backend): Route[] {
  return [
    route(
      "POST /threads/{thread_id}/replay",
      { summary: "Replay the thread against today's code, with no model call and no change", reads: true },
      (call) => replayOf(backend, call),
    ),
    route("GET /threads/{thread_id}/fixture", { summary: "Get the thread as a file that replay takes" }, (call) =>
      fixtureFile(backend, call),
    ),
  ];
}
