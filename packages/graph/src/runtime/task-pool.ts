import { type Awaitable, andThen, isPromise, PawlError } from "@pawl/base";
import type { Step } from "../checkpoint/step.ts";
import { GraphDrained } from "../node/bubble-up.ts";
import { runTask } from "./run-task.ts";

/** How long the siblings of a failed task get to wind up on a thread, so that what they finish is saved. */
const SIBLING_GRACE_MS = 5000;

/** The reason with which a run's signal aborts when one of its tasks fails. */
class SiblingFailed extends PawlError {
  override name = "AbortError";

  constructor(cause: unknown) {
    super("SIBLING_FAILED", "Stopped because another task of the same step failed.", { cause });
  }
}

/** Saves what is staged, as far as `durability` asks, and then tells listeners of the tasks that have ended. */
export function saveAndAnnounce({ run, unannounced }: Step): Awaitable<void> {
  const saved = run.thread?.save();
  if (unannounced.length === 0) return saved;
  const ends = unannounced.splice(0);
  return andThen(saved, () => {
    for (const end of ends) run.events?.emit("task:end", end);
  });
}

/**
 * Runs a step's unfinished tasks, at most `maxConcurrency` at a time. Rejects with the first failure, or with the
 * reason for which the run was stopped. What the last task staged is left for the caller to save with the next checkpoint.
 */
export function runTasks(step: Step): Promise<void> {
  const { run, tasks, results } = step;
  const limit = run.config.maxConcurrency ?? Number.POSITIVE_INFINITY;
  return new Promise((resolve, reject) => {
    let next = 0;
    let running = 0;
    let failure: { error: unknown } | undefined;
    let deadline: NodeJS.Timeout | undefined;

    function end(): void {
      clearTimeout(deadline);
      run.onStop = undefined;
      step.closed = true;
      if (failure === undefined) resolve();
      else reject(failure.error);
    }

    function launch(): void {
      for (; running < limit && next < tasks.length && failure === undefined; next++) {
        if (results[next] !== undefined) continue;
        running++;
        runTask(step, next).then(onEnd, onFailure);
      }
    }

    function onEnd(): void {
      if (step.closed) return;
      running--;
      launch();
      const saved = running === 0 ? end() : saveAndAnnounce(step);
      // A failed save stops the run by itself.
      if (isPromise(saved)) saved.then(undefined, () => undefined);
    }

    function onFailure(error: unknown): void {
      failure ??= { error };
      // A drain lets the other tasks finish.
      if (!(error instanceof GraphDrained)) run.stop(new SiblingFailed(error));
      onEnd();
    }

    run.onStop = (reason) => {
      failure ??= { error: reason };
      // Even with no grace, tasks that have just returned get this turn of the event loop to be recorded.
      deadline = setTimeout(end, run.thread !== undefined && reason instanceof SiblingFailed ? SIBLING_GRACE_MS : 0);
    };
    launch();
    if (running === 0) end();
  });
}
