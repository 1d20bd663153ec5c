import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Database, PostgresDatabase, SqliteDatabase } from "@pawl/storage";
import { freshName, startPostgres } from "@pawl/storage/postgres.fixture";
import { afterAll, onTestFinished } from "vitest";
import { PostgresStore, type PostgresStoreOptions, SqliteStore, type SqlStore } from "./sql-stores.ts";

/** An empty store's tables. Each `open` has connections of its own, as another process would. */
export type Place = { open(options?: PostgresStoreOptions): SqlStore; database: Database; args: string[] };

function closing<T extends { close(): Promise<void> }>(opened: T): T {
  onTestFinished(() => opened.close());
  return opened;
}

/** A new SQLite file, for one test. */
export function sqlitePlace(): Place {
  const folder = mkdtempSync(join(tmpdir(), "pawl-vectors-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "store.db");
  const open = (options?: PostgresStoreOptions): SqlStore =>
    closing(new SqliteStore(path, { ...options, synchronous: "normal" }));
  return { open, database: closing(new SqliteDatabase(path)), args: [path] };
}

/** A database for a file of tests, with pgvector if the server has it. `place` gives a new schema in it. */
export async function postgresPlaces(): Promise<{ place(settings?: string): Place; hasPgvector: boolean }> {
  const server = await startPostgres();
  afterAll(() => server.close(), 60_000);
  const admin = new PostgresDatabase(server.url);
  const hasPgvector = (await admin.query("select 1 from pg_available_extensions where name = 'vector'")).length > 0;
  if (hasPgvector) await admin.write('create schema "Extensions"; create extension vector schema "Extensions"');
  await admin.close();
  function place(settings?: string): Place {
    const [url, schema] = [new URL(server.url), freshName()];
    if (settings) url.searchParams.set("options", settings);
    const open = (options?: PostgresStoreOptions): SqlStore =>
      closing(new PostgresStore(url.href, { ...options, schema }));
    return { open, database: closing(new PostgresDatabase(url.href, { schema })), args: [url.href, schema] };
  }
  return { place, hasPgvector };
}
