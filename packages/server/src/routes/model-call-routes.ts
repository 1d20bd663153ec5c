import { countsOfCall, priceUsage, usageOf } from "@pawl/base";
import { internalsOf } from "@pawl/graph";
import { TryCallError, tryModelCall } from "@pawl/replay";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { graphFor } from "../backend/graphs.ts";
import { storeOf } from "../backend/owned-store.ts";
import { authorizeAs } from "../http/authorize.ts";
import { threadOf } from "../http/lookup.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { notFound, RequestError } from "../protocol/errors.ts";
import { id, optional } from "../protocol/fields.ts";
import { requirePermission } from "../runs/permissions.ts";
import { configOf } from "../runs/run-graph.ts";

const message = z.union([
  z.strictObject({ from: z.int().min(0).describe("A place in the saved request"), text: z.string().optional() }),
  z.strictObject({ role: z.enum(["system", "human", "ai"]), text: z.string() }),
]);

const body = z.strictObject({
  task_id: id,
  digest: id.describe("That of the call's request in the trace"),
  tool_call_id: optional(z.string()).describe("The tool call within which the call was made"),
  messages: optional(z.array(message).min(1)),
  settings: optional(
    z.strictObject({
      temperature: z.number().min(0).nullish(),
      topP: z.number().min(0).max(1).nullish(),
      maxTokens: z.int().min(1).nullish(),
    }),
  ),
  run_code: optional(z.boolean()).describe("Lets your own nodes, tools and tasks on the way to the call run, up to it"),
});

type Asked = Call<{ thread_id: string; run_id: string }, unknown, z.output<typeof body>>;

async function tryCall(backend: Backend, call: Asked): Promise<object> {
  const { user, params, body: asked } = call;
  const { id: threadId } = await threadOf(backend, call);
  const run = await backend.runs.get(params.run_id);
  // The calls of a copied thread name the runs of the original, which must have had the same owner.
  if (run === undefined || (run.threadId !== threadId && run.user?.identity !== call.owner)) {
    throw notFound("run", params.run_id, "A call can be tried only while the server has the run that made it.");
  }
  await authorizeAs(backend, ["threads", "create_run"], call, { assistant_id: run.assistantId });
  // Input cannot replace a graph's system prompt, but this route can, so it needs the permission to bypass the graph's
  // guards.
  requirePermission(user, "state:write", "Trying a model call again");
  // The model can be asked to repeat its prompt.
  requirePermission(user, "threads:debug", "Trying a model call again");
  if (!backend.settings.trace) {
    throw new RequestError(409, "CALL_NOT_SAVED", "This server has trace: false, so it keeps no requests.");
  }
  const config = configOf({ ...run, user });
  const { checkpoint_id: _id, checkpoint_ns: _ns, ...configurable } = config.configurable ?? {};
  const graph = await graphFor(backend, run.graphId, config);
  const { reply, model, changed } = await tryModelCall(graph.withConfig({ serverInfo: config.serverInfo }), {
    checkpointer: backend.saver,
    threadId,
    taskId: asked.task_id,
    digest: asked.digest,
    toolCallId: asked.tool_call_id,
    messages: asked.messages,
    settings: asked.settings,
    runCode: asked.run_code,
    context: run.request.context,
    configurable,
    store: storeOf(internalsOf(graph).table.options.store ?? backend.store, user?.identity),
    signal: AbortSignal.any([call.request.signal, backend.closing]),
  }).catch((error: unknown) => {
    if (!(error instanceof TryCallError)) throw error;
    throw new RequestError(error.code.startsWith("CALL_") ? 409 : 422, error.code, error.message);
  });
  const usage = priceUsage(usageOf([[model, countsOfCall(reply.usage_metadata)]]), backend.settings.prices);
  return { reply, model, changed, usage };
}

/** The route that makes one model call of a run again, with edits. */
export function modelCallRoutes(backend: Backend): Route[] {
  return [
    route(
      "POST /threads/{thread_id}/runs/{run_id}/model-calls/try",
      { summary: "Make a saved model call again with an edited prompt, and change nothing", body },
      (call) => tryCall(backend, call),
    ),
  ];
}
