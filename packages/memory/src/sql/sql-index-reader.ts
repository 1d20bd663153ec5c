import type { Database } from "@pawl/storage";
import type { ItemRow } from "../backend/backend.ts";
import type { IndexReader, Posting, Totals } from "../backend/term-index.ts";
import { indexTables, placeOf, scopesOf } from "./sql-index-tables.ts";
import { headOf, type SqlRow } from "./sql-rows.ts";
import { boundsOf, type Range, scanRows } from "./sql-scan.ts";

/** How a back end selects its items. */
export interface RowFormat {
  columns(withVectors: boolean): string;
  toItems(rows: SqlRow[]): ItemRow[];
}

/** The first head that an item of the range may have, and text after the last. */
export const headsOf = (range: Range): string[] => [headOf(range.prefix), boundsOf(range)[2]];

/** The reader for a range, whose `sql` is a transaction. There is none while an item of the range awaits indexing. */
export async function openReader(
  database: Database,
  range: Range,
  format: RowFormat,
): Promise<IndexReader | undefined> {
  const { sql, postgres, prefix } = range;
  const { items, postings, terms, totals, unindexed } = indexTables(database);
  const { among } = database.dialect;
  // A table that has grown since it was analyzed gets estimates for which PostgreSQL would compile a small query.
  if (postgres) await sql.query("set local jit = off");
  const waiting = `select seq from ${unindexed} where head >= $1 and head < $2 order by head limit 1`;
  if ((await sql.query(waiting, headsOf(range))).length > 0) return undefined;
  const scopes = scopesOf(prefix);
  const place = placeOf(scopes);
  const placed = `from ${postings} as posting where term ${among("$1", "text")} and place >= $2 and place < $3`;
  const placing = (wanted: readonly string[]): string[] => [JSON.stringify(wanted), place, `${place}~`];
  return {
    async totals() {
      // Expired items are in the totals until they are swept.
      const [sums] = await sql.query<Totals>(
        `select coalesce(sum(items), 0) as items, coalesce(sum(words), 0) as words from (
          select items, words from ${totals} where scope = $4
          union all
          select -1, -length from (
            select (select length from ${terms} where seq = item.seq) as length from ${items} as item
            where expires_at <= $1 and path >= $2 and path < $3
          ) as expired where length > 0
        ) as parts`,
        [...boundsOf(range), scopes.at(-1) as string],
      );
      return sums as Totals;
    },
    async postings(wanted) {
      // A subquery, where a join could be planned as a scan of all items.
      const found = await sql.query<Omit<Posting, "path"> & { path: string | null }>(
        `select term, seq, count, length, (
          select path from ${items} where seq = posting.seq and (expires_at is null or expires_at + 0 > $4)
        ) as path ${placed}`,
        [...placing(wanted), range.now],
      );
      return found.filter((posting): posting is Posting => posting.path?.startsWith(prefix) === true);
    },
    async estimate(wanted, most) {
      // The order keeps PostgreSQL on the index, which it would leave in the hope of meeting the limit early.
      const text = `select count(*) as count from (select seq ${placed} order by term, place limit $4) as counted`;
      const [row] = await sql.query<{ count: number }>(text, [...placing(wanted), most]);
      return row?.count ?? 0;
    },
    async rows(found, withVectors) {
      const seqs = found.map(({ seq }) => seq);
      const text = `select ${format.columns(withVectors)} from ${items} where seq ${among("$1", "bigint")}`;
      const bySeq = new Map((await sql.query<SqlRow>(text, [JSON.stringify(seqs)])).map((row) => [row.seq, row]));
      const rows = seqs.map((seq) => bySeq.get(seq));
      return rows.map((row) => row && format.toItems([row])[0]);
    },
    async *scan(pageSize, withVectors) {
      for await (const rows of scanRows(range, format.columns(withVectors), pageSize)) yield format.toItems(rows);
    },
  };
}
