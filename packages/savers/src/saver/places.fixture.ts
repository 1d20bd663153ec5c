import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Database } from "@pawl/storage";
import { openDatabase } from "@pawl/storage";
import { freshName, startPostgres, type TestPostgres } from "@pawl/storage/postgres.fixture";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { PostgresSaver } from "../sql-saver/postgres-saver.ts";
import { SqliteSaver } from "../sql-saver/sqlite-saver.ts";
import { MemorySaver } from "./memory-saver.ts";
import type { Saver, SaverOptions } from "./saver.ts";

/** Somewhere empty to keep threads. Each `open` of a database is a new saver with a cold cache. */
export interface Place {
  open(options?: SaverOptions): Saver;
}

/** A place in a database. */
export interface SqlPlace extends Place {
  address: string;
  open(options?: SaverOptions): SqliteSaver | PostgresSaver;
  database(): Database;
}

let folder: string;
let postgres: TestPostgres;

/** Call this at the top of a test file that uses places. It gives the file a folder and a database. */
export function usePlaces(): void {
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "pawl-saver-"));
    postgres = await startPostgres();
  });
  afterAll(async () => {
    rmSync(folder, { recursive: true });
    await postgres.close();
  });
}

function closing<T extends { close(): Promise<void> }>(resource: T): T {
  onTestFinished(() => resource.close());
  return resource;
}

function inMemory(): Place {
  let saver: Saver | undefined;
  return { open: (options) => (saver ??= new MemorySaver(options)) };
}

/** A new SQLite file. */
export function inSqlite(): SqlPlace {
  const address = join(folder, freshName());
  return {
    address,
    open: (options) => closing(SqliteSaver.fromConnString(address, options)),
    database: () => closing(openDatabase(address)),
  };
}

/** A new PostgreSQL schema. */
export function inPostgres(): SqlPlace {
  const schema = freshName();
  return {
    address: postgres.url,
    open: (options) => closing(PostgresSaver.fromConnString(postgres.url, { ...options, schema })),
    database: () => closing(openDatabase(postgres.url, { schema })),
  };
}

/** The back ends that are databases, by name. */
export const SQL_PLACES: [string, () => SqlPlace][] = [
  ["SqliteSaver", inSqlite],
  ["PostgresSaver", inPostgres],
];

/** Every back end, by name. */
export const PLACES: [string, () => Place][] = [["MemorySaver", inMemory], ...SQL_PLACES];
