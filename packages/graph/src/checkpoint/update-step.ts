import { type Awaitable, quote } from "@pawl/base";
import { END, START } from "../constants.ts";
import { InvalidUpdateError, UnknownNodeError } from "../errors.ts";
import { applyWrites } from "../state/apply.ts";
import type { Values } from "../state/field.ts";
import type { GraphTable, NodeEntry, PlannedTask } from "../table/graph-table.ts";
import { targetNames } from "../table/names.ts";
import { withFinished } from "./drop-step.ts";
import { readOutput } from "./node-output.ts";
import { inWriteOrder, planNext } from "./plan.ts";
import { withoutLost } from "./reconcile.ts";
import { newTasks, type StepChange } from "./replace-step.ts";
import { needsRouting } from "./route.ts";
import type { Frontier, TaskResult } from "./saved.ts";
import type { Step } from "./step.ts";

/** Asks a node's routers where to go from `state`. */
export type AskRouters = (node: NodeEntry, result: TaskResult, state: Values) => Awaitable<TaskResult>;

/** The node that an update is taken to come from when the caller names none: the one that wrote last. */
function lastWriter({ writers }: Step): string {
  if (writers.length <= 1) return writers[0] ?? START;
  const message = `The last step ran ${writers.map(quote).join(", ")}. Name the node that the update is from, as asNode.`;
  throw new InvalidUpdateError("AMBIGUOUS_UPDATE", message, { nodes: [...writers] });
}

/** What runs next once `result` stands in for the step's unfinished tasks. A caller who `named` the node sets the course. */
function replan(graph: GraphTable, { tasks, log, frontier }: Step, result: TaskResult, named: boolean): Frontier {
  // No edge of the node would bring these back: they were waited for, or a Command chose them.
  const stays = ({ node, trigger }: PlannedTask, index: number): boolean => {
    const entry = graph.nodes.get(node);
    if (entry === undefined || log.results[index] !== undefined || node === result.node) return false;
    return trigger === "join" || (trigger !== "send" && entry.defer === true) || (trigger === "goto" && !named);
  };
  const finished = inWriteOrder(tasks, log.results)
    .filter(({ node }) => graph.nodes.has(node))
    .map((done) => ({
      ...done,
      routes: done.routes.filter(({ node }) => !named || node === END || graph.nodes.has(node)),
    }));
  return planNext(graph, named ? withoutLost(frontier, graph) : frontier, [...finished, result], tasks.filter(stays));
}

/** What `updateState` makes of a step. */
export async function updateChange(
  graph: GraphTable,
  base: Step,
  update: unknown,
  asNode: string | undefined,
  askRouters: AskRouters,
): Promise<StepChange> {
  if (asNode !== undefined && asNode !== END && !graph.nodes.has(asNode)) {
    throw new UnknownNodeError(asNode, "asNode", targetNames(graph.nodes));
  }
  const midway = base.log.results.some((result) => result !== undefined) || base.takesInput;
  const keepsCourse = asNode === undefined && (midway || update === null || update === undefined);
  const name = asNode ?? (keepsCourse ? START : lastWriter(base));
  const node = graph.nodes.get(name);
  const { values: before, writes: finished } = await withFinished(graph, base);
  const result = await readOutput(graph, before, name, update);
  const values = applyWrites(graph.fields, before, [result]);

  let frontier: Frontier;
  if (asNode === END) frontier = { tasks: [] };
  else if (
    keepsCourse ||
    node === undefined ||
    (asNode === undefined && base.checkpoint && node.routers.length === 0)
  ) {
    frontier = { ...base.frontier, tasks: [...base.tasks, ...newTasks(base.tasks, result.routes)] };
  } else {
    const routed = needsRouting(node, result) ? await askRouters(node, result, values) : result;
    frontier = replan(graph, base, routed, asNode !== undefined);
  }
  const writers = keepsCourse || asNode === END ? base.writers : [name];
  return { source: "update", values, writes: [...finished, ...result.writes], frontier, writers };
}
