import { Graph, layout as runDagre } from "@dagrejs/dagre";
import { type Diagram, type DiagramEdge, type DiagramNode, isTerminal } from "../model/diagram.ts";

/** A place on the canvas. */
export interface Point {
  x: number;
  y: number;
}

/** A node with its top left corner and size. */
export interface PlacedNode extends Point {
  node: DiagramNode;
  width: number;
  height: number;
  /** Whether it is a subgraph whose nodes are shown inside it. */
  open: boolean;
}

/** An edge with its route, and the middle of its label. */
export interface PlacedEdge {
  edge: DiagramEdge;
  points: Point[];
  label: Point;
}

/** Where everything goes. A subgraph comes before its nodes. */
export interface Layout {
  nodes: PlacedNode[];
  edges: PlacedEdge[];
  width: number;
  height: number;
}

const PADDING = 28;
const HEADER = 64;

/** About the room that the drawing has beside the views. */
const PANE = { width: 560, height: 780 };

const textWidth = (text: string, most: number): number => Math.min(text.length, most) * 7.4;

function sizeOf(node: DiagramNode, inner: Layout | undefined): { width: number; height: number } {
  if (isTerminal(node)) return { width: 64, height: 26 };
  const width = Math.max(196, textWidth(node.name, 28) + 76) + (node.subgraph ? 52 : 0);
  if (inner === undefined) return { width, height: HEADER };
  return { width: Math.max(width + 40, inner.width + 2 * PADDING), height: inner.height + HEADER + PADDING / 2 };
}

/** dagre's own route for an edge from a node to itself is a spike, so this draws a loop on the right. */
function selfLoop({ x, y, width, height }: PlacedNode): Omit<PlacedEdge, "edge"> {
  const [right, middle] = [x + width, y + height / 2];
  const corners = [0, 44, 44, 0].map((out, index) => ({ x: right + out, y: middle + (index < 2 ? 16 : -16) }));
  return { points: corners, label: { x: right + 44, y: middle } };
}

const zoomOf = (graph: Graph): number => Math.min(PANE.width / graph.graph().width, PANE.height / graph.graph().height);

/** Lays out each open subgraph alone, then places it as one large node. */
export function layOut(diagram: Diagram, open: ReadonlySet<string>, parent?: string): Layout {
  const members = [...diagram.nodes.values()].filter((node) => node.parent === parent);
  // Any string can name a node, "__proto__" too, and dagre keeps its nodes in plain objects.
  const keys = new Map(members.map(({ id }, index) => [id, `n${index}`]));
  const links = diagram.edges.flatMap((edge) => {
    const [v, w] = [keys.get(edge.source), keys.get(edge.target)];
    return v === undefined || w === undefined ? [] : [{ edge, v, w }];
  });
  const inners = members.map(({ id, subgraph }) => (subgraph && open.has(id) ? layOut(diagram, open, id) : undefined));

  function arrange(rankdir: "TB" | "LR", opened: boolean): Graph {
    const graph = new Graph().setGraph({ rankdir, nodesep: 40, ranksep: parent === undefined ? 42 : 26, edgesep: 28 });
    for (const [index, node] of members.entries()) {
      graph.setNode(`n${index}`, sizeOf(node, opened ? inners[index] : undefined));
    }
    for (const { edge, v, w } of links) {
      graph.setEdge(v, w, { width: textWidth(edge.label ?? "", 18) + 36, height: 18, labelpos: "c" });
    }
    runDagre(graph);
    return graph;
  }
  // A hub, such as a supervisor, is far larger with its spokes in a column. Opening a subgraph never turns the drawing.
  const down = arrange("TB", false);
  const isWide = parent === undefined && zoomOf(down) < 0.7 && down.graph().width > down.graph().height;
  const across = isWide ? arrange("LR", false) : down;
  const rankdir = zoomOf(across) > zoomOf(down) * 1.15 ? "LR" : "TB";
  const graph = inners.some(Boolean) ? arrange(rankdir, true) : rankdir === "LR" ? across : down;

  const result: Layout = { nodes: [], edges: [], width: graph.graph().width, height: graph.graph().height };
  const placed = new Map<string, PlacedNode>();
  for (const [index, node] of members.entries()) {
    const { x, y, width, height } = graph.node(`n${index}`);
    const inner = inners[index];
    const box = { node, x: x - width / 2, y: y - height / 2, width, height, open: inner !== undefined };
    placed.set(node.id, box);
    result.nodes.push(box);
    if (inner !== undefined) embed(inner, { x: x - inner.width / 2, y: box.y + HEADER }, result);
  }
  for (const { edge, v, w } of links) {
    const { points, x, y } = graph.edge(v, w);
    result.edges.push({
      edge,
      ...(v === w ? selfLoop(placed.get(edge.source) as PlacedNode) : { points, label: { x, y } }),
    });
  }
  return result;
}

function embed(inner: Layout, corner: Point, outer: Layout): void {
  const move = <Place extends Point>(at: Place): Place => ({ ...at, x: at.x + corner.x, y: at.y + corner.y });
  outer.nodes.push(...inner.nodes.map(move));
  outer.edges.push(
    ...inner.edges.map(({ edge, points, label }) => ({ edge, points: points.map(move), label: move(label) })),
  );
}

/** An SVG path along some points, with its corners rounded. */
export function pathThrough(points: readonly Point[]): string {
  return points
    .map((point, index) => {
      const [previous, next] = [points[index - 1], points[index + 1]];
      if (previous === undefined) return `M${point.x},${point.y}`;
      if (next === undefined) return `L${point.x},${point.y}`;
      const halfway = (other: Point): string => `${(point.x + other.x) / 2},${(point.y + other.y) / 2}`;
      return `L${halfway(previous)}Q${point.x},${point.y} ${halfway(next)}`;
    })
    .join("");
}
