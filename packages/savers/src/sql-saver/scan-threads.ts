import type { Checkpointer } from "@pawl/graph";
import { type Codec, type Database, fromColumn, type Sql } from "@pawl/storage";
import { BatchReader } from "./batch-reader.ts";

/** A thread as it stood when its page was read. */
export interface ScannedThread extends Pick<Checkpointer, "get"> {
  readonly id: string;
  /** The hash of the drawing of the graph that last saved to it. */
  readonly drawing: string | null;
}

/**
 * A page doubles from `least` to `most` threads, and halves if it holds over `size` characters. Small pages cost the
 * garbage collector less, and large ones save round trips.
 */
const PAGE = { least: 8, most: { sqlite: 32, postgres: 128 }, size: 2 ** 24 };

/**
 * Reads every thread that has something saved, and writes nothing. Each page is one short transaction, so the database
 * may be in use. `visit` should read its threads side by side, and await nothing but them and `sql`.
 */
export async function scanThreads(
  db: Database,
  codec: Codec,
  visit: (threads: ScannedThread[], sql: Sql) => Promise<void>,
): Promise<void> {
  const text = `select key, id, graph, seq from ${db.table("threads")} where key > $1 order by key limit $2`;
  let limit = PAGE.least;
  for (let after: number | undefined = 0; after !== undefined; ) {
    const parameters: number[] = [after, limit];
    after = await db.transaction("read", async (sql) => {
      const rows = await sql.query<{ key: number; id: string; graph: string | null; seq: number }>(text, parameters);
      const reader = new BatchReader(db, sql, codec);
      const threads = rows
        .filter(({ seq }) => seq > 0)
        .map(({ key, id, graph }): ScannedThread => {
          // Nothing changes within the transaction, so nothing is read twice.
          const known = new Map<string, ReturnType<BatchReader["get"]>>();
          const get: ScannedThread["get"] = (_, ns, checkpointId) => {
            const place = `${checkpointId} ${ns}`;
            const saved = known.get(place) ?? reader.get(key, ns, checkpointId);
            known.set(place, saved);
            return saved;
          };
          return { id: fromColumn(id), drawing: graph, get };
        });
      await visit(threads, sql);
      limit =
        reader.size > PAGE.size ? Math.max(PAGE.least, limit / 2) : Math.min(PAGE.most[db.dialect.name], limit * 2);
      return rows.at(-1)?.key;
    });
  }
}
