import { randomInt } from "node:crypto";
import type { Codec, Database, Sql } from "@pawl/storage";
import type { Totals } from "../backend/term-index.ts";
import { type ItemTerms, termsOf } from "../backend/terms.ts";
import { indexTables, placeOf, scopesOf } from "./sql-index-tables.ts";
import type { SqlRow } from "./sql-rows.ts";

/** A row that a transaction has written, with its terms, or has deleted, with none. */
export type ChangedRow = { seq: number; path: string; terms?: ItemTerms };

type TotalsRow = Totals & { scope: string; slot: number };

/** Rows in one insert. */
const INSERT_SIZE = 10_000;

/** Listed rows that are indexed in one transaction, so that writers are not held up for long. */
const CATCH_UP_SIZE = 250;

/** Brings the index in step with some distinct rows. The transaction must have changed or locked them. */
export async function updateIndex(database: Database, sql: Sql, rows: readonly ChangedRow[]): Promise<void> {
  if (rows.length === 0) return;
  const tables = indexTables(database);
  const { among } = database.dialect;
  const removed = await sql.query<{ seq: number; length: number; terms: string }>(
    `delete from ${tables.terms} where seq ${among("$1", "bigint")} returning seq, length, terms`,
    [JSON.stringify(rows.map(({ seq }) => seq))],
  );
  const before = new Map(removed.map((row) => [row.seq, row]));
  const scopesByPath = new Map<string, string[]>();
  const changes = new Map<string, Totals>();
  const postings = new Map<string, unknown[][]>();
  const lists: unknown[][] = [];
  for (const { seq, path, terms } of rows) {
    const scopes = scopesByPath.get(path) ?? scopesOf(path);
    scopesByPath.set(path, scopes);
    const place = placeOf(scopes);
    const old = before.get(seq);
    if (old) {
      const text = `delete from ${tables.postings} where term ${among("$1", "text")} and place = $2 and seq = $3`;
      await sql.query(text, [JSON.stringify(old.terms.split(" ")), place, seq]);
    }
    if (terms?.counts.size) {
      lists.push([seq, terms.length, [...terms.counts.keys()].join(" ")]);
      for (const [term, count] of terms.counts) {
        const ofTerm = postings.get(term) ?? [];
        ofTerm.push([term, place, seq, count, terms.length]);
        postings.set(term, ofTerm);
      }
    }
    const [from, to] = [old?.length ?? 0, terms?.length ?? 0];
    for (const scope of from === to ? [] : scopes) {
      const { items = 0, words = 0 } = changes.get(scope) ?? {};
      changes.set(scope, { items: items + Math.sign(to) - Math.sign(from), words: words + to - from });
    }
  }
  await insert(database, sql, tables.terms, lists);
  // In the order of the table's key, a large batch reads and writes each page of it once.
  const sorted = [...postings.keys()].sort().flatMap((term) => postings.get(term) ?? []);
  await insert(database, sql, tables.postings, sorted);
  if (changes.size > 0) await addToTotals(database, sql, changes);
}

/** Inserts rows of texts and whole numbers. They go as JSON, so that one statement serves for any number. */
async function insert(database: Database, sql: Sql, table: string, rows: unknown[][], onConflict = ""): Promise<void> {
  // PostgreSQL would parse `json` again for each column.
  const source = database.dialect.name === "sqlite" ? "json_each($1)" : "jsonb_array_elements(cast($1 as jsonb))";
  const columns = rows[0]?.map(
    (value, at) => `cast(value ->> ${at} as ${typeof value === "number" ? "bigint" : "text"})`,
  );
  // Without a `where`, SQLite would take the `on` for that of a join.
  const text = `insert into ${table} select ${columns} from ${source} where true ${onConflict}`;
  for (let at = 0; at < rows.length; at += INSERT_SIZE) {
    await sql.query(text, [JSON.stringify(rows.slice(at, at + INSERT_SIZE))]);
  }
}

/**
 * Every write changes the totals of the empty prefix, so on PostgreSQL one row for them would make all writers queue.
 * A scope's totals are the sum of its rows instead. A writer merges those that no other holds, or else adds one.
 */
async function addToTotals(database: Database, sql: Sql, changes: Map<string, Totals>): Promise<void> {
  const { totals } = indexTables(database);
  const { name, among } = database.dialect;
  const free = await sql.query<TotalsRow>(
    `select scope, slot, items, words from ${totals} where scope ${among("$1", "text")}
    ${name === "postgres" ? "for update skip locked" : ""}`,
    [JSON.stringify([...changes.keys()])],
  );
  const slots = new Map<string, number>();
  for (const { scope, slot, items, words } of free) {
    const sum = changes.get(scope) as Totals;
    changes.set(scope, { items: sum.items + items, words: sum.words + words });
    slots.set(scope, slot);
  }
  for (const [scope, { items, words }] of changes) if (items === 0 && words === 0) changes.delete(scope);
  for (const { scope, slot } of free) {
    if (changes.has(scope) && slots.get(scope) === slot) continue;
    await sql.query(`delete from ${totals} where scope = $1 and slot = $2`, [scope, slot]);
  }
  const rows = Array.from(changes, ([scope, sum]) => [
    scope,
    slots.get(scope) ?? randomInt(2 ** 47),
    sum.items,
    sum.words,
  ]);
  const replace = "on conflict (scope, slot) do update set items = excluded.items, words = excluded.words";
  await insert(database, sql, totals, rows, replace);
}

/** Has the next search index a row that was written without its terms. */
export async function markUnindexed(database: Database, sql: Sql, seq: number): Promise<void> {
  const { items, unindexed } = indexTables(database);
  await sql.query(`insert into ${unindexed} select seq, head from ${items} where seq = $1 on conflict do nothing`, [
    seq,
  ]);
}

/** Indexes some of the listed rows whose head is in the range `heads`, and says whether more may be left. */
export async function indexSome(database: Database, sql: Sql, codec: Codec, heads: string[]): Promise<boolean> {
  const { items, unindexed } = indexTables(database);
  const { name, among } = database.dialect;
  const listed = await sql.query<{ seq: number }>(
    `select seq from ${unindexed} where head >= $1 and head < $2 order by head limit ${CATCH_UP_SIZE}`,
    heads,
  );
  const chosen = `where seq ${among("$1", "bigint")}`;
  const seqs = [JSON.stringify(listed.map(({ seq }) => seq))];
  const rows = await sql.query<SqlRow>(
    `select seq, path, value, fields from ${items} ${chosen} ${name === "postgres" ? "for update" : ""}`,
    seqs,
  );
  const changed = rows.map(({ seq, path, value, fields }) => ({
    seq,
    path,
    terms: termsOf({ text: value, fields: fields && JSON.parse(fields) }, codec),
  }));
  await updateIndex(database, sql, changed);
  await sql.query(`delete from ${unindexed} ${chosen}`, seqs);
  return listed.length === CATCH_UP_SIZE;
}
