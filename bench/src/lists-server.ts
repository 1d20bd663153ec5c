import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openDatabase } from "../../packages/storage/src/sql/open.ts";
import { startPostgres } from "../../packages/storage/src/sql/postgres.fixture.ts";

export const KINDS = process.env.PAWL_TEST_POSTGRES_URL ? ["SQLite", "PostgreSQL"] : ["SQLite"];

export async function emptyDatabase(kind: string): Promise<{ url: string; close(): unknown }> {
  if (kind === "PostgreSQL") return startPostgres();
  const folder = mkdtempSync(join(tmpdir(), "pawl-bench-"));
  return { url: join(folder, "server.db"), close: () => rmSync(folder, { recursive: true }) };
}

/** The CPU time of each of a database's PostgreSQL processes, which must be on this Linux machine. */
export async function postgresCpuMs(url: string): Promise<Map<number, number>> {
  if (!url.startsWith("postgres")) return new Map();
  const db = openDatabase(url);
  const rows = await db.query<{ pid: number }>(`select pid from pg_stat_activity
    where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()`);
  await db.close();
  const files = rows.map(({ pid }) => [pid, `/proc/${pid}/schedstat`] as const).filter(([, file]) => existsSync(file));
  return new Map(files.map(([pid, file]) => [pid, Number.parseInt(readFileSync(file, "utf8"), 10) / 1e6]));
}

/** Starts the built server in a process of its own. */
export async function startServer(db: string) {
  const child = fork(new URL("../dist/lists-process.js", import.meta.url), [db], { execArgv: [] });
  const [url] = await once(child, "message");
  return {
    async post(path: string, body: object): Promise<Response> {
      const headers = { "content-type": "application/json" };
      const response = await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) });
      assert.equal(response.status, 200);
      return response;
    },
    async usage(): Promise<{ cpuMs: number; peakMb: number }> {
      child.send("usage");
      const [{ userCPUTime, systemCPUTime, maxRSS }] = await once(child, "message");
      return { cpuMs: (userCPUTime + systemCPUTime) / 1000, peakMb: maxRSS / 1024 };
    },
    async stop(): Promise<void> {
      child.disconnect();
      await once(child, "exit");
    },
  };
}
