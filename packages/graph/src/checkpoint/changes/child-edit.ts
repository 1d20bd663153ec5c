import type { GraphTable } from "../../table/graph-table.ts";
import { currentNodeName, versionOf } from "../../table/versions.ts";
import type { ThreadEntry } from "../checkpointer.ts";
import { graphOf } from "../declared-graphs.ts";
import { entryOf } from "../step.ts";
import type { StepTree } from "../step-tree.ts";
import { graphOfChild } from "../thread-migration.ts";
import { unitPath } from "../unit-id.ts";

/** One level down in a tree from `loadLineage`: the task that called the child, and the child's step. */
function below({ children }: StepTree): { task: number; child: StepTree } | undefined {
  const task = children.findIndex((trees) => trees !== undefined);
  const child = children[task]?.[0];
  return child && { task, child };
}

/** The innermost child's step in a tree from `loadLineage`. */
export function innermost(lineage: StepTree): StepTree {
  const next = below(lineage);
  return next === undefined ? lineage : innermost(next.child);
}

/** The entries that mark each ancestor step of the innermost child as halted. */
export function haltsAbove(lineage: StepTree): ThreadEntry[] {
  const next = below(lineage);
  return next === undefined ? [] : [entryOf(lineage.saved.checkpoint, { kind: "halted" }), ...haltsAbove(next.child)];
}

/** Whether an ancestor task of the innermost child has finished, so that the child will not run again. */
export function hasReturned(lineage: StepTree): boolean {
  const next = below(lineage);
  return next !== undefined && (lineage.log.results[next.task] !== undefined || hasReturned(next.child));
}

/**
 * The innermost child's graph. It is known only if every graph on the path is declared by its node or belongs to a
 * tool.
 */
export function graphAtEnd(graph: GraphTable, lineage: StepTree): GraphTable | undefined {
  const next = below(lineage);
  if (next === undefined) return graph;
  const name = currentNodeName(
    graph.options,
    lineage.tasks[next.task]?.node ?? "",
    versionOf(lineage.saved.checkpoint),
  );
  const node = graph.nodes.get(name);
  if (node === undefined) return undefined;
  const { checkpoint } = next.child.saved;
  const log = lineage.log.tasks[next.task];
  const call = unitPath(checkpoint.caller?.unit ?? "")
    .map((id) => log?.units.get(id))
    .find((unit) => unit?.of === "toolCall");
  const own =
    node.toolGraphs?.get(call?.name ?? "") ??
    graphOfChild(graph, node, checkpoint, log) ??
    graphOf(node.subgraphs, checkpoint);
  return own && graphAtEnd(own, next.child);
}
