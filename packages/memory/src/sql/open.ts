import type { Database } from "./database.ts";
import { PostgresDatabase, type PostgresOptions } from "./postgres.ts";
import { SqliteDatabase, type SqliteOptions } from "./sqlite.ts";

/** The database at a PostgreSQL URL or a SQLite path. */
export function openDatabase(address: string, options?: SqliteOptions & PostgresOptions): Database {
  const isUrl = /^postgres(ql)?:\/\//.test(address);
  return isUrl ? new PostgresDatabase(address, options) : new SqliteDatabase(address, options);
}
