import { keyOf, type Outline } from "./rows.ts";

/** A checkpoint, with those of the child graphs that its tasks called. */
export interface StepNode extends Outline {
  /** Oldest first. */
  readonly children: StepNode[];
  /** The checkpoints of its namespace that follow directly from it. */
  readonly successors: Outline[];
}

const depthOf = (ns: string): number => (ns === "" ? 0 : ns.split("|").length);

/** The checkpoints that no other called: the thread's own, after those of children whose callers have been pruned. */
export function toTrees(outlines: readonly Outline[]): StepNode[] {
  const nodes = new Map<string, StepNode>(
    outlines.map((outline) => [keyOf(outline.ns, outline.id), { ...outline, children: [], successors: [] }]),
  );
  const callers = new Map<StepNode, StepNode | undefined>();
  const orphans: StepNode[] = [];
  const own: StepNode[] = [];
  for (const node of nodes.values()) {
    const parent = node.parentId === null ? undefined : nodes.get(keyOf(node.ns, node.parentId));
    parent?.successors.push(node);
    // A `task()` call is among the parents too, under a namespace that has no checkpoints.
    const above = Object.entries(node.parents)
      .filter(([ns]) => depthOf(ns) < depthOf(node.ns))
      .sort(([a], [b]) => depthOf(b) - depthOf(a))
      .map(([ns, id]) => nodes.get(keyOf(ns, id)));
    // An update of a child may name no parents.
    const caller = above.length === 0 ? parent && callers.get(parent) : above.find(Boolean);
    callers.set(node, caller);
    (node.ns === "" ? own : (caller?.children ?? orphans)).push(node);
  }
  return [...orphans, ...own];
}

/** Flattens trees, with each checkpoint before those of its children. */
export const inOrder = (nodes: readonly StepNode[]): StepNode[] =>
  nodes.flatMap((node) => [node, ...inOrder(node.children)]);

/** What a child's namespace says of the call, given the namespace of the graph that made it. */
export interface Call {
  readonly node: string;
  /** Undefined for a child with `checkpointer: true`. */
  readonly taskId: string | undefined;
  /** The innermost `task()` call that it was made in. */
  readonly callId: string | undefined;
  readonly nth: number;
}

/**
 * Parses a child's namespace: its caller's, then `node:taskId`, then `name:id` for each `task()` call, then a count.
 */
export function callOf(ns: string, callerNs: string): Call {
  const parts = ns.split("|").slice(depthOf(callerNs));
  const nth = parts.length > 1 && /^\d+$/.test(parts.at(-1) as string) ? Number(parts.pop()) : 0;
  const [node = "", taskId] = (parts[0] as string).split(":");
  return { node, taskId, callId: parts.length > 1 ? parts.at(-1)?.split(":").at(-1) : undefined, nth };
}
