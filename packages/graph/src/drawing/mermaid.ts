import { END, START } from "../constants.ts";
import type { DrawableGraph, DrawnNode } from "./drawable-graph.ts";

/** How a flowchart is drawn. */
export interface MermaidOptions {
  /** Whether to add colours. True by default. */
  withStyles?: boolean;
  /** Top down, the default, or left to right. */
  direction?: "TD" | "LR";
}

/** What Mermaid, Markdown or HTML could read as syntax. Mermaid finds "direction LR" even between quotes. */
const UNSAFE =
  /[^\p{L}\p{M}\p{N}\p{So} _()[\]{}.,?!/=+'@-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^ | $|(?<=direction) /gu;

/** Any text as a Mermaid label. */
const label = (text: string): string => `"${text.replace(UNSAFE, (unsafe) => `#${unsafe.codePointAt(0)};`) || "#32;"}"`;

/** Writes a drawing as a Mermaid flowchart. Ids are made up, so no name can be taken for a keyword. */
export function drawMermaid(graph: DrawableGraph, { withStyles = true, direction }: MermaidOptions = {}): string {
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
  return `${lines.join("\n")}\n`;
}
