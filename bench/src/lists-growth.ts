import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { openDatabase } from "../../packages/storage/src/sql/open.ts";
import { emptyDatabase, startServer } from "./lists-server.ts";

/** A database grows by whole pages, so a turn's figure is the mean of this many. */
const TURNS = 40;

const noise = (characters: number): string => randomBytes((characters * 3) / 4).toString("base64");

const SIZE = {
  sqlite: "select page_count * page_size as bytes from pragma_page_count, pragma_page_size",
  postgres: "select sum(pg_total_relation_size(relid)) as bytes from pg_stat_user_tables",
};

/** The bytes of all tables and indexes, with their free space. */
async function sizeOf(url: string): Promise<number> {
  const db = openDatabase(url);
  const [row] = await db.query<{ bytes: number }>(SIZE[db.dialect.name]);
  await db.close();
  return row?.bytes ?? Number.NaN;
}

/** What each of some streamed runs adds to a database, on a thread that starts with `history`. */
async function growth(kind: string, graph: string, history: unknown[], runs: number, last: string): Promise<number> {
  const database = await emptyDatabase(kind);
  const server = await startServer(database.url);
  async function run(messages: unknown): Promise<void> {
    const body = { assistant_id: graph, input: { messages }, if_not_exists: "create" };
    let tail = "";
    for await (const chunk of (await server.post("/threads/t/runs/stream", body)).body ?? []) {
      tail = tail.slice(-1000) + Buffer.from(chunk).toString();
    }
    assert(tail.includes(`"content":"${last}"`));
  }
  if (history.length > 0) await run(history);
  const before = await sizeOf(database.url);
  for (let nth = 0; nth < runs; nth++) await run("Go on.");
  const after = await sizeOf(database.url);
  await server.stop();
  await database.close();
  return (after - before) / runs;
}

/** Each gives bytes. */
export const GROWTH: Record<string, (kind: string) => Promise<number>> = {
  "A short turn on a thread of 5,000 messages"(kind) {
    const history = Array.from({ length: 5000 }, (_, nth) => ({ role: nth % 2 ? "user" : "ai", content: noise(300) }));
    return growth(kind, "agent", history, TURNS, "ok");
  },
  "A short turn on a thread with a 5 MB image"(kind) {
    const content = [{ type: "image_url", image_url: { url: `data:image/png;base64,${noise(5e6)}` } }];
    return growth(kind, "agent", [{ role: "user", content }], TURNS, "ok");
  },
  "A run with eight tool results of 5 MB": (kind) => growth(kind, "reader", [], 1, "Read all."),
};
