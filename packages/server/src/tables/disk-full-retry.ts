import { withRetries } from "@pawl/base";
import { DatabaseError } from "@pawl/storage";
import type { ReportError } from "../protocol/errors.ts";

const FIRST_PAUSE_MS = 500;
const MAX_PAUSE_MS = 10_000;

/** Whether a write failed for lack of room on the database's disk. */
export const isDiskFull = (error: unknown): boolean => error instanceof DatabaseError && error.code === "DATABASE_FULL";

/**
 * Retries the writes that failed on a full disk until they succeed. A disk may have room for small writes but not for a
 * large result.
 */
export class DiskFullRetry {
  readonly #report: ReportError;
  #waiting = 0;

  constructor(report: ReportError) {
    this.#report = report;
  }

  /** Whether a write is waiting for room. */
  get full(): boolean {
    return this.#waiting > 0;
  }

  /** Retries `write` with backoff until it succeeds or `signal` aborts. Each failure is reported. */
  async persist<T>(write: () => Promise<T>, signal: AbortSignal): Promise<T> {
    let waits = false;
    const delayAfter = (error: unknown, attempt: number): number | undefined => {
      if (!isDiskFull(error)) return undefined;
      if (!waits) this.#waiting++;
      waits = true;
      this.#report(error);
      // SQLite commits writes in groups, so a small write that failed with a large one must not be retried at the same
      // moment.
      return Math.min(FIRST_PAUSE_MS * 2 ** (attempt - 1), MAX_PAUSE_MS) * (0.5 + Math.random() / 2);
    };
    try {
      return await withRetries(() => write(), { delayAfter, signal });
    } finally {
      if (waits) this.#waiting--;
    }
  }
}
