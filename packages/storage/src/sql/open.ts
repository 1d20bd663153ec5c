import type { Database, OpenOptions } from "./database.ts";
import { PostgresDatabase, type PostgresOptions } from "./postgres.ts";
import { SqliteDatabase, type SqliteOptions } from "./sqlite.ts";

/** Whether an address is PostgreSQL's, and not the path of a SQLite file. */
export const isPostgresUrl = (address: string): boolean => /^postgres(ql)?:\/\//.test(address);

/** The database at a PostgreSQL URL or a SQLite path. */
export function openDatabase(address: string, options?: SqliteOptions & PostgresOptions & OpenOptions): Database {
  return isPostgresUrl(address) ? new PostgresDatabase(address, options) : new SqliteDatabase(address, options);
}
