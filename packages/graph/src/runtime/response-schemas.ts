import type { Schema } from "@pawl/base";
import type { GraphTable } from "../table/graph-table.ts";
import type { Run } from "./run.ts";

const MAX_KEPT = 500;

/** By the graph that owns the thread, so that another version of the graph never meets this one's schemas. */
const kept = new WeakMap<GraphTable, Map<string, Schema>>();

/**
 * The response schemas of a graph's latest interrupts, by id. A schema that is code cannot be saved, and only its node
 * can make it again. While it is at hand, a wrong answer is refused without saving anything or restarting the node.
 */
export function responseSchemasOf(run: Run): Map<string, Schema> {
  if (!run.ownsThread && run.parent !== undefined) return responseSchemasOf(run.parent.run);
  return responseSchemasIn(run.graph);
}

/** The same, by the graph that owns the thread. The schemas of the signals that it waits for are among them. */
export function responseSchemasIn(graph: GraphTable): Map<string, Schema> {
  const schemas = kept.get(graph) ?? new Map<string, Schema>();
  kept.set(graph, schemas);
  return schemas;
}

/** Keeps the schema of an open interrupt or wait, in place of the oldest if there are many. */
export function keepResponseSchema(run: Run, id: string, schema: Schema): void {
  const schemas = responseSchemasOf(run).set(id, schema);
  if (schemas.size > MAX_KEPT) schemas.delete(schemas.keys().next().value as string);
}
