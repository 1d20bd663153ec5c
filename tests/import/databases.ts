import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import type { StoreOptions } from "pawl";
import { onTestFinished } from "vitest";
import { internalsOf } from "../../packages/graph/src/index.ts";
import { type Failure, type ImportOptions, importDatabase } from "../../packages/import/src/index.ts";
import { openStorage } from "../formats/open.ts";
import { betterSqlite } from "./better-sqlite.ts";

/** LangGraph.js's published saver. */
export async function langGraphSaver(url: string) {
  if (!url.startsWith("postgres://")) {
    const db = betterSqlite(url);
    return { saver: new SqliteSaver(db), close: async () => void db.close() };
  }
  const saver = PostgresSaver.fromConnString(url);
  // `end` does not wait for its connections to close, and dropping the database then fails them.
  saver.pool.on("error", () => {});
  await saver.setup();
  return { saver, close: () => saver.end() };
}

/** The same, for the length of a test. */
export async function theirSaver(url: string) {
  const { saver, close } = await langGraphSaver(url);
  onTestFinished(close);
  return saver;
}

/** Pawl's saver and store, for the length of a test. */
export function ours(url: string, storeOptions?: StoreOptions) {
  const storage = openStorage(url, storeOptions);
  onTestFinished(async () => {
    await storage.saver.close();
    await storage.store.close();
  });
  return storage;
}

/** Imports in this process. `graphs` stand for those of a config. */
export async function runImport(
  source: string,
  target = source,
  { graphs, ...options }: Partial<ImportOptions> & { graphs?: Parameters<typeof internalsOf>[0][] } = {},
) {
  const failures: Failure[] = [];
  const result = await importDatabase({
    source: { address: source },
    target: { address: target },
    async loadGraphs() {
      if (graphs === undefined) throw new Error("There is no config.");
      return { graphs: graphs.map((graph) => internalsOf(graph).table), named: false };
    },
    onProgress() {},
    onFailure: (failure) => failures.push(failure),
    ...options,
  });
  return { ...result, failures };
}
