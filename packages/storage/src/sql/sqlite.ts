import { accessSync, existsSync, mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { withRetries } from "@pawl/base";
import type { Dialect, OpenOptions, Parameter, Sql, TransactionMode } from "./database.ts";
import { DatabaseError } from "./errors.ts";
import { VersionedDatabase } from "./formats.ts";
import { FIND_SQLITE_CHECKPOINTS } from "./langgraph-tables.ts";
import { isBusy, SqliteConnection, sqliteLabel } from "./sqlite-connection.ts";

/** How a SQLite file is written. */
export interface SqliteOptions {
  /** With "normal", commits do not wait for the disk: a power cut may undo the last ones. Defaults to "full". */
  synchronous?: "full" | "normal";
  /** Opens a file that exists, and refuses to write to it. */
  readOnly?: boolean;
}

/** The path of a database that lives and dies with its connection. */
export const IN_MEMORY = ":memory:";

/** A URL, or libpq's `key=value` form. Taken for a path, it would make an empty database named after a password. */
const CONNECTION_STRING = /\w\w:\/\/|(^|[\s"';])(host|dbname|password)=/i;

const BUSY_TIMEOUT_MS = 30_000;

/** Queued statements run back to back as microtasks, so the queue must pause to let timers and sockets run. */
const YIELD_EVERY_MS = 10;

const MAX_GROUP = 64;

type Work = (sql: Sql) => Promise<unknown>;

/** Transactions that share one commit. It waits for the disk if any of them asks for that. */
interface Group {
  mode: TransactionMode;
  readonly works: Work[];
  readonly outcomes: Promise<PromiseSettledResult<unknown>[]>;
}

const DIALECT: Dialect = {
  name: "sqlite",
  serialKey: "integer primary key autoincrement",
  sortedText: "text",
  bytes: "blob",
  now: "cast((julianday('now') - 2440587.5) * 86400000 as integer)",
  among: (parameter) => `in (select value from json_each(${parameter}))`,
};

const FIND_FORMATS = "select 1 from sqlite_master where name = 'pawl_formats'";

/** Waits for other connections' locks on timers, where SQLite's own timeout would block the event loop. */
function whenFree<T>(attempt: () => T): Promise<T> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  return withRetries(attempt, {
    delayAfter: (error, tries) =>
      isBusy(error) && Date.now() <= deadline ? 1 + Math.random() * Math.min(tries / 4, 20) : undefined,
  });
}

/** Runs the works in an open transaction, and commits. One that fails is rolled back alone, unless SQLite rolled back all. */
async function commitAll(connection: SqliteConnection, works: Work[]): Promise<PromiseSettledResult<unknown>[]> {
  const sql: Sql = {
    query: <Row>(text: string, parameters?: readonly Parameter[]) =>
      whenFree(() => connection.all(text, parameters) as Row[]),
  };
  // After some failures, such as a full disk, SQLite has rolled back by itself, and refuses to do so again.
  const undo = (statement: string): boolean => {
    try {
      connection.exec(statement);
      return true;
    } catch {
      return false;
    }
  };
  const shared = works.length > 1;
  const outcomes: PromiseSettledResult<unknown>[] = [];
  try {
    for (const work of works) {
      if (shared) connection.exec("savepoint work");
      try {
        outcomes.push({ status: "fulfilled", value: await work(sql) });
      } catch (reason) {
        if (!shared || !undo("rollback to work")) throw reason;
        outcomes.push({ status: "rejected", reason });
      }
      if (shared) connection.exec("release work");
    }
    connection.exec("commit");
    return outcomes;
  } catch (error) {
    undo("rollback");
    throw error;
  }
}

/** A SQLite file in WAL mode, on one connection that its users take turns at. */
export class SqliteDatabase extends VersionedDatabase {
  readonly dialect = DIALECT;
  /** Absolute, or ":memory:". */
  readonly path: string;
  readonly #label: string;
  readonly #synchronous: string;
  readonly #readOnly: boolean;
  #connection: SqliteConnection | undefined;
  #lastTurn: Promise<unknown> = Promise.resolve();
  #currentSynchronous: string | undefined;
  /** The group that a write may still join. */
  #gathering: Group | undefined;
  #yieldAt = 0;
  #closed = false;

  constructor(
    path: string,
    { synchronous = "full", readOnly = false, importing = false }: SqliteOptions & OpenOptions = {},
  ) {
    if (typeof path !== "string" || path === "" || path.includes("\0")) {
      throw new DatabaseError("INVALID_DATABASE", "A SQLite database", `give the path of a file, or "${IN_MEMORY}"`);
    }
    if (CONNECTION_STRING.test(path)) {
      const advice = "SQLite takes a plain path, and a PostgreSQL URL starts with postgres://, with no space or quote";
      throw new DatabaseError("INVALID_DATABASE", "The database", `this is not the path of a file. ${advice}`);
    }
    const absolute = path === IN_MEMORY ? path : resolve(path);
    const label = sqliteLabel(absolute);
    if (synchronous !== "full" && synchronous !== "normal") {
      throw new DatabaseError("INVALID_DATABASE", label, 'synchronous must be "full" or "normal"');
    }
    super({ label, argument: JSON.stringify(absolute), readOnly, importing });
    this.path = absolute;
    this.#label = label;
    this.#synchronous = synchronous;
    this.#readOnly = readOnly;
  }

  isAt(address: string): boolean {
    return this.path === (address === IN_MEMORY ? address : resolve(address));
  }

  table(name: string): string {
    return `pawl_${name}`;
  }

  query<Row>(text: string, parameters?: readonly Parameter[]): Promise<Row[]> {
    return this.#use((connection) => whenFree(() => connection.all(text, parameters) as Row[]));
  }

  write<Row>(text: string, parameters?: readonly Parameter[]): Promise<Row[]> {
    return this.transaction("write", (sql) => sql.query<Row>(text, parameters));
  }

  /** Writes that are waiting for the connection share one commit, and so one wait for the disk. */
  async transaction<T>(mode: TransactionMode, work: (sql: Sql) => Promise<T>): Promise<T> {
    const group = mode === "read" ? this.#queueGroup() : this.#gatherWrites();
    if (mode === "write" || group.mode === "read") group.mode = mode;
    const place = group.works.push(work) - 1;
    const outcome = (await group.outcomes)[place] as PromiseSettledResult<T>;
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  }

  close(): Promise<void> {
    return this.#takeTurn(async () => {
      const connection = this.#connection;
      this.#closed = true;
      this.#connection = undefined;
      try {
        // libsql closes only once its statements are collected, and would leave the data in the log until then.
        if (this.#currentSynchronous !== undefined && !this.#readOnly)
          connection?.exec("pragma wal_checkpoint(truncate)");
      } catch {
        // The log is as safe a place as the file, and the next connection reads it.
      }
      connection?.close();
    });
  }

  protected async hasFormats(sql: Sql): Promise<boolean> {
    return (await sql.query(FIND_FORMATS)).length > 0;
  }

  #gatherWrites(): Group {
    if (this.#gathering === undefined || this.#gathering.works.length >= MAX_GROUP)
      this.#gathering = this.#queueGroup();
    return this.#gathering;
  }

  #queueGroup(): Group {
    const close = (): void => {
      if (this.#gathering === group) this.#gathering = undefined;
    };
    const outcomes = this.#use(async (connection) => {
      close();
      await whenFree(() => this.#begin(connection, group.mode));
      return commitAll(connection, group.works);
    });
    outcomes.catch(close);
    const group: Group = { mode: "read", works: [], outcomes };
    return group;
  }

  #begin(connection: SqliteConnection, mode: TransactionMode): void {
    const synchronous = mode === "write" ? this.#synchronous : "normal";
    if (mode !== "read" && synchronous !== this.#currentSynchronous) {
      connection.exec(`pragma synchronous = ${synchronous}`);
      this.#currentSynchronous = synchronous;
    }
    connection.exec(mode === "read" ? "begin" : "begin immediate");
  }

  #takeTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#lastTurn.then(work);
    this.#lastTurn = turn.catch(() => undefined);
    return turn;
  }

  #use<T>(work: (connection: SqliteConnection) => Promise<T>): Promise<T> {
    return this.#takeTurn(async () => {
      if (Date.now() >= this.#yieldAt) {
        await setImmediate();
        this.#yieldAt = Date.now() + YIELD_EVERY_MS;
      }
      if (this.#closed) throw new DatabaseError("DATABASE_CLOSED", this.#label);
      this.#connection ??= await whenFree(() => this.#open());
      return work(this.#connection);
    });
  }

  #open(): SqliteConnection {
    try {
      if (this.#readOnly) accessSync(this.path);
      else if (this.path !== IN_MEMORY) mkdirSync(dirname(this.path), { recursive: true });
    } catch (error) {
      throw new DatabaseError("DATABASE_UNAVAILABLE", this.#label, error);
    }
    // The last connection to close moves the log into the file, unless it has no right to write.
    const connection = new SqliteConnection(this.path, this.#readOnly && existsSync(`${this.path}-wal`));
    try {
      const foreign = connection.all(`select name from sqlite_master where not exists (${FIND_FORMATS}) limit 1`)[0];
      // A file of LangGraph.js is refused with other advice, and only until its threads are imported.
      if (foreign && connection.all(FIND_SQLITE_CHECKPOINTS).length === 0)
        throw new DatabaseError("DATABASE_FOREIGN", this.#label, `it holds ${JSON.stringify(foreign.name)}`);
      connection.exec(this.#readOnly ? "pragma query_only = on" : "pragma journal_mode = wal");
      return connection;
    } catch (error) {
      connection.close();
      throw error;
    }
  }
}
