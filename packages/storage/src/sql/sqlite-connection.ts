import { pathToFileURL } from "node:url";
import { types } from "node:util";
import type { Parameter } from "./database.ts";
import { DatabaseError, type DatabaseErrorCode } from "./errors.ts";
import { requireLibsql } from "./sqlite-driver.ts";

type Row = Record<string, unknown>;

interface Statement {
  all(...parameters: unknown[]): unknown[];
  run(...parameters: unknown[]): unknown;
  columns(): { name: string; type: string | null }[];
}

interface Driver {
  exec(text: string): void;
  prepare(text: string): Statement;
  close(): void;
}

/** By SQLite's primary result code. */
const CODES: Record<number, DatabaseErrorCode> = {
  3: "DATABASE_UNAVAILABLE",
  5: "DATABASE_BUSY",
  6: "DATABASE_BUSY",
  8: "DATABASE_UNAVAILABLE",
  10: "DATABASE_FULL",
  11: "DATABASE_DAMAGED",
  13: "DATABASE_FULL",
  14: "DATABASE_UNAVAILABLE",
  15: "DATABASE_BUSY",
  26: "DATABASE_DAMAGED",
};

const IS_QUERY = /^(select|with recursive)\s/;

const IS_WRITE = /^(insert|update|delete)\s/;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** What errors call a SQLite file. */
export const sqliteLabel = (path: string): string => `The SQLite database ${JSON.stringify(path)}`;

/** Whether an error means that another connection holds a lock. */
export const isBusy = (error: unknown): boolean => error instanceof DatabaseError && error.code === "DATABASE_BUSY";

/** One synchronous connection, through `node:sqlite` where it exists and libsql elsewhere. It never waits for a lock. */
export class SqliteConnection {
  readonly #path: string;
  readonly #driver: Driver;
  readonly #builtIn = process.getBuiltinModule("node:sqlite");
  /** libsql frees statements late, so each is prepared once. */
  readonly #statements = new Map<string, (parameters: readonly Parameter[]) => Row[]>();

  constructor(path: string, readOnly = false) {
    this.#path = path;
    try {
      const Open: new (path: string, options?: object) => Driver = this.#builtIn?.DatabaseSync ?? requireLibsql();
      if (!readOnly) this.#driver = new Open(path);
      else this.#driver = this.#builtIn ? new Open(path, { readOnly }) : new Open(`${pathToFileURL(path)}?mode=ro`);
    } catch (error) {
      throw new DatabaseError("DATABASE_UNAVAILABLE", sqliteLabel(path), error);
    }
  }

  exec(text: string): void {
    try {
      this.#driver.exec(text);
    } catch (error) {
      throw this.#translate(error);
    }
  }

  all(text: string, parameters: readonly Parameter[] = []): Row[] {
    try {
      return (this.#statements.get(text) ?? this.#prepare(text))(parameters);
    } catch (error) {
      // libsql does not reset a statement that failed.
      this.#statements.delete(text);
      throw this.#translate(error);
    }
  }

  close(): void {
    this.#statements.clear();
    this.#driver.close();
  }

  #prepare(text: string): (parameters: readonly Parameter[]) => Row[] {
    const order = Array.from(text.matchAll(/\$(\d+)/g), ([, number]) => Number(number) - 1);
    const source = text.replace(/\$\d+/g, "?");
    const statement = this.#driver.prepare(source);
    const all = this.#builtIn
      ? (values: unknown[]) => statement.all(...values) as Row[]
      : this.#onLibsql(statement, source);
    const run = (parameters: readonly Parameter[]): Row[] => all(order.map((position) => parameters[position]));
    this.#statements.set(text, run);
    return run;
  }

  /** libsql aborts the process on text that is not UTF-8, which a damaged file holds, so a query fetches it as bytes. */
  #onLibsql(plain: Statement, source: string): (values: unknown[]) => Row[] {
    // Asking libsql for rows costs nearly as much as a small write.
    if (IS_WRITE.test(source) && !/\breturning\b/.test(source)) {
      return (values) => {
        plain.run(values);
        return [];
      };
    }
    const columns = IS_QUERY.test(source) ? plain.columns() : [];
    const texts = new Set(columns.filter(({ type }) => type?.toLowerCase() === "text").map(({ name }) => name));
    const list = columns.map(({ name }) => (texts.has(name) ? `cast("${name}" as blob) as "${name}"` : `"${name}"`));
    const statement = texts.size > 0 ? this.#driver.prepare(`select ${list} from (${source})`) : plain;
    return (values) => {
      const rows = statement.all(values) as Row[];
      for (const row of rows) {
        for (const column in row) {
          const value = row[column];
          if (types.isArrayBuffer(value)) row[column] = texts.has(column) ? utf8.decode(value) : new Uint8Array(value);
        }
      }
      return rows;
    };
  }

  #translate(error: unknown): DatabaseError {
    const { errcode, rawCode, code } = error as { errcode?: number; rawCode?: number; code?: string };
    const known =
      code === "ERR_ENCODING_INVALID_ENCODED_DATA" ? "DATABASE_DAMAGED" : CODES[(errcode ?? rawCode ?? 0) & 0xff];
    return new DatabaseError(known ?? "DATABASE_FAILED", sqliteLabel(this.#path), error);
  }
}
