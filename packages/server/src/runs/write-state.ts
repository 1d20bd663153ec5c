import type { CheckpointConfig } from "@pawl/graph";
import type { Backend } from "../backend/backend.ts";
import { graphOfUser } from "../backend/graphs.ts";
import { type CheckpointRef, currentState } from "../backend/thread-state.ts";
import { RequestError } from "../protocol/errors.ts";
import type { JsonObject } from "../protocol/json.ts";
import type { User } from "../settings/options.ts";
import type { ThreadRecord } from "../tables/threads.ts";
import { reviseWake } from "./next-wake.ts";
import { storageFor } from "./run-graph.ts";

/** Steps that are written as if nodes had made them. */
export type Supersteps = { updates: { values: unknown; asNode: string | undefined }[] }[];

/** The name of the graph that a thread's metadata gives. */
export function graphIdOf({ graph_id }: JsonObject): string {
  if (typeof graph_id === "string") return graph_id;
  throw new RequestError(409, "THREAD_HAS_NO_GRAPH", "Run the thread first, or set graph_id in its metadata.");
}

/** Saves all of the steps on a resting thread, or none. The caller has checked that the user may. */
export async function writeState(
  backend: Backend,
  thread: ThreadRecord,
  { user, place, supersteps }: { user: User | undefined; place?: CheckpointRef; supersteps: Supersteps },
): Promise<CheckpointConfig> {
  const graphId = graphIdOf(thread.metadata);
  const graph = await graphOfUser(backend, user, { graphId, config: thread });
  const configurable = { ...thread.configurable, ...place, thread_id: thread.id };
  // Routers run during an update, and may look at who is calling.
  const serverInfo = { graphId, assistantId: (await backend.assistants.get(graphId, undefined))?.id as string, user };
  const config = { ...storageFor(backend, user), configurable, serverInfo, onBusy: "reject" } as const;
  const saved = await graph.bulkUpdateState(config, supersteps);
  const { next, waiting, interrupts } = await currentState(backend, thread.id, graphId);
  await backend.threads.update(thread.id, { status: next.length > 0 ? "interrupted" : "idle", interrupts });
  await reviseWake(backend, thread.id, waiting);
  return saved;
}
