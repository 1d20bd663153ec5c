import { GraphValueError } from "@pawl/base";
import { END } from "../constants.ts";
import { UnknownNodeError } from "../errors.ts";
import type { GraphTable, Join, NodeSelection } from "./graph-table.ts";

/** The names of a graph's own nodes, and END. */
export const targetNames = (nodes: GraphTable["nodes"]): string[] => [...nodes.keys(), END].slice(1);

/** Refuses `interruptBefore` or `interruptAfter` with a name that is not a node's. */
export function checkSelection(nodes: GraphTable["nodes"], option: string, selection: NodeSelection | undefined): void {
  if (selection === undefined || selection === "*") return;
  if (!Array.isArray(selection)) {
    throw new GraphValueError("INVALID_OPTION", `${option} must be a list of node names, or "*".`);
  }
  for (const name of selection) if (!nodes.has(name)) throw new UnknownNodeError(name, option, targetNames(nodes));
}

/** The name under which a thread saves the arrivals at a join. */
export const joinId = (sources: readonly string[], target: string): string =>
  `${sources.map((source) => source.replace(/[%+:]/g, encodeURIComponent)).join("+")}:${target}`;

/** The sources and target that a join's id names. */
export function parseJoinId(id: string): Pick<Join, "sources" | "target"> {
  const colon = id.indexOf(":");
  return { sources: id.slice(0, colon).split("+").map(decodeURIComponent), target: id.slice(colon + 1) };
}
