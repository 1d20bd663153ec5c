import type { RunConfig } from "@pawl/graph";
import { notFound, ServerSetupError } from "../protocol/errors.ts";
import type { JsonObject } from "../protocol/json.ts";
import type { User } from "../settings/options.ts";
import {
  checkOwnCheckpointer,
  compiledGraphOf,
  type GraphFactory,
  type ServedGraph,
} from "../settings/served-graph.ts";
import type { Backend } from "./backend.ts";

/** What is served under a name. */
export function requireGraph({ settings: { graphs } }: Backend, name: string): ServedGraph | GraphFactory {
  const graph = graphs.get(name);
  if (graph !== undefined) return graph;
  throw notFound("graph", name, `The process that needs it has: ${[...graphs.keys()].join(", ") || "none"}.`);
}

/** The graph of a name, if it is served and the same for every run. */
export function fixedGraph({ settings }: Backend, name: unknown): ServedGraph | undefined {
  const graph = settings.graphs.get(name as string);
  return typeof graph === "function" ? undefined : graph;
}

/**
 * The `configurable` for a run. Programs written for LangGraph's server trust the keys that name the user, so only
 * `auth` sets them.
 */
export function configurableFor(user: User | undefined, given: JsonObject = {}): JsonObject {
  const chosen = Object.entries(given).filter(([key]) => !/^(langgraph_auth_|__pregel_)/.test(key));
  const identity = user && {
    langgraph_auth_user: user,
    langgraph_auth_user_id: user.identity,
    langgraph_auth_permissions: user.permissions ?? [],
  };
  return { ...Object.fromEntries(chosen), ...identity };
}

/** The graph of a name for a run with this config. */
export async function graphFor(backend: Backend, name: string, config: RunConfig): Promise<ServedGraph> {
  const served = requireGraph(backend, name);
  if (typeof served !== "function") return served;
  const graph = compiledGraphOf(await served({ ...config, configurable: { ...config.configurable } }));
  if (graph === undefined) {
    throw new ServerSetupError("NOT_A_GRAPH", `The function of the graph ${JSON.stringify(name)} gave no Pawl graph.`);
  }
  checkOwnCheckpointer(name, graph, backend.settings.db);
  return graph;
}

/** The settings that a graph factory is called with outside a run. */
interface Source {
  graphId: string;
  config?: { configurable?: JsonObject | undefined } | undefined;
  context?: JsonObject | undefined;
}

/** The graph that a user gets with the settings of an assistant, a thread or a request. */
export const graphOfUser = (
  backend: Backend,
  user: User | undefined,
  { graphId, config, context }: Source,
): Promise<ServedGraph> =>
  graphFor(backend, graphId, { configurable: configurableFor(user, config?.configurable), context });
