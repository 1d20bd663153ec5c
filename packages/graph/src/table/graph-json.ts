/** A node of a drawing. */
export interface DrawnNode {
  /** The node's name. Inside an opened subgraph, the names on the way to it, joined by ":". */
  id: string;
  name: string;
  /** The id of the opened subgraph that holds it. */
  parent?: string;
  metadata: Record<string, unknown>;
}

/** An edge of a drawing. */
export interface DrawnEdge {
  source: string;
  target: string;
  /** What the router returns to take this edge, when that is not the target's name. */
  data?: string;
  conditional: boolean;
}

/** A subgraph that `xray` opened. Its nodes stand in its place. */
export type DrawnSubgraph = DrawnNode;

/** A drawing as plain data. */
export interface GraphJson {
  /** Only in the drawing that is saved with a thread: the graph's `name`, if it has one. */
  name?: string;
  nodes: (Omit<DrawnNode, "name"> & { type: "schema" | "runnable"; data: { name: string } })[];
  edges: DrawnEdge[];
  subgraphs: DrawnSubgraph[];
}
