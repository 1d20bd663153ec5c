import { type Awaitable, quote } from "@pawl/base";
import { END, START } from "../../constants.ts";
import { InvalidUpdateError, UnknownNodeError } from "../../errors.ts";
import { applyWrites } from "../../state/apply.ts";
import type { Values } from "../../state/field.ts";
import type { GraphTable, NodeEntry, PlannedTask } from "../../table/graph-table.ts";
import { targetNames } from "../../table/names.ts";
import { entrypointUpdate } from "../entrypoint-state.ts";
import { readOutput } from "../node-output.ts";
import { inWriteOrder, planNext } from "../plan.ts";
import { withoutLost } from "../reconcile.ts";
import { needsRouting } from "../route.ts";
import type { Frontier, TaskResult } from "../saved.ts";
import type { Step } from "../step.ts";
import { withFinished } from "./drop-step.ts";
import { newTasks, type StepChange } from "./replace-step.ts";

/** Asks a node's routers where to go from `state`. */
export type AskRouters = (node: NodeEntry, result: TaskResult, state: Values) => Awaitable<TaskResult>;

/** The default `asNode` of an update: the node that wrote last. */
function lastWriter({ writers }: Step): string {
  if (writers.length <= 1) return writers[0] ?? START;
  const message = `The last step ran ${writers.map(quote).join(", ")}. Name the node that the update is from, as asNode.`;
  throw new InvalidUpdateError("AMBIGUOUS_UPDATE", message, { nodes: [...writers] });
}

/**
 * Plans the next step, with `results` in place of the unfinished tasks. If the caller `named` the nodes, their edges
 * decide.
 */
function replan(graph: GraphTable, { tasks, log, frontier }: Step, results: TaskResult[], named: boolean): Frontier {
  // Keep the tasks that no edge would schedule again: those from a join or a Command.
  const stays = ({ node, trigger }: PlannedTask, index: number): boolean => {
    const entry = graph.nodes.get(node);
    if (entry === undefined || log.results[index] !== undefined) return false;
    if (results.some((result) => result.node === node)) return false;
    return trigger === "join" || (trigger !== "send" && entry.defer === true) || (trigger === "goto" && !named);
  };
  const finished = inWriteOrder(tasks, log.results)
    .filter(({ node }) => graph.nodes.has(node))
    .map((done) => ({
      ...done,
      routes: done.routes.filter(({ node }) => !named || node === END || graph.nodes.has(node)),
    }));
  return planNext(
    graph,
    named ? withoutLost(frontier, graph) : frontier,
    [...finished, ...results],
    tasks.filter(stays),
  );
}

/** An update from outside, and the node that it is taken to come from. */
export interface NodeUpdate<Update = unknown, Node extends string = string> {
  values?: Update | undefined;
  asNode?: Node | undefined;
}

/** As `asNode`: saves the checkpoint again, unchanged, as the head of its thread. */
const COPY = "__copy__";

function nodeNamed(graph: GraphTable, asNode: string): NodeEntry {
  const node = graph.nodes.get(asNode);
  if (node === undefined) throw new UnknownNodeError(asNode, "asNode", targetNames(graph.nodes));
  return node;
}

/** Several updates, as if their nodes had run side by side. */
async function parallelChange(
  graph: GraphTable,
  base: Step,
  updates: readonly NodeUpdate[],
  askRouters: AskRouters,
): Promise<StepChange> {
  const { values: before, writes: finished } = await withFinished(graph, base);
  const results: TaskResult[] = [];
  for (const { values: update, asNode } of updates) {
    if (asNode === undefined) {
      throw new InvalidUpdateError("AMBIGUOUS_UPDATE", "Each of several updates in one step needs an asNode.");
    }
    const node = nodeNamed(graph, asNode);
    const result = await readOutput(graph, before, asNode, update);
    const routes = needsRouting(node, result);
    results.push(routes ? await askRouters(node, result, applyWrites(graph.fields, before, [result])) : result);
  }
  return {
    source: "update",
    values: applyWrites(graph.fields, before, results),
    writes: [...finished, ...results.flatMap(({ writes }) => writes)],
    frontier: replan(graph, base, results, true),
    writers: [...new Set(results.map(({ node }) => node))],
  };
}

/** What one step's updates from outside make of `base`. */
export async function updateChange(
  graph: GraphTable,
  base: Step,
  updates: readonly NodeUpdate[],
  askRouters: AskRouters,
): Promise<StepChange> {
  if (updates.length > 1) return parallelChange(graph, base, updates, askRouters);
  const { values, asNode } = updates[0] as NodeUpdate;
  if (asNode === COPY) {
    if (values !== undefined && values !== null) {
      throw new InvalidUpdateError(
        "INVALID_UPDATE",
        `An update as ${quote(COPY)} has no values. Give those in a second one.`,
      );
    }
    return { ...(await singleChange(graph, base, null, undefined, askRouters)), source: "fork" };
  }
  // For an entrypoint, an update is treated as its return value.
  const isResult = graph.entrypoint !== undefined && asNode !== END;
  return isResult
    ? singleChange(graph, base, entrypointUpdate(values), asNode ?? graph.entrypoint, askRouters)
    : singleChange(graph, base, values, asNode, askRouters);
}

async function singleChange(
  graph: GraphTable,
  base: Step,
  update: unknown,
  asNode: string | undefined,
  askRouters: AskRouters,
): Promise<StepChange> {
  if (asNode !== undefined && asNode !== END) nodeNamed(graph, asNode);
  const midway = base.log.results.some((result) => result !== undefined) || base.takesInput;
  const keepsCourse = asNode === undefined && (midway || update === null || update === undefined);
  const name = asNode ?? (keepsCourse ? START : lastWriter(base));
  const node = graph.nodes.get(name);
  const { values: before, writes: finished } = await withFinished(graph, base);
  let result = await readOutput(graph, before, name, update);
  let values = applyWrites(graph.fields, before, [result]);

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
    frontier = replan(graph, base, [routed], asNode !== undefined);
    if (routed.beforeRouters) [result, values] = [routed, applyWrites(graph.fields, before, [routed])];
  }
  const writers = keepsCourse || asNode === END ? base.writers : [name];
  return { source: "update", values, writes: [...finished, ...result.writes], frontier, writers };
}
