import { type Diagram, edgeId } from "./diagram.ts";
import { END, idOf, nameOf, parentOf } from "./node-id.ts";
import { statusOfAll } from "./steps.ts";
import type { Status, Step, Visit } from "./thread.ts";

/** How a node stands at some step. All but `visits` describes its latest visit. */
export interface NodeProgress {
  status: Status;
  visits: number;
  /** Whether it ran in that very step. */
  current: boolean;
  duration?: number;
  retries: number;
  sends?: { done: number; total: number };
}

/** How the nodes and edges stand at some step. Those not reached are left out. */
export interface Progress {
  nodes: Map<string, NodeProgress>;
  /** How often each edge was taken, and whether it led into that very step. */
  edges: Map<string, { count: number; current: boolean }>;
}

function describe({ tasks, sends }: Visit, visits: number, current: boolean): NodeProgress {
  let [start, end, done, retries] = [Infinity, -Infinity, 0, 0];
  for (const task of tasks.values()) {
    start = Math.min(start, task.start);
    end = Math.max(end, task.end ?? Infinity);
    retries += task.retries.length;
    if (task.status === "done") done++;
  }
  const duration = Number.isFinite(end - start) ? end - start : undefined;
  const fanOut = sends > 0 ? { done, total: Math.max(sends, tasks.size) } : undefined;
  return { status: statusOfAll(tasks.values()), visits, current, duration, retries, sends: fanOut };
}

/** Where a branch has been, up to and including the step at `index`. `paused` marks the nodes that are next. */
export function progressAt(diagram: Diagram, branch: readonly Step[], index: number, paused: boolean): Progress {
  const always = new Map<string, string[]>();
  for (const { source, target, conditional } of diagram.edges) {
    if (!conditional) always.set(source, [...(always.get(source) ?? []), target]);
  }
  const latest = new Map<string, { visit: Visit; count: number; at: number }>();
  const taken = new Map<string, { target: string; count: number; at: number }>();
  for (const [at, step] of branch.slice(0, index + 1).entries()) {
    for (const visit of step.visits.values()) {
      const { nodeId, routes } = visit;
      latest.set(nodeId, { visit, at, count: (latest.get(nodeId)?.count ?? 0) + 1 });
      if (routes === undefined) continue;
      // A node with no edge of its own is drawn with one to the end, which its Command does not take.
      const fixed = (always.get(nodeId) ?? []).filter((target) => routes.size === 0 || nameOf(target) !== END);
      // A node that could have gone on by a Command, and gave none, ends its branch.
      const targets = fixed.length + routes.size > 0 ? [...fixed, ...routes] : [idOf(END, parentOf(nodeId))];
      for (const target of new Set(targets)) {
        const id = edgeId(nodeId, target);
        taken.set(id, { target, at, count: (taken.get(id)?.count ?? 0) + 1 });
      }
    }
  }

  const { nodes, edges }: Progress = { nodes: new Map(), edges: new Map() };
  for (const [id, { visit, count, at }] of latest) nodes.set(id, describe(visit, count, at === index));
  for (const { node } of paused ? (branch[index]?.next ?? []) : []) {
    nodes.set(idOf(node), { status: "waiting", visits: latest.get(idOf(node))?.count ?? 0, current: true, retries: 0 });
  }
  for (const [id, { target, count, at }] of taken) {
    edges.set(id, { count, current: at >= index - 1 && nodes.get(target)?.current === true });
    if (nameOf(target) === END) nodes.set(target, { status: "done", visits: 1, current: false, retries: 0 });
  }
  return { nodes, edges };
}
