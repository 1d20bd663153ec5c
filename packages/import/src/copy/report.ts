import { PawlError } from "@pawl/base";
import { describeError } from "@pawl/graph";
import { DatabaseError } from "@pawl/storage";

/** A source, a thread or an item cannot be imported. */
export class ImportError extends PawlError {
  override name = "ImportError";
}

/** How far the import of threads, or of store items, has come. */
export interface Tally {
  total: number;
  imported: number;
  /** Those that an earlier import copied, and that have not changed in the source since. */
  unchanged: number;
  failed: number;
}

/** A thread or an item that was not imported. */
export interface Failure {
  /** As in `thread "ada"`. */
  readonly subject: string;
  readonly reason: string;
}

/** What a copy tells of its progress, and what it does about a failure. */
export interface Report {
  readonly tally: Tally;
  /** Whether a failure is noted in the target, which then opens without that thread or item. */
  readonly skipFailed: boolean;
  count(outcome: "imported" | "unchanged"): void;
  fail(failure: Failure): void;
}

const FATAL = ["DATABASE_UNAVAILABLE", "DATABASE_FULL", "DATABASE_BUSY", "DATABASE_CLOSED"];

/** The reason why one thread or item failed. Rethrows an error that would make all the others fail too. */
export function reasonOf(error: unknown): string {
  if (error instanceof DatabaseError && FATAL.includes(error.code)) throw error;
  return describeError(error).message;
}
