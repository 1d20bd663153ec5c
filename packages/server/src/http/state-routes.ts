import { isPlainObject } from "@pawl/base";
import { internalsOf, Overwrite, readHistory, readState } from "@pawl/graph";
import { type TraceEvent, threadTrace } from "@pawl/trace";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { addressOf, currentState, type Place } from "../backend/thread-state.ts";
import { RequestError } from "../protocol/errors.ts";
import { checkpoint, flag, id, jsonObject, optional, page } from "../protocol/fields.ts";
import { checkpointJson, stateJson } from "../protocol/state-json.ts";
import { checkUpdateAllowed } from "../runs/permissions.ts";
import { graphNamed, storageFor } from "../runs/run-graph.ts";
import { requireResting, threadOf } from "./lookup.ts";
import { type Call, type Route, route } from "./route.ts";

const nested = z.object({ subgraphs: flag });

const atCheckpoint = z.object({ checkpoint, subgraphs: optional(z.boolean()) });

const update = z.object({
  values: z.unknown().optional(),
  overwrite: optional(z.boolean()).describe("Replaces each given key, passing its reducer by"),
  as_node: optional(z.string()),
  checkpoint: optional(checkpoint),
  checkpoint_id: optional(id),
});

const history = z.object({
  limit: page.limit,
  before: optional(z.union([id, checkpoint.extend({ configurable: optional(checkpoint) })])),
  metadata: optional(jsonObject),
  checkpoint: optional(checkpoint),
});

type OnThread<Body = unknown> = Call<{ thread_id: string }, unknown, Body>;

async function stateAt(backend: Backend, call: OnThread, place: Place, subgraphs = false): Promise<object> {
  const { id, metadata } = await threadOf(backend, call);
  return stateJson(await readState(addressOf(backend, id, metadata.graph_id, place), subgraphs));
}

function overwriting(values: unknown): unknown {
  if (!isPlainObject(values)) return values;
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, new Overwrite(value)]));
}

async function updateState(backend: Backend, call: OnThread<z.output<typeof update>>): Promise<object> {
  const thread = await threadOf(backend, call);
  checkUpdateAllowed(call.user, call.body.values, call.body.as_node);
  const graphId = thread.metadata.graph_id;
  if (typeof graphId !== "string") {
    throw new RequestError(409, "THREAD_HAS_NO_GRAPH", "Run the thread first, or set graph_id in its metadata.");
  }
  requireResting(thread);
  const graph = graphNamed(backend, graphId);
  const { values, overwrite, as_node, checkpoint: place, checkpoint_id } = call.body;
  // With no values and no node, an update only saves its checkpoint again. For an entrypoint it would be a result.
  const asNode = as_node ?? (values == null && internalsOf(graph).table.entrypoint ? "__copy__" : undefined);
  const configurable = { ...place, checkpoint_id: place?.checkpoint_id ?? checkpoint_id, thread_id: thread.id };
  // Routers run during an update, and may look at who is calling.
  const serverInfo = {
    graphId,
    assistantId: (await backend.assistants.get(graphId, undefined))?.id as string,
    user: call.user,
  };
  const config = { ...storageFor(backend, call.user), configurable, serverInfo, onBusy: "reject" } as const;
  const saved = await graph.updateState(config, overwrite ? overwriting(values) : values, asNode);
  const { next } = await currentState(backend, thread.id, graphId);
  await backend.threads.update(thread.id, { status: next.length > 0 ? "interrupted" : "idle" });
  return { ...saved, checkpoint: checkpointJson(saved) };
}

async function historyOf(backend: Backend, call: OnThread<z.output<typeof history>>): Promise<object[]> {
  const { id, metadata } = await threadOf(backend, call);
  const { limit, before, metadata: filter, checkpoint: place } = call.body;
  const checkpoint_id = typeof before === "string" ? before : (before?.configurable ?? before)?.checkpoint_id;
  const options = { limit, filter, before: { configurable: { checkpoint_id } } };
  const states: object[] = [];
  for await (const state of readHistory(addressOf(backend, id, metadata.graph_id, place), options)) {
    states.push(stateJson(state));
  }
  return states;
}

async function traceOf(backend: Backend, call: OnThread): Promise<object> {
  const { id, metadata } = await threadOf(backend, call);
  const logged = await backend.events.traceOf(id);
  const recorded = logged.map(({ data }) => JSON.parse(data) as TraceEvent);
  const served = backend.settings.graphs.get(metadata.graph_id as string)?.getGraph({ xray: true });
  const graph = served?.toJSON() ?? (await backend.saver.getThreadGraph(id));
  return threadTrace(backend.saver, id, { graph, recorded });
}

/** The routes that read and change what a thread holds. */
export function stateRoutes(backend: Backend): Route[] {
  return [
    route("GET /threads/{thread_id}/state", { summary: "Get the current state", query: nested }, (call) =>
      stateAt(backend, call, {}, call.query.subgraphs),
    ),
    route(
      "GET /threads/{thread_id}/state/{checkpoint_id}",
      { summary: "Get an earlier state", query: nested },
      (call) => stateAt(backend, call, call.params, call.query.subgraphs),
    ),
    route(
      "POST /threads/{thread_id}/state/checkpoint",
      { summary: "Get the state at a checkpoint of any namespace", body: atCheckpoint, reads: true },
      (call) => stateAt(backend, call, call.body.checkpoint, call.body.subgraphs),
    ),
    route("POST /threads/{thread_id}/state", { summary: "Update the state, or fork it", body: update }, (call) =>
      updateState(backend, call),
    ),
    route(
      "POST /threads/{thread_id}/history",
      { summary: "List states, newest first", body: history, reads: true },
      (call) => historyOf(backend, call),
    ),
    route("GET /threads/{thread_id}/trace", { summary: "Get the whole trace and the graph" }, (call) =>
      traceOf(backend, call),
    ),
  ];
}
