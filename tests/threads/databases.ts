import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MemorySaver } from "pawl";
import { PostgresSaver } from "pawl/postgres";
import { SqliteSaver } from "pawl/sqlite";
import { onTestFinished } from "vitest";
import { startPostgres, type TestPostgres } from "../../packages/storage/src/sql/postgres.fixture.ts";
import { afterFile } from "../after-file.ts";

let server: Promise<TestPostgres> | undefined;

/** A database that the tests of one file share. */
export async function postgresUrl(): Promise<string> {
  if (server === undefined) {
    const started = startPostgres();
    server = started;
    afterFile(async () => {
      server = undefined;
      await (await started).close();
    });
  }
  return (await server).url;
}

/** A path in an empty folder, which is removed after the running test. */
export function sqlitePath(): string {
  const folder = mkdtempSync(join(tmpdir(), "pawl-threads-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, "threads.db");
}

export function closedAfterTest<Saver extends { close(): Promise<void> }>(saver: Saver): Saver {
  onTestFinished(() => saver.close());
  return saver;
}

function inMemory(): () => MemorySaver {
  const saver = new MemorySaver();
  return () => saver;
}

async function onPostgres(): Promise<() => PostgresSaver> {
  const [url, schema] = [await postgresUrl(), `test_${crypto.randomUUID().replaceAll("-", "")}`];
  return () => closedAfterTest(PostgresSaver.fromConnString(url, { schema }));
}

function onSqlite(): () => SqliteSaver {
  const path = sqlitePath();
  return () => closedAfterTest(SqliteSaver.fromConnString(path));
}

/** Each `create` makes an empty database, and gives a function that opens it as a restarted process would. */
export const DATABASES = [
  { name: "memory", create: inMemory },
  { name: "SQLite", create: onSqlite },
  { name: "PostgreSQL", create: onPostgres },
];
