import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@langchain/langgraph-sdk";
import { type ServeOptions, serve } from "pawl/server";
import { expect, onTestFinished } from "vitest";
import { startPostgres } from "../../packages/storage/src/sql/postgres.fixture.ts";
import { graphs } from "./graphs.ts";

export const DATABASES = ["SQLite", "Postgres"] as const;

export interface TestDatabase {
  url: string;
  close(): void | Promise<void>;
}

/** An empty database. */
export async function newDatabase(kind: (typeof DATABASES)[number]): Promise<TestDatabase> {
  if (kind === "Postgres") return startPostgres();
  const folder = mkdtempSync(join(tmpdir(), "pawl-server-"));
  return { url: join(folder, "server.db"), close: () => rmSync(folder, { recursive: true }) };
}

/** The address of an empty database that lasts for this test. */
export async function databaseForTest(kind: (typeof DATABASES)[number]): Promise<string> {
  const database = await newDatabase(kind);
  onTestFinished(() => database.close());
  return database.url;
}

/** The SDK's client. It takes no key from the environment. */
export const clientOf = (apiUrl: string, defaultHeaders?: Record<string, string>, maxRetries = 0): Client =>
  new Client({ apiUrl, apiKey: null, defaultHeaders, callerOptions: { maxRetries, maxConcurrency: 100 } });

/** A server on a free loopback port that lasts for this test, which fails if the server reports a fault. */
export async function serverForTest(options: ServeOptions = {}) {
  const faults: unknown[] = [];
  const onError = (error: unknown) => void faults.push(error);
  const server = await serve({ graphs, db: ":memory:", port: 0, handleSignals: false, onError, ...options });
  onTestFinished(async () => {
    await server.close({ graceMs: 0 });
    expect(faults).toEqual([]);
  });
  return { ...server, client: clientOf(server.url) };
}

export interface Part {
  id?: string;
  event: string;
  // biome-ignore lint/suspicious/noExplicitAny: tests read the JSON of any event
  data: any;
}

export async function collect(stream: AsyncIterable<Part>): Promise<Part[]> {
  const parts: Part[] = [];
  for await (const part of stream) parts.push(part);
  return parts;
}

export const dataOf = (parts: Part[], name: string): Part["data"][] =>
  parts.filter(({ event }) => event === name).map(({ data }) => data);

export const newThread = async (client: Client): Promise<string> => (await client.threads.create()).thread_id;

export const logOf = async (client: Client, threadId: string): Promise<unknown[]> =>
  (await client.threads.getState<{ log: unknown[] }>(threadId)).values.log;

export const statusOf = async (client: Client, threadId: string): Promise<string> =>
  (await client.threads.get(threadId)).status;

/** Waits until a run has written a custom event. */
export async function untilCustom(client: Client, threadId: string, runId: string): Promise<void> {
  for await (const { event } of client.runs.joinStream(threadId, runId)) if (event === "custom") return;
  throw new Error("The run ended without a custom event.");
}

/** Starts the `slow` graph, and gives the run's id once it is in its second step. */
export async function startSlow(client: Client, threadId: string, ms?: number): Promise<string> {
  const payload = { input: { log: ["slow"] }, context: { ms }, streamMode: "custom" } as const;
  const { run_id } = await client.runs.create(threadId, "slow", payload);
  await untilCustom(client, threadId, run_id);
  return run_id;
}

/** What the SDK throws for a refusal. */
export const refusal = (status: number, code: string): object => ({ status, text: expect.stringContaining(code) });

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 30_000, interval: 25 });
