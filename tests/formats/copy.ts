import { copyFileSync, readFileSync } from "node:fs";
import { PostgresDatabase } from "../../packages/storage/src/sql/postgres.ts";
import { databaseForTest } from "../server/harness.ts";

/** The address of a copy of a SQLite file or a PostgreSQL dump in this folder, which lasts for this test. */
export async function copyOf(file: string): Promise<string> {
  const source = new URL(file, import.meta.url);
  if (file.endsWith(".db")) {
    const path = await databaseForTest("SQLite");
    copyFileSync(source, path);
    return path;
  }
  const url = await databaseForTest("Postgres");
  const db = new PostgresDatabase(url);
  // A dump empties the search path, and all connections to PGlite share one session.
  await db.query(`${readFileSync(source, "utf8")} reset all;`).finally(() => db.close());
  return url;
}
