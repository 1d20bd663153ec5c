import { END, START } from "../constants.ts";
import type { DrawnEdge, DrawnNode } from "../table/graph-json.ts";
import type { DrawableGraph } from "./drawable-graph.ts";

/** A node that a run reached. */
export interface NodeVisit {
  /** The node's id in a drawing with all subgraphs opened. */
  node: string;
  /** How it last ended. Its static edges count as taken only if it has finished at least once. */
  status: "done" | "paused" | "failed" | "stopped";
  /** The ids of the nodes that its routers, Commands and Sends chose; undefined if it was never done. */
  routes?: readonly string[] | undefined;
}

/** How a flowchart is drawn. */
export interface MermaidOptions {
  /** Whether to add colours. True by default. */
  withStyles?: boolean;
  /** Top down, the default, or left to right. */
  direction?: "TD" | "LR";
  /** The nodes that a run reached, as `trackPath()` gathers them. They and the edges taken are marked. */
  path?: Iterable<NodeVisit>;
}

/** What Mermaid, Markdown or HTML could read as syntax. Mermaid finds "direction LR" even between quotes. */
const UNSAFE =
  /[^\p{L}\p{M}\p{N}\p{So} _()[\]{}.,?!/=+'@-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^ | $|(?<=direction) /gu;

/** Any text as a Mermaid label. */
const label = (text: string): string => `"${text.replace(UNSAFE, (unsafe) => `#${unsafe.codePointAt(0)};`) || "#32;"}"`;

const STATUS_STYLES = {
  done: "fill:#dcfce7,stroke:#16a34a,color:#052e16",
  paused: "fill:#fef3c7,stroke:#d97706,color:#451a03",
  failed: "fill:#fee2e2,stroke:#dc2626,color:#450a0a",
  stopped: "fill:#f1f5f9,stroke:#64748b,color:#0f172a",
};

/** The lines that colour the nodes and edges of a path. */
function markPath(graph: DrawableGraph, path: Iterable<NodeVisit>, ids: ReadonlyMap<string, string>): string[] {
  const visits = new Map([...path].map((visit) => [visit.node, visit]));
  const parentOf = (id: string): string | undefined => graph.nodes[id]?.parent;
  // An edge meets an opened subgraph at the START or END inside it.
  const taken = ({ source, target, conditional }: DrawnEdge): boolean => {
    const from = graph.nodes[source]?.name === END ? parentOf(source) : source;
    const to = graph.nodes[target]?.name === START ? parentOf(target) : target;
    const routes = visits.get(from ?? source)?.routes;
    return routes !== undefined && (!conditional || routes.includes(to ?? target));
  };
  const edges = [...graph.edges.entries()].filter(([, edge]) => taken(edge));
  const ends = edges.flatMap(([, { target }]) => (graph.nodes[target]?.name === END ? target : []));
  const lines = Object.entries(STATUS_STYLES).flatMap(([status, style]) => {
    const reached = [...visits.values()].filter((visit) => visit.status === status).map(({ node }) => node);
    const members = [...new Set(status === "done" ? [...reached, ...ends] : reached)].flatMap(
      (id) => ids.get(id) ?? [],
    );
    return members.length === 0 ? [] : [`  classDef ${status} ${style}`, `  class ${members.join(",")} ${status}`];
  });
  if (edges.length > 0)
    lines.push(`  linkStyle ${edges.map(([index]) => index).join(",")} stroke:#16a34a,stroke-width:3px`);
  return lines;
}

/** Writes a drawing as a Mermaid flowchart. Node ids are generated, so that no node name is read as a keyword. */
export function drawMermaid(graph: DrawableGraph, { withStyles = true, direction, path }: MermaidOptions = {}): string {
  const all = [...Object.values(graph.nodes), ...graph.subgraphs];
  const ids = new Map(all.map(({ id }, index) => [id, `n${index}`]));
  const opened = new Set(graph.subgraphs);
  const members = new Map<string | undefined, DrawnNode[]>();
  for (const node of all) {
    if (!members.has(node.parent)) members.set(node.parent, []);
    members.get(node.parent)?.push(node);
  }

  const lines = [`flowchart ${direction === "LR" ? "LR" : "TD"}`];
  function declare(parent: string | undefined, indent: string): void {
    for (const node of members.get(parent) ?? []) {
      const id = ids.get(node.id);
      if (opened.has(node)) {
        lines.push(`${indent}subgraph ${id} [${label(node.name)}]`);
        declare(node.id, `${indent}  `);
        lines.push(`${indent}end`);
      } else if (node.name === START || node.name === END) {
        lines.push(`${indent}${id}([${node.name === START ? "START" : "END"}])${withStyles ? ":::terminal" : ""}`);
      } else lines.push(`${indent}${id}(${label(node.name)})`);
    }
  }
  declare(undefined, "  ");

  for (const { source, target, data, conditional } of graph.edges) {
    const text = data === undefined ? "" : `|${label(data)}|`;
    lines.push(`  ${ids.get(source)} ${conditional ? "-.->" : "-->"}${text} ${ids.get(target)}`);
  }
  if (withStyles) lines.push("  classDef terminal fill:#e2e8f0,stroke:#64748b,color:#0f172a");
  if (path !== undefined) lines.push(...markPath(graph, path, ids));
  return `${lines.join("\n")}\n`;
}
