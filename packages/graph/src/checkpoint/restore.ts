import { targetNames } from "../builder/compile.ts";
import { END } from "../constants.ts";
import { UnknownNodeError } from "../errors.ts";
import type { Run } from "../runtime/run.ts";
import { initialValues } from "../state/apply.ts";
import { freezeValue } from "../state/freeze.ts";
import type { Write } from "../state/write.ts";
import type { GraphTable } from "../table/graph-table.ts";
import type { PlannedTask, SavedCheckpoint } from "./checkpointer.ts";
import { Step } from "./step.ts";
import { readLog, savedValues } from "./step-log.ts";
import { graphAt, type StepTree } from "./step-tree.ts";
import { WRITTEN } from "./storable.ts";

/** What stands before a thread's first checkpoint, whose `step` will be `number`. */
export const emptyStep = (run: Run, number = -1): Step =>
  new Step(run, number, initialValues(run.graph.fields), { tasks: [] }, []);

const withFrozenArgs = (task: PlannedTask): PlannedTask =>
  task.args === undefined ? task : { ...task, args: freezeValue(task.args) };

/** A saved step as the loop takes it. Unless it is `current`, what its tasks did belongs to a past that is being left. */
export function restoreStep(run: Run, saved: SavedCheckpoint, current: boolean): Step {
  const { checkpoint, log } = saved;
  const { arrivals, deferred, writers, source, runId } = checkpoint;
  const frontier = { tasks: readLog(saved).tasks.map(withFrozenArgs), arrivals, deferred };
  const step = new Step(run, checkpoint.step + 1, savedValues(saved, run.graph), frontier, writers);
  step.checkpoint = checkpoint;
  step.restored = current;
  // The run that reached a breakpoint cannot also be the one that passes it.
  step.arrived = source === "loop" && runId === run.id;
  if (current) step.remember(log);
  return step;
}

/** Takes over the writes that a subgraph with `output: "updates"` had made before it stopped. */
export function restoreWritten(run: Run, { checkpoint }: SavedCheckpoint): void {
  if (run.written !== undefined) run.written = freezeValue((checkpoint.values[WRITTEN] as Write[] | undefined) ?? []);
}

/** Refuses to go on with saved tasks whose nodes have since been renamed or removed. */
export function checkNodesExist(graph: GraphTable, tasks: readonly PlannedTask[]): void {
  const lost = tasks.find(({ node }) => node !== END && !graph.nodes.has(node));
  if (lost === undefined) return;
  const where = "The thread was saved by another version of this graph: a task that is waiting in it";
  throw new UnknownNodeError(lost.node, where, targetNames(graph.nodes));
}

/** `checkNodesExist` for a step and the children whose graphs are declared. */
export function checkTree(root: GraphTable, tree: StepTree): void {
  const { checkpoint } = tree.saved;
  const graph = graphAt(root, checkpoint.ns, checkpoint);
  const routes = tree.results.flatMap((result) => result?.routes ?? []);
  if (graph !== undefined) checkNodesExist(graph, [...tree.tasks, ...routes, ...(checkpoint.deferred ?? [])]);
  for (const child of tree.children.flat()) checkTree(root, child);
}
