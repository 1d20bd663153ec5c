import { quote } from "@pawl/base";
import { applyWrites, type GraphTable, initialValues, sameData, type Write } from "@pawl/graph";
import { ImportError } from "../copy/report.ts";
import { stateWrites } from "./channels.ts";
import type { PendingWrite, SourceStep } from "./rows.ts";
import type { Revived } from "./values.ts";

/** The graphs that may have written the threads. */
export interface KnownGraphs {
  readonly graphs: readonly GraphTable[];
  /** Set if the user named the graph, so that it is used even for a thread with nodes that it no longer has. */
  readonly named: boolean;
}

/** Loads them, for a thread that needs them for this reason. It throws if there are none. */
export type LoadGraphs = (reason: string) => Promise<KnownGraphs>;

/** The graphs, with those that they declare as subgraphs. */
export const withSubgraphs = (graphs: readonly GraphTable[]): GraphTable[] =>
  graphs.flatMap((graph) => [graph, ...withSubgraphs([...graph.nodes.values()].flatMap(({ subgraphs }) => subgraphs))]);

function graphsWith({ graphs, named }: KnownGraphs, step: SourceStep, key: string): GraphTable[] {
  const nodes = Object.keys(step.seen).filter((node) => !node.startsWith("__"));
  const reducing = withSubgraphs(graphs).filter(({ fields }) => fields.get(key)?.reducer !== undefined);
  const fitting = reducing.filter((graph) => nodes.every((node) => graph.nodes.has(node)));
  // A graph that a tool calls, such as a sub-agent, is declared nowhere, and has its caller's keys.
  const found = fitting.length === 0 && (named || step.ns !== "") ? reducing : fitting;
  if (found.length > 0) return found;
  const lacking = `a reducer for ${quote(key)}${nodes.length > 0 ? ` and the nodes ${nodes.map(quote).join(", ")}` : ""}`;
  throw new ImportError("GRAPH_NEEDED", `No graph in the config has ${lacking}. Add it, or name one with --graph.`);
}

function fold({ fields }: GraphTable, key: string, before: Revived | undefined, all: readonly Write[]): unknown {
  const reset = all.findLastIndex(({ op }) => op === "overwrite");
  const start = reset < 0 ? before : all[reset];
  const values = initialValues(fields, start?.value === undefined ? {} : { [key]: start.value });
  return applyWrites(fields, values, [{ node: "", writes: all.slice(reset + 1) }])[key];
}

/**
 * Rebuilds a delta channel, which LangGraph.js saves only as writes, by applying one step's writes to `before`. If
 * several graphs may have written the thread, they must all give the same value.
 */
export async function replayDelta(
  step: SourceStep,
  key: string,
  before: Revived | undefined,
  writes: readonly PendingWrite[],
  loadGraphs: LoadGraphs,
): Promise<Revived> {
  const known = await loadGraphs(`${quote(key)} is a delta channel, whose value follows from its reducer`);
  const byReducer = new Map(graphsWith(known, step, key).map((graph) => [graph.fields.get(key)?.reducer, graph]));
  const [value, ...others] = [...byReducer.values()].map((graph) => fold(graph, key, before, stateWrites(writes)));
  if (others.every((other) => sameData(value, other))) return { json: undefined, value };
  const problem = `Several graphs in the config may have written it, and their reducers for ${quote(key)} disagree.`;
  throw new ImportError("GRAPH_NEEDED", `${problem} Name one with --graph.`);
}
