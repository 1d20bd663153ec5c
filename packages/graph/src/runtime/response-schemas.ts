import type { Schema } from "@pawl/base";
import type { GraphTable } from "../table/graph-table.ts";
import type { Run } from "./run.ts";

const MAX_KEPT = 500;

/** Keyed by the root graph, so that another version of the graph never uses this one's schemas. */
const kept = new WeakMap<GraphTable, Map<string, Schema>>();

/**
 * The response schemas of a graph's latest interrupts, by id. A schema such as zod's cannot be saved, and only its node
 * can rebuild it. While it is in memory, a wrong answer is refused without saving anything or restarting the node.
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

/** Keeps the schema of an open interrupt or wait. Beyond `MAX_KEPT`, the oldest is dropped. */
export function keepResponseSchema(run: Run, id: string, schema: Schema): void {
  const schemas = responseSchemasOf(run).set(id, schema);
  if (schemas.size > MAX_KEPT) schemas.delete(schemas.keys().next().value as string);
}
