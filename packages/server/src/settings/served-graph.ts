import { CompiledStateGraph, type RunConfig, StateGraph } from "@pawl/graph";
import { MemorySaver, SqlSaver } from "@pawl/savers";
import { ServerSetupError } from "../protocol/errors.ts";

/** A compiled graph of any state. */
// biome-ignore lint/suspicious/noExplicitAny: one record holds graphs of different types.
export type ServedGraph = CompiledStateGraph<any, any, any, any, any, any>;

/** Makes the graph of one run: a compiled graph, a `StateGraph` or an agent, or a promise of one. */
export type GraphFactory = (config: RunConfig & { configurable: NonNullable<RunConfig["configurable"]> }) => unknown;

/** The compiled graph that a value is or stands for. The agents of `langchain` and `deepagents` are wrappers around one. */
export function compiledGraphOf(made: unknown): ServedGraph | undefined {
  if (made instanceof CompiledStateGraph) return made;
  const graph: unknown = made instanceof StateGraph ? made.compile() : (made as { graph?: unknown } | undefined)?.graph;
  return graph instanceof CompiledStateGraph ? graph : undefined;
}

/**
 * Refuses a graph with its own persistent checkpointer. The server uses its own database, where that graph's threads
 * would seem empty.
 */
export function checkOwnCheckpointer(name: string, { checkpointer }: ServedGraph, db: string): void {
  if (typeof checkpointer !== "object" || checkpointer instanceof MemorySaver) return;
  if (checkpointer instanceof SqlSaver && !checkpointer.keepsThreadsOutside(db)) return;
  throw new ServerSetupError(
    "OWN_CHECKPOINTER",
    `The graph ${JSON.stringify(name)} keeps its threads in another place than the server's db. Give the server that ` +
      "database as db (or --db), or serve the graph without its checkpointer and copy its threads with `pawl import`.",
  );
}
