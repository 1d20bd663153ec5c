import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { BaseCheckpointSaver } from "pawl";
import { built, type Library } from "./library.ts";

/** An empty saver, and a way to remove it that gives the size of its files, if it has any. */
export interface Storage {
  checkpointer: BaseCheckpointSaver;
  remove(): Promise<number | undefined>;
}

/** Makes Pawl's saver for a back end, or LangGraph.js's. */
export type Backend = (library: Library, isPawl: boolean) => Promise<Storage>;

export const memory: Backend = async ({ MemorySaver }) => ({
  checkpointer: new MemorySaver(),
  remove: async () => undefined,
});

async function openSqlite(path: string, isPawl: boolean): Promise<[saver: unknown, close: () => unknown]> {
  if (isPawl) {
    const saver = ((await built("sqlite")) as typeof import("pawl/sqlite")).SqliteSaver.fromConnString(path);
    return [saver, () => saver.close()];
  }
  const saver = (await import("@langchain/langgraph-checkpoint-sqlite")).SqliteSaver.fromConnString(path);
  // Pawl's default. better-sqlite3 does not wait for the disk in WAL mode unless it is told to.
  saver.db.exec("pragma journal_mode = wal; pragma synchronous = full");
  return [saver, () => saver.db.close()];
}

export const sqlite: Backend = async (_library, isPawl) => {
  // The system's temporary folder may be in memory, where a sync is free.
  const folder = mkdtempSync(fileURLToPath(new URL("sqlite-", import.meta.url)));
  const [saver, close] = await openSqlite(join(folder, "chat.db"), isPawl);
  async function remove(): Promise<number> {
    await close();
    const bytes = readdirSync(folder).reduce((total, file) => total + statSync(join(folder, file)).size, 0);
    rmSync(folder, { recursive: true });
    return bytes;
  }
  return { checkpointer: saver as BaseCheckpointSaver, remove };
};

export const postgres: Backend = async (_library, isPawl) => {
  const { Pool } = await import("pg");
  const pool = new Pool({ connectionString: process.env.PAWL_TEST_POSTGRES_URL });
  const schema = `pawl_bench_${randomUUID().replaceAll("-", "")}`;
  const module = await (isPawl ? built("postgres") : import("@langchain/langgraph-checkpoint-postgres"));
  const checkpointer = new (module as typeof import("pawl/postgres")).PostgresSaver(pool, undefined, { schema });
  await checkpointer.setup();
  async function remove(): Promise<undefined> {
    await pool.query(`drop schema ${schema} cascade`);
    await pool.end();
  }
  return { checkpointer, remove };
};

export const needsPostgres = (): string | undefined =>
  process.env.PAWL_TEST_POSTGRES_URL ? undefined : "set PAWL_TEST_POSTGRES_URL";

/** Installs run no scripts, so the driver of LangGraph.js's SQLite saver is compiled when it is first needed. */
export function needsBetterSqlite(): string | undefined {
  const fromSaver = createRequire(import.meta.resolve("@langchain/langgraph-checkpoint-sqlite"));
  const cwd = dirname(fromSaver.resolve("better-sqlite3/package.json"));
  if (existsSync(join(cwd, "build/Release/better_sqlite3.node"))) return undefined;
  console.error("Compiling better-sqlite3, which takes about two minutes, once.");
  const env = { npm_config_nodedir: join(process.execPath, "../.."), ...process.env };
  try {
    execFileSync("npm", ["run", "build-release"], { cwd, env, stdio: ["ignore", "ignore", "inherit"] });
    return undefined;
  } catch {
    return "better-sqlite3 did not compile";
  }
}
