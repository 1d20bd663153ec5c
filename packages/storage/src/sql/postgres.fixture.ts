import { randomUUID } from "node:crypto";
import { PostgresDatabase } from "./postgres.ts";

/** An empty PostgreSQL database for tests. */
export interface TestPostgres {
  url: string;
  /** False on PGlite, which runs one transaction at a time. */
  real: boolean;
  close(): Promise<void>;
}

/** A name for a new schema or database. A schema is the quick way to give each test tables of its own. */
export const freshName = (): string => `pawl_test_${randomUUID().replaceAll("-", "")}`;

async function onServer(serverUrl: string): Promise<TestPostgres> {
  const server = new PostgresDatabase(serverUrl);
  const name = freshName();
  await server.write(`create database ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  async function close(): Promise<void> {
    await server.write(`drop database ${name} with (force)`);
    await server.close();
  }
  return { url: url.href, real: true, close };
}

/** A new database on the server that PAWL_TEST_POSTGRES_URL names, or else PGlite on a loopback socket. */
export async function startPostgres(): Promise<TestPostgres> {
  const url = process.env.PAWL_TEST_POSTGRES_URL;
  if (url) return onServer(url);
  const { servePglite } = await import("./pglite.fixture.ts");
  return { ...(await servePglite()), real: false };
}
