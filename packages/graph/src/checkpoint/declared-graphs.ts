import type { GraphTable, NodeEntry } from "../table/graph-table.ts";
import { currentNodeName, nodeOfSegment, originalNodeName, segmentsOf, versionOf } from "../table/versions.ts";
import { escapeNodeName, nodePath } from "./namespace.ts";
import type { Checkpoint } from "./saved.ts";

/** Whether a graph has the nodes which a checkpoint names. */
export function fits({ nodes, options }: GraphTable, checkpoint: Checkpoint): boolean {
  const names = [...checkpoint.writers, ...checkpoint.tasks.map(({ node }) => node)];
  return names.every((name) => nodes.has(currentNodeName(options, name, versionOf(checkpoint))));
}

/** The graph, among `candidates`, that has the nodes which a checkpoint names; else the first. */
export function graphOf(candidates: readonly GraphTable[], checkpoint?: Checkpoint): GraphTable | undefined {
  return (checkpoint && candidates.find((graph) => fits(graph, checkpoint))) ?? candidates[0];
}

/**
 * The unit name of a graph that `node` calls. A graph that is named after its node, like a team's agent, follows the
 * node's renames.
 */
export const childUnitName = (parent: GraphTable, node: string, name = "graph"): string =>
  name === node ? originalNodeName(parent.options, node) : name;

const nodeAt = ({ nodes, options }: GraphTable, segment: string): NodeEntry | undefined =>
  nodes.get(nodeOfSegment(options, segment));

/** The graphs that are declared at a namespace under `graph`. */
export function graphsAt(graph: GraphTable, ns: string): readonly GraphTable[] {
  let candidates: readonly GraphTable[] = [graph];
  for (const segment of nodePath(ns)) candidates = candidates.flatMap((one) => nodeAt(one, segment)?.subgraphs ?? []);
  return candidates;
}

/** The graph, among those declared under `graph`, that a saved step of one of its descendants belongs to. */
export const graphAt = (graph: GraphTable, ns: string, checkpoint?: Checkpoint): GraphTable | undefined =>
  graphOf(graphsAt(graph, ns), checkpoint);

/**
 * The earlier namespaces of a child with `checkpointer: true`, from before nodes on its path were renamed. `above`
 * lists the known ancestor graphs, starting at the root. The remaining ones are found from the nodes' declarations.
 */
export function formerNamespaces(ns: string, above: readonly GraphTable[]): string[] {
  let paths: string[][] = [[]];
  let [graph, ...below] = above;
  for (const part of ns.split("|")) {
    // A part of a namespace may be a call counter instead of a node's name.
    const node = graph && nodeAt(graph, decodeURIComponent(part));
    const parts = graph && node ? segmentsOf(graph.options, node.name).map(escapeNodeName) : [part];
    paths = paths.flatMap((path) => parts.map((one) => [...path, one]));
    if (node !== undefined) graph = below.shift() ?? node.subgraphs[0];
  }
  return paths.map((path) => path.join("|")).filter((path) => path !== ns);
}
