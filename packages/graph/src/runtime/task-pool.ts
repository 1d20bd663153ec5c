import { isPromise, PawlError, setTimer, type Timer } from "@pawl/base";
import { GraphDrained } from "../node/bubble-up.ts";
import { holdsTarget } from "./refused-resume.ts";
import { runTask } from "./run-task.ts";
import type { RunningStep } from "./running-step.ts";

/** How long the siblings of a failed task get to finish, in a run with a thread, so that their results are saved. */
const SIBLING_GRACE_MS = 5000;

/** How long running units get to finish when a run is cancelled. */
const CANCEL_GRACE_MS = 1000;

/** The reason with which a run's signal aborts when one of its tasks fails. */
class SiblingFailed extends PawlError {
  override name = "AbortError";

  constructor(cause: unknown) {
    super("SIBLING_FAILED", "Stopped because another task of the same step failed.", { cause });
  }
}

/** Resolves once a step has no unit under way. Undefined if it has none now, or nowhere to save them. */
function unitsSettled({ run, withUnits }: RunningStep): Promise<unknown> | undefined {
  const busy = run.thread === undefined ? [] : [...(withUnits ?? [])].filter((scope) => scope.hasUnitsUnderWay);
  return busy.length === 0 ? undefined : Promise.all(busy.map((scope) => scope.settle()));
}

/**
 * Runs a step's unfinished tasks, at most `maxConcurrency` at a time. Rejects with the first failure, or with the
 * reason for which the run was stopped. What the last task staged is left for the caller to save with the next checkpoint.
 */
export function runTasks(running: RunningStep): Promise<void> {
  const { run, step } = running;
  const { results } = step.log;
  const limit = run.config.maxConcurrency ?? Number.POSITIVE_INFINITY;
  return new Promise((resolve, reject) => {
    let next = 0;
    let failure: { error: unknown } | undefined;
    let deadline: Timer | undefined;
    /** Set while a cancelled run waits for its units. A node with a timeout ends at once, and its units go on. */
    let inGrace = false;

    function end(): void {
      if (running.closed) return;
      deadline?.cancel();
      run.onStop = undefined;
      running.closed = true;
      if (failure === undefined) resolve();
      else reject(failure.error);
    }

    function endAfter(ms: number): void {
      deadline?.cancel();
      if (!running.closed) deadline = setTimer(ms, end);
    }

    function launch(): void {
      for (; running.active < limit && next < step.tasks.length && failure === undefined; next++) {
        if (results[next] !== undefined) continue;
        if (step.beforeResume !== undefined && holdsTarget(running, step.beforeResume, next)) break;
        running.active++;
        running.launched = next + 1;
        runTask(running, next).then(onEnd, onFailure);
      }
    }

    function onEnd(): void {
      if (running.closed) return;
      running.active--;
      launch();
      run.owner.waits?.review();
      const over = running.active === 0 && !(inGrace && unitsSettled(running));
      const saved = over ? end() : running.saveAndAnnounce();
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
      if (reason instanceof SiblingFailed && run.thread !== undefined) return endAfter(SIBLING_GRACE_MS);
      const units = unitsSettled(running);
      inGrace = units !== undefined;
      // Even with no grace, tasks that have just returned get this turn of the event loop to be recorded.
      endAfter(inGrace ? CANCEL_GRACE_MS : 0);
      units?.then(() => endAfter(0));
    };
    launch();
    if (running.active === 0) end();
  });
}
