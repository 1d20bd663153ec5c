import { withRetries } from "@pawl/base";
import { DatabaseError } from "@pawl/storage";

const RETRY_MS = 500;

const PASSING = new Set(["DATABASE_UNAVAILABLE", "DATABASE_BUSY", "DATABASE_FULL"]);

/** Whether the database failed temporarily, for a reason that has nothing to do with the query. */
export const isOutage = (error: unknown): boolean => error instanceof DatabaseError && PASSING.has(error.code);

/** Retries `work` until the database is back, or `signal` aborts. A try that failed may still have been committed. */
export function retryThroughOutage<T>(work: () => Promise<T>, signal: AbortSignal, passes = isOutage): Promise<T> {
  return withRetries(() => work(), {
    delayAfter: (error) => (passes(error) && !signal.aborted ? RETRY_MS : undefined),
  });
}
