import type { Logger } from "../options.ts";
import type { AttemptObserver } from "../runs/executor.ts";

/** Logs the start and end of each attempt. Inputs, outputs and error messages may be private, and are left out. */
export function logAttempts(logger: Logger): AttemptObserver {
  return (run, { attempt }) => {
    const fields = { run_id: run.id, thread_id: run.threadId, graph: run.graphId, attempt };
    const started = performance.now();
    logger.info(fields, "run started");
    return (status) => logger.info({ ...fields, status, ms: Math.round(performance.now() - started) }, "run stopped");
  };
}
