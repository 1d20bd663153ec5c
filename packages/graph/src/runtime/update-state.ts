import { GraphValueError, quote } from "@pawl/base";
import { targetNames } from "../builder/compile.ts";
import type { Checkpoint, Frontier, PlannedTask, TaskResult } from "../checkpoint/checkpointer.ts";
import { readOutput } from "../checkpoint/node-output.ts";
import { inWriteOrder, planNext } from "../checkpoint/plan.ts";
import { amendedValues, newTasks, replaceStep, visibleValues } from "../checkpoint/replace-step.ts";
import { emptyStep, restoreStep, restoreWritten } from "../checkpoint/restore.ts";
import { type CheckpointConfig, configOf } from "../checkpoint/snapshot.ts";
import { Step } from "../checkpoint/step.ts";
import { graphAt, type Load, loadExisting } from "../checkpoint/step-tree.ts";
import { WRITTEN } from "../checkpoint/storable.ts";
import { END, START } from "../constants.ts";
import { InvalidUpdateError, UnknownNodeError } from "../errors.ts";
import { Attempt } from "./attempt.ts";
import { type ConfiguredGraph, mergeConfigs, type RunConfig } from "./config.ts";
import { addressOf } from "./read-state.ts";
import { route } from "./route.ts";
import { Run } from "./run.ts";
import { joinThread, type Thread } from "./thread.ts";

/** The node that an update is taken to come from when the caller names none: the one that wrote last. */
function lastWriter({ writers }: Step): string {
  if (writers.length <= 1) return writers[0] ?? START;
  const message = `The last step ran ${writers.map(quote).join(", ")}. Name the node that the update is from, as asNode.`;
  throw new InvalidUpdateError("AMBIGUOUS_UPDATE", message, { nodes: [...writers] });
}

/** What runs next once `result` stands in for the step's unfinished tasks. */
async function replan(base: Step, result: TaskResult, named: boolean): Promise<Frontier> {
  const { run } = base;
  const standIn = new Step(
    run,
    base.number,
    visibleValues(base),
    { tasks: [{ node: result.node, trigger: "edge" }] },
    [],
  );
  const attempt = new Attempt(standIn, 0, 1, Date.now());
  const routing = (async () => await attempt.scope.enter(() => route(attempt, result), undefined))();
  const routed = await (attempt.watchdog?.watch(routing) ?? routing);
  attempt.closed = true;

  // No edge of the node would bring these back: they were waited for, or a Command chose them.
  const stays = ({ node, trigger }: PlannedTask, index: number): boolean => {
    const entry = run.graph.nodes.get(node);
    if (entry === undefined || base.results[index] !== undefined || node === result.node) return false;
    return trigger === "join" || (trigger !== "send" && entry.defer === true) || (trigger === "goto" && !named);
  };
  const finished = inWriteOrder(base.tasks, base.results).filter(({ node }) => run.graph.nodes.has(node));
  return planNext(run.graph, base.frontier, [...finished, routed], base.tasks.filter(stays));
}

async function updatedStep(base: Step, update: unknown, asNode: string | undefined): Promise<Step> {
  const { graph } = base.run;
  if (asNode !== undefined && asNode !== END && !graph.nodes.has(asNode)) {
    throw new UnknownNodeError(asNode, "asNode", targetNames(graph.nodes));
  }
  const midway = base.results.some((result) => result !== undefined) || base.tasks[0]?.trigger === "input";
  const keepsCourse = asNode === undefined && (midway || update === null || update === undefined);
  const node = asNode ?? (keepsCourse ? START : lastWriter(base));
  const result = await readOutput(graph, visibleValues(base), node, update);
  const values = amendedValues(base, result);

  let frontier: Frontier;
  if (asNode === END) frontier = { tasks: [] };
  else if (keepsCourse || (asNode === undefined && base.checkpoint && !graph.nodes.get(node)?.routers.length)) {
    frontier = { ...base.frontier, tasks: [...base.tasks, ...newTasks(base.tasks, result.routes)] };
  } else frontier = await replan(base, result, asNode !== undefined);
  const writers = keepsCourse || asNode === END ? base.writers : [node];
  return replaceStep(base, { source: "update", values, frontier, writers });
}

/** See `CompiledStateGraph.updateState`. */
export async function updateState(
  graph: ConfiguredGraph,
  config: RunConfig,
  update: unknown,
  asNode: string | undefined,
): Promise<CheckpointConfig> {
  const { root, checkpointer, threadId, ns, checkpointId } = addressOf(graph, config);
  const table = graphAt(root, ns, ns === "" ? undefined : (await checkpointer.get(threadId, ns))?.checkpoint);
  if (table === undefined) {
    const message = `No graph is declared at ${quote(ns)}. List it in the subgraphs option of the node that calls it.`;
    throw new GraphValueError("UNKNOWN_SUBGRAPH", message);
  }
  // The thread is taken in the name of its own graph, and the update is made in that of the graph at `ns`.
  const holder = new Run(graph, mergeConfigs(config, { checkpointer }));
  const { configurable, context, metadata, signal } = holder.config;
  const run =
    table === root ? holder : new Run({ table, defaults: undefined }, { configurable, context, metadata, signal });
  try {
    if (context !== undefined) await run.readContext();
    await joinThread(holder);
    const thread = holder.thread as Thread;
    const load: Load = (at, id) => thread.load(at, id);
    const head = await load(ns);
    const saved = checkpointId === undefined && ns === "" ? head : await loadExisting(load, ns, checkpointId);
    run.thread = thread;
    if (saved !== undefined) {
      run.place = saved.checkpoint;
      if (WRITTEN in saved.checkpoint.values) run.written = [];
      restoreWritten(run, saved);
    }
    // A thread that is begun by an update has no input checkpoint, so its first is step 0.
    const base = saved ? restoreStep(run, saved, saved.checkpoint.id === head?.checkpoint.id) : emptyStep(run, 0);
    const step = await updatedStep(base, update, asNode);
    return configOf(threadId, step.checkpoint as Checkpoint);
  } finally {
    run.unlink();
    holder.unlink();
    await holder.thread?.leave(holder);
  }
}
