import { fieldsOf, isPlainObject } from "@pawl/base";
import { internalsOf, Overwrite, readHistory, readState } from "@pawl/graph";
import { threadTrace } from "@pawl/trace";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { fixedGraph, graphOfUser } from "../backend/graphs.ts";
import { addressOf, type CheckpointRef } from "../backend/thread-state.ts";
import { usageOfThread } from "../backend/usage.ts";
import { recordedTrace } from "../events/recorded-trace.ts";
import { jsonList } from "../http/json-list.ts";
import { requireResting, threadOf } from "../http/lookup.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { checkpoint, flag, id, jsonObject, optional, page } from "../protocol/fields.ts";
import { snapshotFor } from "../protocol/public-errors.ts";
import { checkpointJson, selectedState, stateSelect } from "../protocol/state-json.ts";
import { withTypesOf } from "../protocol/typed-edit.ts";
import { checkUpdateAllowed, requirePermission } from "../runs/permissions.ts";
import { graphIdOf, writeState } from "../runs/write-state.ts";

const nested = z.object({ subgraphs: flag, select: stateSelect });

const atCheckpoint = z.object({ checkpoint, subgraphs: optional(z.boolean()), select: stateSelect });

const update = z.object({
  values: z.unknown().optional(),
  overwrite: optional(z.boolean()).describe("Replaces each given key, passing its reducer by"),
  keep_types: optional(z.boolean()).describe("As overwrite, for edited copies of the keys' JSON, whose types are kept"),
  as_node: optional(z.string()),
  checkpoint: optional(checkpoint),
  checkpoint_id: optional(id),
});

const history = z.object({
  limit: page.limit,
  before: optional(z.union([id, checkpoint.extend({ configurable: optional(checkpoint) })])),
  metadata: optional(jsonObject),
  checkpoint: optional(checkpoint),
  select: stateSelect,
});

type OnThread<Body = unknown> = Call<{ thread_id: string }, unknown, Body>;

async function stateAt(
  backend: Backend,
  call: OnThread,
  place: CheckpointRef,
  { subgraphs = false, select }: z.output<typeof nested>,
): Promise<object> {
  const { id, metadata } = await threadOf(backend, call);
  const state = await readState(addressOf(backend, id, metadata.graph_id, place), subgraphs);
  return selectedState(snapshotFor(call, state), select);
}

function overwriting(values: unknown): unknown {
  if (!isPlainObject(values)) return values;
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, new Overwrite(value)]));
}

function withTypesOfState(state: unknown, values: unknown): unknown {
  if (!isPlainObject(values)) return values;
  const saved = new Map(Object.entries(fieldsOf(state)));
  return Object.fromEntries(Object.entries(values).map(([key, json]) => [key, withTypesOf(saved.get(key), json, key)]));
}

async function updateState(backend: Backend, call: OnThread<z.output<typeof update>>): Promise<object> {
  const thread = await threadOf(backend, call);
  checkUpdateAllowed(call.user, call.body.values, call.body.as_node, call.body.checkpoint?.checkpoint_ns);
  const graphId = graphIdOf(thread.metadata);
  requireResting(thread);
  const graph = await graphOfUser(backend, call.user, { graphId, config: thread });
  const { overwrite, keep_types, as_node, checkpoint: given, checkpoint_id } = call.body;
  const place = { ...given, checkpoint_id: given?.checkpoint_id ?? checkpoint_id };
  const edited = keep_types && (await readState(addressOf(backend, thread.id, graphId, place), false));
  const values = edited ? withTypesOfState(edited.values, call.body.values) : call.body.values;
  // With no values and no node, an update only saves its checkpoint again. For an entrypoint it would be a result.
  const asNode = as_node ?? (values == null && internalsOf(graph).table.entrypoint ? "__copy__" : undefined);
  const saved = await writeState(backend, thread, {
    user: call.user,
    place,
    supersteps: [{ updates: [{ values: overwrite || keep_types ? overwriting(values) : values, asNode }] }],
  });
  return { ...saved, checkpoint: checkpointJson(saved) };
}

async function* historyOf(backend: Backend, call: OnThread<z.output<typeof history>>): AsyncGenerator<object> {
  const { id, metadata } = await threadOf(backend, call);
  const { limit, before, metadata: filter, checkpoint: place, select } = call.body;
  const checkpoint_id = typeof before === "string" ? before : (before?.configurable ?? before)?.checkpoint_id;
  const options = { limit, filter, before: { configurable: { checkpoint_id } } };
  for await (const state of readHistory(addressOf(backend, id, metadata.graph_id, place), options)) {
    yield selectedState(snapshotFor(call, state), select);
  }
}

async function traceOf(backend: Backend, call: OnThread): Promise<object> {
  const { id, metadata } = await threadOf(backend, call);
  requirePermission(call.user, "threads:debug", "Reading a trace");
  const recorded = await recordedTrace(backend, id);
  const served = fixedGraph(backend, metadata.graph_id)?.getGraph({ xray: true });
  const graph = served?.toJSON() ?? (await backend.saver.getThreadGraph(id));
  return threadTrace(backend.saver, id, { graph, recorded });
}

/** The routes that read and change what a thread holds. */
export function stateRoutes(backend: Backend): Route[] {
  return [
    route("GET /threads/{thread_id}/usage", { summary: "Get a thread's tokens and their cost" }, async (call) =>
      usageOfThread(backend, (await threadOf(backend, call)).id),
    ),

    route("GET /threads/{thread_id}/state", { summary: "Get the current state", query: nested }, (call) =>
      stateAt(backend, call, {}, call.query),
    ),
    route(
      "GET /threads/{thread_id}/state/{checkpoint_id}",
      { summary: "Get an earlier state", query: nested },
      (call) => stateAt(backend, call, call.params, call.query),
    ),
    route(
      "POST /threads/{thread_id}/state/checkpoint",
      { summary: "Get the state at a checkpoint of any namespace", body: atCheckpoint, reads: true },
      (call) => stateAt(backend, call, call.body.checkpoint, call.body),
    ),
    route("POST /threads/{thread_id}/state", { summary: "Update the state, or fork it", body: update }, (call) =>
      updateState(backend, call),
    ),
    route(
      "POST /threads/{thread_id}/history",
      { summary: "List states, newest first", body: history, reads: true },
      (call) => jsonList(backend, historyOf(backend, call), call),
    ),
    route("GET /threads/{thread_id}/trace", { summary: "Get the whole trace and the graph" }, (call) =>
      traceOf(backend, call),
    ),
  ];
}
