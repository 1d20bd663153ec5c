import type { TraceWait } from "@pawl/trace/format";
import { type Diagram, edgeId } from "./diagram.ts";
import { END, idOf, nameOf, parentOf } from "./node-id.ts";
import { statusOfAll } from "./steps.ts";
import type { Span, Status, Step, Visit } from "./thread.ts";
import { openWaits } from "./waits.ts";

/** How a node stands at some step. `visits` and `time` cover the branch so far, and the rest the last step in which it ran. */
export interface NodeProgress {
  status: Status;
  visits: number;
  /** Whether it ran in that very step. */
  current: boolean;
  /** How long its visits took together, and the longest of them. Absent unless that is known of each. */
  time?: { total: number; slowest: number };
  retries: number;
  /** The next thing that it, or a node within it, waits for. */
  wait?: TraceWait;
  /** Whether its error handler stood in for it. */
  handled?: boolean;
  sends?: { done: number; failed: number; total: number };
}

/** How the nodes and edges stand at some step. Those not reached are left out. */
export interface Progress {
  nodes: Map<string, NodeProgress>;
  /** How often each edge was taken, and whether it led into that very step. */
  edges: Map<string, { count: number; current: boolean }>;
}

/** A node's visits so far. Within a subgraph it can have many in one step. */
interface Tally {
  count: number;
  total: number;
  slowest: number;
  at: number;
  latest: Visit[];
}

/** How long a visit's tasks were at work, without the time between runs. NaN if that is not known. */
function timeOf({ tasks }: Visit): number {
  const runs = new Map<string, { start: number; end: number }>();
  for (const task of tasks.values()) {
    for (let span: Span | undefined = task; span?.step === task.step; span = span.earlier) {
      const { start = Infinity, end = -Infinity } = runs.get(span.runId) ?? {};
      runs.set(span.runId, { start: Math.min(start, span.start), end: Math.max(end, span.end ?? Number.NaN) });
    }
  }
  let time = 0;
  for (const { start, end } of runs.values()) time += end - start;
  return time;
}

function describe({ count, total, slowest, latest }: Tally, current: boolean): NodeProgress {
  const tasks = latest.flatMap((visit) => [...visit.tasks.values()]);
  const planned = latest.reduce((sum, { sends, tasks }) => sum + (sends && Math.max(sends, tasks.size)), 0);
  const done = tasks.filter(({ status, handled }) => status === "done" || handled).length;
  const failed = tasks.filter(({ status, handled, restarted }) => status === "failed" && !handled && !restarted).length;
  const handled = tasks.some((task) => task.handled);
  const status = statusOfAll(tasks);
  return {
    status: handled && status === "done" ? "failed" : status,
    handled: handled && status === "done",
    wait: status === "waiting" || status === "running" ? openWaits(tasks)[0] : undefined,
    visits: count,
    current,
    time: Number.isNaN(total) ? undefined : { total, slowest },
    retries: tasks.reduce((sum, { retries }) => sum + retries.length, 0),
    sends: planned > 0 ? { done, failed, total: planned } : undefined,
  };
}

/** Where a visit chose to go, given the targets of its node's static edges. */
function targetsOf({ nodeId, routes = new Set(), followsEdges }: Visit, always: readonly string[]): Set<string> {
  // A node with no edge of its own is drawn with one to the end, which its Command does not take.
  const fixed = followsEdges ? always.filter((target) => routes.size === 0 || nameOf(target) !== END) : [];
  // A node that could have gone on by a Command, and gave none, ends its branch.
  return new Set(fixed.length + routes.size > 0 ? [...fixed, ...routes] : [idOf(END, parentOf(nodeId))]);
}

/** How often each edge was taken in some steps, and in which of them last. */
function edgesTaken(
  diagram: Diagram,
  steps: readonly Step[],
): Map<string, { target: string; count: number; at: number }> {
  const always = new Map<string, string[]>();
  for (const { source, target, conditional } of diagram.edges) {
    if (!conditional) always.set(source, [...(always.get(source) ?? []), target]);
  }
  const taken = new Map<string, { target: string; count: number; at: number }>();
  /** The sources that have chosen each node which has not been planned yet, such as a join. */
  const arrivals = new Map<string, string[]>();
  function arrive(target: string, at: number): void {
    for (const source of arrivals.get(target) ?? []) {
      const id = edgeId(source, target);
      taken.set(id, { target, at, count: (taken.get(id)?.count ?? 0) + 1 });
    }
    arrivals.delete(target);
  }
  for (const [at, step] of steps.entries()) {
    for (const visit of step.visits.values()) {
      const { nodeId, from } = visit;
      arrive(nodeId, at - 1);
      // No edge is followed until all the tasks of a step have finished.
      if (visit.routes === undefined || from?.ledTo === undefined) continue;
      for (const target of targetsOf(visit, always.get(nodeId) ?? [])) {
        const name = nameOf(target);
        arrivals.set(target, [...(arrivals.get(target) ?? []), nodeId]);
        if (name === END || from.ledTo.some(({ node }) => node === name)) arrive(target, at);
      }
    }
  }
  return taken;
}

/** Where a branch has been, up to and including the step at `index`. `paused` marks the nodes that are next. */
export function progressAt(diagram: Diagram, branch: readonly Step[], index: number, paused: boolean): Progress {
  const steps = branch.slice(0, index + 1);
  const tallies = new Map<string, Tally>();
  for (const [at, step] of steps.entries()) {
    for (const visit of step.visits.values()) {
      const tally = tallies.get(visit.nodeId) ?? { count: 0, total: 0, slowest: 0, at, latest: [] };
      tallies.set(visit.nodeId, tally);
      if (tally.at !== at) Object.assign(tally, { at, latest: [] });
      const time = timeOf(visit);
      tally.count++;
      tally.total += time;
      tally.slowest = Math.max(tally.slowest, time);
      tally.latest.push(visit);
    }
  }

  const { nodes, edges }: Progress = { nodes: new Map(), edges: new Map() };
  for (const [id, tally] of tallies) nodes.set(id, describe(tally, tally.at === index));
  for (const { node } of paused ? (branch[index]?.next ?? []) : []) {
    nodes.set(idOf(node), {
      status: "waiting",
      visits: tallies.get(idOf(node))?.count ?? 0,
      current: true,
      retries: 0,
    });
  }
  for (const [id, { target, count, at }] of edgesTaken(diagram, steps)) {
    edges.set(id, { count, current: at >= index - 1 && nodes.get(target)?.current === true });
    if (nameOf(target) === END) nodes.set(target, { status: "done", visits: 1, current: false, retries: 0 });
  }
  return { nodes, edges };
}
