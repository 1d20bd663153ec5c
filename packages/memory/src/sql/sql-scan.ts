import type { Sql } from "@pawl/storage";
import { afterDescendants } from "../items/namespace.ts";
import { headOf, isTruncated, type SqlRow } from "./sql-rows.ts";

/** The items of a table that are under a prefix and have not expired by `now`. */
export type Range = { sql: Sql; postgres: boolean; table: string; prefix: string; now: number };

/** Selects from a range, given `boundsOf` as $1 to $3. The statement adds its own lower bound on `head`. */
export const within = (table: string): string =>
  `from ${table} where (expires_at is null or expires_at > $1) and head < $3`;

/** The time, the first path, and text after the last path. No path holds a character above U+D7FF. */
export function boundsOf({ prefix, now }: Range, from = prefix): [number, string, string] {
  return [now, from, prefix === "" ? "\ue000" : afterDescendants(prefix)];
}

/** The index does not order paths whose truncated heads are equal, so they are sorted separately. */
async function* scanCutHead(range: Range, head: string, columns: string, pageSize: number): AsyncGenerator<SqlRow[]> {
  const text = `select ${columns} ${within(range.table)} and head = $4 and (path, seq) > ($2, $5) and path < $3
    order by path, seq limit $6`;
  let last: Pick<SqlRow, "path" | "seq"> | undefined = { path: range.prefix, seq: 0 };
  while (last) {
    const rows: SqlRow[] = await range.sql.query(text, [...boundsOf(range, last.path), head, last.seq, pageSize]);
    yield rows;
    last = rows[pageSize - 1];
  }
}

/** `StoreBackend.scan`. Each page starts where the last one ended in the index. */
export async function* scanRows(range: Range, columns: string, pageSize: number): AsyncGenerator<SqlRow[]> {
  const select = `select head, ${columns} ${within(range.table)}`;
  // SQLite seeks by only the first half of a pair that ends in its rowid, and would reread the namespace for each page.
  const after = range.postgres ? "(head, seq) > ($2, $4)" : `head = $2 and seq > $4 union all ${select} and head > $2`;
  const text = `${select} and ${after} order by head, seq limit $5`;
  let [head, seq] = [headOf(range.prefix), 0];
  let rows: SqlRow[];
  do {
    rows = await range.sql.query<SqlRow>(text, [...boundsOf(range, head), seq, pageSize]);
    let page: SqlRow[] = [];
    for (const row of rows) {
      if (head === headOf(row.path) && row.seq < seq) continue;
      [head, seq] = [headOf(row.path), row.seq];
      if (!isTruncated(head)) {
        page.push(row);
        continue;
      }
      yield page;
      page = [];
      yield* scanCutHead(range, head, columns, pageSize);
      seq = Number.MAX_SAFE_INTEGER;
    }
    yield page;
  } while (rows.length === pageSize);
}

/** `StoreBackend.paths`. It hops through the index from one head to the next, where `distinct` would read every item. */
export async function scanPaths(range: Range, from: string, limit: number): Promise<string[]> {
  const { sql, table } = range;
  const first = (bound: string): string => `(select head ${within(table)} and head ${bound} order by head limit 1)`;
  // Read one extra head, because all the paths of the first may sort before `from`.
  const heads = `with recursive found (head, place) as (
      select ${first(">= $2")}, 1
      union all
      select ${first("> found.head")}, place + 1 from found where found.head is not null and place <= $4
    ) select head as path from found where head is not null order by place`;
  const whole = `select distinct path ${within(table)} and head = $4 and path >= $2 and path < $3 order by path limit $5`;
  const found: { path: string }[] = [];
  for (const head of await sql.query<{ path: string }>(heads, [...boundsOf(range, headOf(from)), limit])) {
    if (found.length === limit) break;
    if (!isTruncated(head.path)) found.push(head);
    else
      found.push(
        ...(await sql.query<{ path: string }>(whole, [...boundsOf(range, from), head.path, limit - found.length])),
      );
  }
  return found.map(({ path }) => path);
}
