import { GraphValueError } from "@pawl/base";
import { type Checkpointer, CompiledStateGraph } from "@pawl/graph";
import { readThread, type StoredThread } from "./thread/stored-thread.ts";

/** Any compiled graph, agent or entrypoint. */
export type Replayable = Pick<CompiledStateGraph, "checkpointer" | "getJsonSchemas">;

/** Refuses what is no compiled graph. */
export function compiledGraph(graph: Replayable, caller: string): CompiledStateGraph {
  if (graph instanceof CompiledStateGraph) return graph;
  throw new GraphValueError("INVALID_OPTION", `${caller}() takes a compiled graph, an agent or an entrypoint first.`);
}

/** The checkpointer that was given, or else the graph's. */
export function checkpointerFor(graph: Replayable, given: Checkpointer | undefined): Checkpointer {
  const checkpointer = given ?? graph.checkpointer;
  if (typeof checkpointer === "object" && typeof checkpointer?.list === "function") return checkpointer;
  throw new GraphValueError(
    "MISSING_CHECKPOINTER",
    "Give the checkpointer that has the thread, or compile the graph with it.",
  );
}

export function threadFor(
  graph: Replayable,
  threadId: unknown,
  given: Checkpointer | undefined,
): Promise<StoredThread> {
  if (typeof threadId === "string" && threadId !== "") return readThread(checkpointerFor(graph, given), threadId);
  throw new GraphValueError("INVALID_THREAD_ID", "Give the id of the thread as threadId, as text.");
}
