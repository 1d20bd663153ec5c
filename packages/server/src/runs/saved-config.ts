import type { RunConfig } from "@pawl/graph";
import type { Database } from "@pawl/storage";
import { tablesOf } from "../tables/format.ts";
import { configOf } from "./run-graph.ts";

/** The config with which a server executed a run, if its tables still have the run. */
export async function savedRunConfig(db: Database, id: string): Promise<RunConfig | undefined> {
  const { runs, requests } = tablesOf(db);
  const query = `select asked, created_at from ${runs} join ${requests} on run_id = id where id = $1`;
  const [row] = await db.query<{ asked: string; created_at: number }>(query, [id]);
  return row && configOf({ ...JSON.parse(row.asked), id, createdAt: row.created_at });
}
