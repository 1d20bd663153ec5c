// A schema such as zod's can be checked only by the restarted node, after the resume has been saved.
import { withFinished } from "../checkpoint/changes/drop-step.ts";
import { replaceStep } from "../checkpoint/changes/replace-step.ts";
import { type BeforeResume, Step } from "../checkpoint/step.ts";
import type { Run } from "./run.ts";
import type { RunningStep } from "./running-step.ts";

/** Whether the task at `index` is a target of a resume whose answer has been, or may yet be, refused. */
export function holdsTarget({ run, active }: RunningStep, before: BeforeResume, index: number): boolean {
  if (index < before.taskCount) return false;
  before.holdsTargets &&= active > 0 || run.thread?.refusal !== undefined;
  return before.holdsTargets;
}

/** Saves the run's step again without the update and targets of its resume, whose answer was refused. */
export async function undoResume(run: Run): Promise<void> {
  const { step, graph, thread } = run;
  if (step?.beforeResume === undefined) return;
  const frontier = { ...step.frontier, tasks: step.tasks.slice(0, step.beforeResume.taskCount) };
  const earlier = new Step(step.number, step.beforeResume.values, frontier, step.writers);
  earlier.checkpoint = step.checkpoint;
  earlier.log = step.log;
  const { values, writes } = await withFinished(graph, earlier);
  thread?.stage(replaceStep(step, run, { source: "update", values, writes, frontier, writers: step.writers }).entries);
}
