import { toFailure } from "../protocol/errors.ts";
import type { AttemptObserver } from "../runs/executor.ts";
import type { Logger } from "../settings/options.ts";

function kindOf(thrown: unknown): { error: string; code?: string } {
  const { message: _private, ...kind } = toFailure(thrown);
  return kind;
}

/** Logs the start and end of each attempt. Inputs, outputs and error messages may be private, and are left out. */
export function logAttempts(logger: Logger): AttemptObserver {
  return (run, { attempt }) => {
    const fields = { run_id: run.id, thread_id: run.threadId, graph: run.graphId, attempt };
    const started = performance.now();
    logger.info(fields, "run started");
    return (end) => {
      const ms = Math.round(performance.now() - started);
      logger.info(
        { ...fields, status: end.status, ms, ...(end.status === "error" && kindOf(end.error)) },
        "run stopped",
      );
    };
  };
}
