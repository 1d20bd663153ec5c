import type { Failure } from "../protocol/errors.ts";
import type { RunProgress } from "../tables/runs.ts";

/** How a run ended, as reported to the clients that follow it. */
export type RunEnd = Pick<RunProgress, "failure" | "checkpointId"> &
  Partial<Pick<RunProgress, "status" | "lastEventId">>;

const gone = (code: string, message: string): RunEnd => ({
  failure: { error: "PawlError", code, message } satisfies Failure,
  checkpointId: undefined,
});

export const REMOVED = gone("RUN_REMOVED", "The run was rolled back or deleted.");

export const EXPIRED = gone(
  "EVENTS_EXPIRED",
  "The run's events have expired (limits.eventTtlMs). Read the thread's state.",
);
