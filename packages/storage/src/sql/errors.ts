import { PawlError } from "@pawl/base";

const ADVICE = {
  DATABASE_BUSY: "is locked by another connection. End that connection's transaction, and try again.",
  DATABASE_CLOSED: "has been closed. Open it again.",
  DATABASE_DAMAGED: "is damaged, or is not a database. Check the path, or restore it from a backup.",
  DATABASE_FAILED: "refused a statement.",
  DATABASE_FOREIGN: "belongs to another program, and was left as it is. Give Pawl a file of its own.",
  DATABASE_FULL: "could not be written, as its disk is full or failing. Free some space: what was saved is safe.",
  DATABASE_NOT_IMPORTED: "holds data of LangGraph.js that has not been imported, and was left as it is.",
  DATABASE_TOO_NEW: "was written by a newer version of Pawl, and was left as it is. Upgrade Pawl.",
  DATABASE_TOO_OLD: "was written by a build of Pawl that was never released, and was left as it is. Start a new one.",
  DATABASE_UNAVAILABLE:
    "cannot be reached or written. Check its address and permissions, and try again: what was saved is safe.",
  INVALID_DATABASE: "cannot be opened with these settings.",
};

/** What went wrong with a database. */
export type DatabaseErrorCode = keyof typeof ADVICE;

/** A database could not be opened, read or written. `cause` is the driver's error, if there was one. */
export class DatabaseError extends PawlError {
  override name = "DatabaseError";
  declare readonly code: DatabaseErrorCode;

  constructor(code: DatabaseErrorCode, database: string, reason?: unknown) {
    const detail = reason instanceof Error ? reason.message || Reflect.get(reason, "code") : reason;
    const message = `${database} ${ADVICE[code]}${detail === undefined ? "" : ` (${detail})`}`;
    super(code, message, reason instanceof Error ? { cause: reason } : undefined);
  }
}
