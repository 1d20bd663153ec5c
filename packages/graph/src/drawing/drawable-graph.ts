import { escapeNodeName } from "../checkpoint/namespace.ts";
import { END, START } from "../constants.ts";
import type { DrawnEdge, DrawnNode, DrawnSubgraph, GraphJson } from "../table/graph-json.ts";
import type { GraphTable, NodeEntry, NodeSelection } from "../table/graph-table.ts";
import { drawMermaid, type MermaidOptions } from "./mermaid.ts";

/** A graph's nodes and edges, for drawing. */
export class DrawableGraph {
  readonly nodes: Record<string, DrawnNode>;
  readonly edges: DrawnEdge[];
  readonly subgraphs: DrawnSubgraph[];

  constructor(nodes: DrawnNode[], edges: DrawnEdge[], subgraphs: DrawnSubgraph[]) {
    this.nodes = Object.fromEntries(nodes.map((node) => [node.id, node]));
    this.edges = edges;
    this.subgraphs = subgraphs;
  }

  toJSON(): GraphJson {
    const nodes = Object.values(this.nodes).map(({ name, ...node }) => ({
      ...node,
      type: name === START || name === END ? ("schema" as const) : ("runnable" as const),
      data: { name },
    }));
    return { nodes, edges: this.edges, subgraphs: this.subgraphs };
  }

  /** The graph as a Mermaid flowchart. */
  drawMermaid(options?: MermaidOptions): string {
    return drawMermaid(this, options);
  }
}

/** The edges that leave a node, with the names of their targets. */
function exitsOf(table: GraphTable, node: NodeEntry): Omit<DrawnEdge, "source">[] {
  const always = new Set([...node.edges.map((edge) => edge.node), ...node.joins.map((join) => join.target)]);
  const anywhere = (): [string, string][] =>
    [...table.nodes.keys(), END].filter((name) => name !== START && name !== node.name).map((name) => [name, name]);
  const paths = node.routers.flatMap((router) => [...(router.paths ?? anywhere())]);
  const exits = [
    ...[...always].map((target) => ({ target, conditional: false })),
    ...paths.map(([label, target]) => ({ target, ...(label !== target && { data: label }), conditional: true })),
    ...node.ends.map((target) => ({ target, conditional: true })),
  ];
  return exits.length > 0 ? exits : [{ target: END, conditional: false }];
}

function metadataOf({ options }: GraphTable, node: NodeEntry): Record<string, unknown> {
  const selects = (selection: NodeSelection | undefined): boolean =>
    node.name !== START && (selection === "*" || selection?.includes(node.name) === true);
  const pauses = [selects(options.interruptBefore) && "before", selects(options.interruptAfter) && "after"];
  const interrupt = pauses.filter(Boolean).join(",");
  return { ...node.metadata, ...(node.defer && { defer: true }), ...(interrupt !== "" && { __interrupt: interrupt }) };
}

/** Draws a graph, opening subgraphs to the depth that `xray` gives. */
export function drawGraph(root: GraphTable, xray: boolean | number): DrawableGraph {
  const nodes: DrawnNode[] = [];
  const edges: DrawnEdge[] = [];
  const subgraphs: DrawnSubgraph[] = [];

  function draw(table: GraphTable, parent: string | undefined, depth: number): void {
    const idOf = (name: string): string => (parent === undefined ? "" : `${parent}:`) + escapeNodeName(name);
    const opened = (name: string): GraphTable | undefined =>
      depth > 0 ? table.nodes.get(name)?.subgraphs[0] : undefined;
    const port = (name: string, inner: string): string => (opened(name) ? `${idOf(name)}:${inner}` : idOf(name));
    const place = parent === undefined ? {} : { parent };
    for (const node of table.nodes.values()) {
      const drawn = { id: idOf(node.name), name: node.name, ...place, metadata: metadataOf(table, node) };
      const child = opened(node.name);
      (child === undefined ? nodes : subgraphs).push(drawn);
      if (child !== undefined) draw(child, drawn.id, depth - 1);
      for (const exit of exitsOf(table, node)) {
        edges.push({ source: port(node.name, END), ...exit, target: port(exit.target, START) });
      }
    }
    nodes.push({ id: idOf(END), name: END, ...place, metadata: {} });
  }

  draw(root, undefined, xray === true ? Number.POSITIVE_INFINITY : Number(xray));
  return new DrawableGraph(nodes, edges, subgraphs);
}
