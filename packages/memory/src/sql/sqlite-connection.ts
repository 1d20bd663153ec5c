import { createRequire } from "node:module";
import type { Parameter } from "./database.ts";
import { DatabaseError, type DatabaseErrorCode } from "./errors.ts";

type Row = Record<string, unknown>;

interface Driver {
  exec(text: string): void;
  prepare(text: string): { all(...parameters: unknown[]): unknown[] };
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

  constructor(path: string) {
    this.#path = path;
    try {
      const Open: new (path: string) => Driver =
        this.#builtIn?.DatabaseSync ?? createRequire(import.meta.url)("libsql");
      this.#driver = new Open(path);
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
    const statement = this.#driver.prepare(text.replace(/\$\d+/g, "?"));
    const run = (parameters: readonly Parameter[]): Row[] => {
      const values = order.map((position) => parameters[position]);
      if (this.#builtIn !== undefined) return statement.all(...values) as Row[];
      const rows = statement.all(values) as Row[];
      for (const row of rows) {
        for (const column in row) if (row[column] instanceof ArrayBuffer) row[column] = new Uint8Array(row[column]);
      }
      return rows;
    };
    this.#statements.set(text, run);
    return run;
  }

  #translate(error: unknown): DatabaseError {
    const { errcode, rawCode } = error as { errcode?: number; rawCode?: number };
    const code = CODES[(errcode ?? rawCode ?? 0) & 0xff] ?? "DATABASE_FAILED";
    return new DatabaseError(code, sqliteLabel(this.#path), error);
  }
}
