import { describeError } from "../checkpoint/step-log.ts";
import { GraphDrained } from "../node/bubble-up.ts";
import type { RunningStep } from "./running-step.ts";

/**
 * Saves a `stopped` record with `error` and the tasks that it cut off, unless a task's own failure record covers it.
 */
export function recordStop(running: RunningStep, error: unknown): void {
  const { run, step, launched, unfinished } = running;
  if (step.checkpoint === undefined) return;
  const isCutOff = (index: number): boolean => step.log.results[index] === undefined && !unfinished?.has(index);
  const tasks = Array.from({ length: launched }, (_, index) => index).filter(isCutOff);
  const taskFailed = [...(unfinished?.values() ?? [])].includes("failed");
  if (taskFailed && tasks.length === 0) return;
  const how = error instanceof GraphDrained ? "drained" : run.cancelled ? "cancelled" : "failed";
  const cause = how === "failed" && !taskFailed && { error: describeError(error) };
  running.append({ kind: "stopped", runId: run.runId, how, tasks, ...cause });
}
