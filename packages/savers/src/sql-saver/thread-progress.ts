import { type Database, fromColumn, toColumn } from "@pawl/storage";

/** How far a thread has come, as far as the tables tell without decoding it. */
export interface ThreadProgress {
  threadId: string;
  /** Changes with each commit. */
  seq: number;
  updatedAt: number;
  /** Whether its latest step has begun and not ended. Only then can it have an open interrupt. */
  unfinished: boolean;
}

/** The condition that the latest step of the thread `t` has a log. */
export function isUnfinished(db: Database): string {
  const head = `select id from ${db.table("checkpoints")} c where c.thread = t.key and ns = '' order by seq desc limit 1`;
  return `exists (select 1 from ${db.table("log")} where thread = t.key and checkpoint = (${head}))`;
}

type Row = { id: string; seq: number; updated_at: number | null; unfinished: number };

/** The threads that were saved since a time, or that have these ids. Both are found by an index. */
export async function readProgress(db: Database, since: number, ids: readonly string[]): Promise<ThreadProgress[]> {
  const select = `select id, seq, updated_at, case when ${isUnfinished(db)} then 1 else 0 end as unfinished
    from ${db.table("threads")} t`;
  const text = `${select} where updated_at >= $1 union ${select} where id ${db.dialect.among("$2", "text")}`;
  return (await db.query<Row>(text, [since, JSON.stringify(ids.map(toColumn))])).map((row) => ({
    threadId: fromColumn(row.id),
    seq: row.seq,
    updatedAt: row.updated_at ?? 0,
    unfinished: row.unfinished === 1,
  }));
}
