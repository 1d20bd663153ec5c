import { setTimeout } from "node:timers/promises";
import { START, StateGraph } from "pawl";
import { startWorker, type WorkerOptions } from "pawl/server";
import { expect, onTestFinished } from "vitest";
import { PostgresDatabase } from "../../packages/storage/src/sql/postgres.ts";
import { graphs, Log } from "../server/graphs.ts";

/** PGlite runs one transaction at a time, and so cannot stand in for the server of a cluster. */
export const HAS_POSTGRES = Boolean(process.env.PAWL_TEST_POSTGRES_URL);

/** The databases on which several servers are tested. */
export const KINDS = HAS_POSTGRES ? (["SQLite", "Postgres"] as const) : (["SQLite"] as const);

/** Keeps structured logs as flat objects. */
export function listLogger() {
  const lines: Record<string, unknown>[] = [];
  const note = (fields: object, msg: string) => void lines.push({ msg, ...fields });
  return { lines, logger: { info: note, error: note } };
}

/** A worker that lasts for this test, which fails if the worker reports a fault. */
export async function workerForTest(options: WorkerOptions) {
  const faults: unknown[] = [];
  const onError = (error: unknown) => void faults.push(error);
  const { lines, logger } = listLogger();
  const worker = await startWorker({ graphs, handleSignals: false, onError, logger, ...options });
  onTestFinished(async () => {
    await worker.close({ graceMs: 0 });
    expect(faults).toEqual([]);
  });
  return { ...worker, lines };
}

/** A connection of the test's own. */
export function connect(url: string): PostgresDatabase {
  const db = new PostgresDatabase(url);
  onTestFinished(() => db.close());
  return db;
}

/** A graph of the steps a, b and c, of which b waits until `open` is called. `ran` lists the steps that started. */
export function gatedChain() {
  const ran: string[] = [];
  let isOpen = false;
  const step =
    (name: string) =>
    async (_: unknown, { signal }: { signal: AbortSignal }) => {
      ran.push(name);
      while (name === "b" && !isOpen) await setTimeout(10, undefined, { signal });
      return { log: [name] };
    };
  const steps = new StateGraph(Log).addSequence({ a: step("a"), b: step("b"), c: step("c") });
  function open(): void {
    isOpen = true;
  }
  return { graphs: { ...graphs, chain: steps.addEdge(START, "a").compile() }, ran, open };
}
