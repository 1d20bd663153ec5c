import { unitId } from "@pawl/base";
import type { GraphTable, PlannedTask } from "../table/graph-table.ts";
import { segmentOf } from "../table/versions.ts";
import type { Caller } from "./saved.ts";

/** A node's name with the characters that separate the parts of a namespace percent-encoded. */
export const escapeNodeName = (name: string): string => name.replace(/[%:|]/g, encodeURIComponent);

/** The namespace of a child graph that a task of `node` calls. */
export function childNamespace(parentNs: string, node: string, { taskId, unit, nth }: Caller): string {
  const segment = `${escapeNodeName(node)}:${unitId(taskId, unit)}${nth > 0 ? `|${nth}` : ""}`;
  return parentNs === "" ? segment : `${parentNs}|${segment}`;
}

/** A namespace without its task ids, under which a child with `checkpointer: true` keeps its state between calls. */
export const sharedNamespace = (ns: string): string => ns.replace(/:[^|]*/g, "");

/** Whether a namespace is that of a child with `checkpointer: true`. */
export const isSharedNamespace = (ns: string): boolean => ns !== "" && !ns.includes(":");

/** The names of the nodes on the way to a namespace. */
export function nodePath(ns: string): string[] {
  const segments = ns === "" ? [] : ns.split("|");
  const counted = ns.includes(":") ? segments.filter((segment) => segment.includes(":")) : segments;
  return counted.map((segment) => decodeURIComponent(segment.replace(/:.*/, "")));
}

/** How many parts a namespace has. */
export const depthOf = (ns: string): number => (ns === "" ? 0 : ns.split("|").length);

/** The name of a task's node as it appears in the namespaces of its children. */
export const segmentOfTask = ({ options }: GraphTable, { node, segment }: PlannedTask): string =>
  segment ?? segmentOf(options, node);
