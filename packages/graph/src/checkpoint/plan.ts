import { END } from "../constants.ts";
import type { GraphTable, NodeEntry, PlannedTask } from "../table/graph-table.ts";
import type { Frontier, TaskResult } from "./saved.ts";

const byNode = (a: PlannedTask, b: PlannedTask): number => (a.node < b.node ? -1 : 1);

/** The indexes of a step's tasks in the order in which their writes apply: by node name, then Sends by index. */
export function writeOrder(tasks: readonly PlannedTask[]): number[] {
  const pulled: number[] = [];
  const sent: number[] = [];
  for (let index = 0; index < tasks.length; index++) (tasks[index]?.trigger === "send" ? sent : pulled).push(index);
  return sent.length === 0 ? pulled : pulled.concat(sent);
}

/** A step's task results, in write order. */
export function inWriteOrder(
  tasks: readonly PlannedTask[],
  results: readonly (TaskResult | undefined)[],
): TaskResult[] {
  const ordered: TaskResult[] = [];
  for (const index of writeOrder(tasks)) {
    const result = results[index];
    if (result !== undefined) ordered.push(result);
  }
  return ordered;
}

/** A task's triggers, as LangGraph.js's streams name them. */
export function triggersOf({ node, trigger, join }: PlannedTask): string[] {
  if (trigger === "send") return ["__pregel_push"];
  return [trigger === "join" ? `join:${join}` : `branch:to:${node}`];
}

/** A task's path, as LangGraph.js's streams report it. */
export function pathOf({ node, trigger }: PlannedTask, index: number): [string, string | number] {
  return trigger === "send" ? ["__pregel_push", index] : ["__pregel_pull", node];
}

const NO_EXITS: Pick<NodeEntry, "edges" | "joins"> = { edges: [], joins: [] };

/** Plans the next step from a step's results in write order. `kept` are extra tasks to schedule. Pure. */
export function planNext(
  graph: GraphTable,
  before: Omit<Frontier, "tasks">,
  results: readonly TaskResult[],
  kept: readonly PlannedTask[] = [],
): Frontier {
  const sends: PlannedTask[] = [];
  const triggered = new Map<string, PlannedTask>();
  const deferred = before.deferred === undefined ? [] : [...before.deferred];
  let arrivals: Map<string, readonly string[]> | undefined;

  function schedule(task: PlannedTask): void {
    if (task.trigger === "send") sends.push(task);
    else if (task.node === END || triggered.has(task.node)) return;
    else if (!graph.nodes.get(task.node)?.defer) triggered.set(task.node, task);
    else if (!deferred.some(({ node }) => node === task.node)) deferred.push(task);
  }

  for (const { node, routes, skipEdges } of results) {
    const { edges, joins } = skipEdges ? NO_EXITS : (graph.nodes.get(node) as NodeEntry);
    for (const task of edges) schedule(task);
    for (const task of routes) schedule(task);
    for (const { id } of joins) {
      // Once a join has fired, it ignores its sources until its target has run.
      const fired = (task: PlannedTask): boolean => task.join === id;
      if (deferred.some(fired) || kept.some(fired)) continue;
      arrivals ??= new Map(Object.entries(before.arrivals ?? {}));
      const arrived = arrivals.get(id) ?? [];
      if (!arrived.includes(node)) arrivals.set(id, [...arrived, node]);
    }
  }
  // Joins fire after all arrivals are counted, so that two tasks of one source in a step count once.
  for (const { node } of arrivals === undefined ? [] : results) {
    for (const { id, sources, target } of (graph.nodes.get(node) as NodeEntry).joins) {
      if (arrivals?.get(id)?.length !== sources.length) continue;
      arrivals.delete(id);
      schedule({ node: target, trigger: "join", join: id });
    }
  }

  const pulled = triggered.size > 0 ? [...triggered.values()] : deferred.splice(0);
  for (const task of kept) {
    if (task.trigger === "send") sends.push(task);
    else if (![...pulled, ...deferred].some(({ node }) => node === task.node)) pulled.push(task);
  }
  if (pulled.length > 1) pulled.sort(byNode);
  return {
    tasks: sends.length === 0 ? pulled : sends.concat(pulled),
    arrivals: arrivals === undefined ? before.arrivals : arrivals.size > 0 ? Object.fromEntries(arrivals) : undefined,
    deferred: deferred.length > 0 ? deferred : undefined,
  };
}
