import { withRetries } from "@pawl/base";
import { DatabaseError } from "@pawl/storage";

const RETRY_MS = 500;

const PASSING = new Set(["DATABASE_UNAVAILABLE", "DATABASE_BUSY", "DATABASE_FULL"]);

/** Whether the database failed in a way that says nothing about what was asked of it. */
export const isOutage = (error: unknown): boolean => error instanceof DatabaseError && PASSING.has(error.code);

/** Repeats `work` for as long as the database is out, or until `signal` aborts. A failed try may have been committed. */
export function outlast<T>(work: () => Promise<T>, signal: AbortSignal, passes = isOutage): Promise<T> {
  return withRetries(() => work(), {
    delayAfter: (error) => (passes(error) && !signal.aborted ? RETRY_MS : undefined),
  });
}
