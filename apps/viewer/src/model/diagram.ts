import type { TraceGraph } from "@pawl/trace/format";
import { END, idOf, nameOf, parentOf, START } from "./node-id.ts";

/** A node to draw. */
export interface DiagramNode {
  id: string;
  name: string;
  parent: string | undefined;
  subgraph: boolean;
  /** "before", "after" or both, when the graph pauses at it. */
  breakpoint?: string;
}

/** An edge between two nodes of the same graph. */
export interface DiagramEdge {
  id: string;
  source: string;
  target: string;
  conditional: boolean;
  label?: string;
}

/** A graph and its subgraphs, as drawn. */
export interface Diagram {
  nodes: Map<string, DiagramNode>;
  edges: DiagramEdge[];
}

/** A router with more targets than this, usually one that lists none, is drawn with only the edges that it took. */
const MOST_ROUTES = 12;

/** Whether a node is the start or the end of its graph. */
export const isTerminal = ({ name }: DiagramNode): boolean => name === START || name === END;

/** The id of the edge between two nodes. No node's id has a "|". */
export const edgeId = (source: string, target: string): string => `${source}|${target}`;

/** An edge that a drawing attaches to a subgraph's start or end belongs to the subgraph. */
const lift = (id: string, port: string): string => (nameOf(id) === port ? (parentOf(id) ?? id) : id);

/** Where only Commands lead on, nothing points at the end: any node that gives no Command goes there. */
function impliedEnds(nodes: Diagram["nodes"], edges: DiagramEdge[]): DiagramEdge[] {
  const reached = new Set(edges.map(({ target }) => target));
  const bound = new Set(edges.filter(({ conditional }) => !conditional).map(({ source }) => source));
  return [...nodes.values()].flatMap((node) => {
    const target = idOf(END, node.parent);
    if (isTerminal(node) || bound.has(node.id) || reached.has(target) || !nodes.has(target)) return [];
    return [{ id: edgeId(node.id, target), source: node.id, target, conditional: true }];
  });
}

/** Joins a graph's drawing with the nodes and routes that its runs showed, which Commands can add to. */
export function diagramOf(graph: TraceGraph | undefined, seen: ReadonlyMap<string, ReadonlySet<string>>): Diagram {
  const nodes = new Map<string, DiagramNode>();
  function addNode(id: string, subgraph = false, metadata: Record<string, unknown> = {}): void {
    const parent = parentOf(id);
    const breakpoint = typeof metadata.__interrupt === "string" ? metadata.__interrupt : undefined;
    nodes.set(id, { id, name: nameOf(id), parent, subgraph, breakpoint });
  }
  for (const { id, metadata } of graph?.nodes ?? []) addNode(id, false, metadata);
  for (const { id, metadata } of graph?.subgraphs ?? []) addNode(id, true, metadata);
  for (const id of seen.keys()) if (!nodes.has(id) && parentOf(id) === undefined) addNode(id);

  const drawn = (graph?.edges ?? []).map((edge) => ({
    ...edge,
    source: lift(edge.source, END),
    target: lift(edge.target, START),
  }));
  const routes = new Map<string, number>();
  for (const { source, conditional } of drawn) if (conditional) routes.set(source, (routes.get(source) ?? 0) + 1);

  const edges = new Map<string, DiagramEdge>();
  for (const { source, target, conditional, data } of drawn) {
    if (conditional && (routes.get(source) ?? 0) > MOST_ROUTES && !seen.get(source)?.has(target)) continue;
    const id = edgeId(source, target);
    const twin = edges.get(id);
    const label = [twin?.label, data].filter(Boolean).join(" / ") || undefined;
    edges.set(id, { id, source, target, label, conditional: conditional && twin?.conditional !== false });
  }
  for (const [source, targets] of seen) {
    for (const target of targets) {
      const id = edgeId(source, target);
      if (!edges.has(id) && nodes.has(source) && nodes.has(target))
        edges.set(id, { id, source, target, conditional: true });
    }
  }
  return { nodes, edges: [...edges.values(), ...impliedEnds(nodes, [...edges.values()])] };
}
