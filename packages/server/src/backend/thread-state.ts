import { type Address, internalsOf, readState, type StateSnapshot } from "@pawl/graph";
import { type Failure, toFailure } from "../protocol/errors.ts";
import { isOutage } from "../tables/outage.ts";
import type { ThreadRecord } from "../tables/threads.ts";
import type { Backend } from "./backend.ts";
import { fixedGraph } from "./graphs.ts";

/** Which checkpoint of a thread; by default the latest. */
export interface CheckpointRef {
  checkpoint_id?: string | undefined;
  checkpoint_ns?: string | undefined;
}

/** Where to read a thread: with its graph if that is served, and otherwise without its code. */
export function addressOf(backend: Backend, threadId: string, graphId: unknown, place: CheckpointRef = {}): Address {
  const graph = fixedGraph(backend, graphId);
  const root = graph && internalsOf(graph).table;
  return {
    root,
    checkpointer: backend.saver,
    threadId,
    ns: place.checkpoint_ns ?? "",
    checkpointId: place.checkpoint_id,
  };
}

/** A thread's state as it is now. */
export const currentState = (backend: Backend, threadId: string, graphId: unknown): Promise<StateSnapshot> =>
  readState(addressOf(backend, threadId, graphId), false);

/** A thread's state, or why it cannot be decoded. */
export type ReadableState = { state: StateSnapshot; failure?: undefined } | { state?: undefined; failure: Failure };

/**
 * Like `currentState`, but returns the failure for a thread that cannot be decoded, so that it does not stop a bulk
 * operation.
 */
export async function readableState(backend: Backend, { id, metadata }: ThreadRecord): Promise<ReadableState> {
  try {
    return { state: await currentState(backend, id, metadata.graph_id) };
  } catch (error) {
    if (isOutage(error)) throw error;
    return { failure: toFailure(error) };
  }
}
