import { copyFileSync, readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { PostgresDatabase } from "../../packages/storage/src/sql/postgres.ts";
import { newDatabase } from "../server/harness.ts";

/** A copy of a SQLite file or a PostgreSQL dump in this folder, which lasts until it is closed. */
export async function newCopyOf(file: string): Promise<{ url: string; close(): void | Promise<void> }> {
  const source = new URL(file, import.meta.url);
  const copy = await newDatabase(file.endsWith(".db") ? "SQLite" : "Postgres");
  if (file.endsWith(".db")) {
    copyFileSync(source, copy.url);
    return copy;
  }
  const db = new PostgresDatabase(copy.url);
  // A dump empties the search path, and all connections to PGlite share one session.
  await db.query(`${readFileSync(source, "utf8")} reset all;`).finally(() => db.close());
  return copy;
}

/** The address of such a copy, which lasts for this test. */
export async function copyOf(file: string): Promise<string> {
  const copy = await newCopyOf(file);
  onTestFinished(() => copy.close());
  return copy.url;
}
