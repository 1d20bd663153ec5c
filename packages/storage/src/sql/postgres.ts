import type { Dialect, OpenOptions, Parameter, Sql, TransactionMode } from "./database.ts";
import { DatabaseError, type DatabaseErrorCode } from "./errors.ts";
import { VersionedDatabase } from "./formats.ts";

/** What Pawl uses of a client of `pg`. */
interface PostgresClient {
  query(statement: { text: string; values?: unknown[]; query_timeout?: number }): Promise<{ rows: unknown[] }>;
  release(destroy?: boolean): void;
  on(event: "error", listener: () => void): unknown;
  off(event: "error", listener: () => void): unknown;
}

/** What Pawl uses of a `Pool` of `pg`. */
export interface PostgresPool {
  connect(): Promise<PostgresClient>;
  end(): Promise<void>;
  readonly options?: { max?: number | undefined };
}

/** Where in a PostgreSQL database the tables go. */
export interface PostgresOptions {
  /** Made if it is missing. Defaults to the connection's search path. */
  schema?: string;
}

const LABEL = "The PostgreSQL database";

const DIALECT: Dialect = {
  name: "postgres",
  serialKey: "bigint generated always as identity primary key",
  sortedText: 'text collate "C"',
  bytes: "bytea",
  now: "(extract(epoch from clock_timestamp()) * 1000)::bigint",
  among: (parameter, type) => `= any (array(select json_array_elements_text(${parameter}::json)::${type}))`,
};

/** The timeout keeps a frozen process from holding row locks for ever. */
const BEGIN_WRITE = "begin isolation level read committed; set local idle_in_transaction_session_timeout = '10s'";

const BEGIN: Record<TransactionMode, string> = {
  read: "begin isolation level repeatable read read only",
  write: BEGIN_WRITE,
  volatile: `${BEGIN_WRITE}; set local synchronous_commit = off`,
};

/** "pawl" in ASCII. */
const SETUP_LOCK = 0x7061776c;

/** Reads both forms that the setting `bytea_output` may choose. */
function parseBytea(text: string): Buffer {
  if (text.startsWith("\\x")) return Buffer.from(text.slice(2), "hex");
  const toCharacter = (_: string, octal?: string): string =>
    octal ? String.fromCharCode(Number.parseInt(octal, 8)) : "\\";
  return Buffer.from(text.replace(/\\(?:\\|([0-7]{3}))/g, toCharacter), "latin1");
}

/** By type id, for bool, bytea, the integers, the floats and numeric. The application's own parsers do not apply. */
const PARSERS = new Map<number, (text: string) => unknown>([
  [16, (text) => text === "t"],
  [17, parseBytea],
  ...[20, 21, 23, 700, 701, 1700].map((id) => [id, Number] as const),
]);

const types = { getTypeParser: (id: number) => PARSERS.get(id) ?? String };

function codeOf(error: unknown): DatabaseErrorCode {
  const { severity, code = "" } = error as { severity?: string; code?: string };
  if (code === "53100") return "DATABASE_FULL";
  if (code === "XX001" || code === "XX002") return "DATABASE_DAMAGED";
  return severity === undefined || /^(08|25006|25P03|28|3D|53300|57P)/.test(code)
    ? "DATABASE_UNAVAILABLE"
    : "DATABASE_FAILED";
}

function fail(error: unknown): never {
  throw new DatabaseError(codeOf(error), LABEL, error);
}

/** A lost connection also fails the statement that uses it, which is where it is reported. */
function ignore(): void {}

/** Without these, a statement to a server that has vanished would wait for ever. `query_timeout` in the URL overrides this. */
const TIMEOUTS = { connectionTimeoutMillis: 30_000, query_timeout: 30_000 };

const LONGEST_TIMER_MS = 2 ** 31 - 1;

async function openPool(connectionString: string): Promise<PostgresPool> {
  const { default: pg } = await import("pg");
  const settings = { connectionString, allowExitOnIdle: true, keepAlive: true, ...TIMEOUTS };
  return new pg.Pool(settings).on("error", ignore);
}

/** A PostgreSQL pool. It keeps no session state, so it works through a pooler in transaction mode. */
export class PostgresDatabase extends VersionedDatabase {
  readonly dialect = DIALECT;
  readonly #source: string | PostgresPool;
  readonly #prefix: string;
  readonly #schema: string | undefined;
  #ownPool: Promise<PostgresPool> | undefined;
  #closed = false;
  /** The connections that `runLong` is using. */
  readonly #longRunning = new Set<PostgresClient>();

  /** A pool that is passed in stays open when this closes. With `readOnly`, no table is made or upgraded. */
  constructor(
    source: string | PostgresPool,
    { schema, readOnly = false, importing = false }: PostgresOptions & OpenOptions = {},
  ) {
    if (typeof source === "string" ? source === "" : typeof source?.connect !== "function") {
      throw new DatabaseError("INVALID_DATABASE", LABEL, "give a connection string or a pg Pool");
    }
    if (schema !== undefined && (typeof schema !== "string" || !/^[\w-]{1,63}$/.test(schema))) {
      throw new DatabaseError("INVALID_DATABASE", LABEL, 'schema must be 1 to 63 letters, digits, "_" or "-"');
    }
    super({ label: LABEL, schema, argument: "URL", readOnly, importing });
    this.#source = source;
    this.#prefix = schema === undefined ? "pawl_" : `"${schema}".pawl_`;
    this.#schema = schema;
  }

  isAt(address: string): boolean {
    return this.#source === address && this.#prefix === "pawl_";
  }

  table(name: string): string {
    return this.#prefix + name;
  }

  query<Row>(text: string, parameters?: readonly Parameter[]): Promise<Row[]> {
    return this.#use((sql) => sql.query<Row>(text, parameters));
  }

  write<Row>(text: string, parameters?: readonly Parameter[]): Promise<Row[]> {
    return this.query(text, parameters);
  }

  transaction<T>(mode: TransactionMode, work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.#use(async (sql) => {
      await sql.query(BEGIN[mode]);
      try {
        const result = await work(sql);
        await sql.query("commit");
        return result;
      } catch (error) {
        await sql.query("rollback").catch(ignore);
        throw error;
      }
    });
  }

  /** Runs a statement such as an index build, with no time limit and in no transaction. `close` does not wait for it. */
  async runLong(text: string): Promise<void> {
    if (typeof this.#source !== "string" && this.#source.options?.max === 1) {
      throw new DatabaseError(
        "INVALID_DATABASE",
        LABEL,
        "its pool has one connection, and none to spare for long work",
      );
    }
    if (this.#closed) throw new DatabaseError("DATABASE_CLOSED", LABEL);
    const client = await this.#connect().catch(fail);
    client.on("error", ignore);
    this.#longRunning.add(client);
    try {
      if (!this.#closed) await client.query({ text, query_timeout: LONGEST_TIMER_MS });
    } catch (error) {
      if (!this.#closed) fail(error);
    } finally {
      if (this.#longRunning.delete(client)) client.release(true);
    }
    if (this.#closed) throw new DatabaseError("DATABASE_CLOSED", LABEL);
  }

  async close(): Promise<void> {
    for (const client of this.#longRunning) client.release(true);
    this.#longRunning.clear();
    const pool = this.#ownPool;
    this.#closed = true;
    this.#ownPool = undefined;
    await (await pool)?.end();
  }

  protected async hasFormats(sql: Sql): Promise<boolean> {
    return (await sql.query("select 1 where to_regclass($1) is not null", [this.table("formats")])).length > 0;
  }

  protected override async prepareMigration(sql: Sql): Promise<void> {
    await sql.query(`select pg_advisory_xact_lock(${SETUP_LOCK})`);
    if (this.#schema === undefined) return;
    // Not to_regnamespace, which answers from a cache that waiting for an advisory lock does not refresh.
    const found = await sql.query("select 1 from pg_namespace where nspname = $1", [this.#schema]);
    if (found.length === 0) await sql.query(`create schema if not exists "${this.#schema}"`);
  }

  async #connect(): Promise<PostgresClient> {
    if (typeof this.#source !== "string") return this.#source.connect();
    this.#ownPool ??= openPool(this.#source);
    return (await this.#ownPool).connect();
  }

  async #use<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    if (this.#closed) throw new DatabaseError("DATABASE_CLOSED", LABEL);
    const client = await this.#connect().catch(fail);
    let broken = false;
    const query = async <Row>(text: string, parameters: readonly Parameter[] = []): Promise<Row[]> => {
      // A rollback would only wait behind the statement that got no answer.
      if (broken) throw new DatabaseError("DATABASE_UNAVAILABLE", LABEL);
      const statement = { text, values: [...parameters], types };
      try {
        return (await client.query(statement)).rows as Row[];
      } catch (error) {
        broken ||= codeOf(error) === "DATABASE_UNAVAILABLE";
        return fail(error);
      }
    };
    client.on("error", ignore);
    try {
      return await work({ query });
    } finally {
      if (!broken) client.off("error", ignore);
      client.release(broken);
    }
  }
}
