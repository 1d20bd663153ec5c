import { existsSync, mkdirSync, readdirSync, realpathSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseError, isBusy, SqliteConnection, sqliteLabel } from "@pawl/storage";

const OWNER = /^[0-9a-f]{16}$/;

/** Node has no file locks of its own, so an empty SQLite database is locked instead. */
function lock(path: string): SqliteConnection {
  const connection = new SqliteConnection(path);
  try {
    connection.exec("pragma journal_mode = memory; begin exclusive");
    return connection;
  } catch (error) {
    connection.close();
    throw error;
  }
}

/**
 * Tells which savers of a SQLite file are alive. Each saver locks a file of its own, which the system unlocks when its process
 * dies, and not when it is merely busy. Use it inside a write transaction, so that no file is seen before it is locked.
 */
export class LockFiles {
  readonly #database: string;
  readonly #owner: string;
  #folder = "";
  #own: SqliteConnection | undefined;

  constructor(database: string, owner: string) {
    this.#database = database;
    this.#owner = owner;
  }

  get locked(): boolean {
    return this.#own !== undefined;
  }

  /** Locks this saver's file if it has not yet, and clears away those of savers that have died. */
  lock(): void {
    if (this.locked) return;
    try {
      this.#folder = `${realpathSync(this.#database)}-locks`;
      mkdirSync(this.#folder, { recursive: true });
      for (const owner of readdirSync(this.#folder)) {
        if (OWNER.test(owner) && !this.isAlive(owner)) rmSync(join(this.#folder, owner), { force: true });
      }
      this.#own = lock(join(this.#folder, this.#owner));
    } catch (error) {
      if (error instanceof DatabaseError) throw error;
      throw new DatabaseError("DATABASE_UNAVAILABLE", sqliteLabel(this.#database), error);
    }
  }

  isAlive(owner: string): boolean {
    const path = join(this.#folder, owner);
    if (!OWNER.test(owner) || !existsSync(path)) return false;
    try {
      lock(path).close();
      return false;
    } catch (error) {
      if (isBusy(error)) return true;
      throw error;
    }
  }

  /** Safe outside a transaction too. */
  unlock(): void {
    this.#own?.close();
    this.#own = undefined;
    rmSync(join(this.#folder, this.#owner), { force: true });
  }

  removeEmptyFolder(): void {
    if (readdirSync(this.#folder).length === 0) rmdirSync(this.#folder);
  }
}
