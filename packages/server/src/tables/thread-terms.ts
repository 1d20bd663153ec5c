import { hash } from "node:crypto";
import { isPlainObject } from "@pawl/base";
import type { Database, Sql } from "@pawl/storage";
import type { JsonObject } from "../protocol/json.ts";
import { tablesOf } from "./format.ts";

/** A term is rare if fewer threads than this have it. Reading and sorting all of them is then cheap. */
const RARE_BELOW = 500;

const sortKeys = (_: string, value: unknown): unknown =>
  isPlainObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** 132 bits of a digest, so that equal terms can be taken for equal values. Terms are stored, so this must not change. */
const digest = (value: unknown): string => hash("sha256", JSON.stringify(value, sortKeys), "base64url").slice(0, 22);

function termsUnder(parent: string, object: JsonObject): string[] {
  return Object.entries(object).flatMap(([key, value]) => {
    if (!isPlainObject(value)) return digest([parent, key, value]);
    const term = digest([parent, key, {}]);
    return [term, ...termsUnder(term, value)];
  });
}

/**
 * One term for the owner, and one for each key of the metadata, at any depth. Metadata `contains` a filter exactly if
 * it has all of the filter's terms.
 */
export const termsOf = (ownerColumn: string | null, metadata: JsonObject): string[] => [
  ...(ownerColumn === null ? [] : [digest([ownerColumn])]),
  ...termsUnder("", metadata),
];

/** The columns of a thread that its terms are made from. */
export interface TermSource {
  id: string;
  owner: string | null;
  created_at: number;
  metadata: string;
}

const termsOfRow = ({ owner, metadata }: TermSource): string[] => termsOf(owner, JSON.parse(metadata));

/** The index from metadata to threads, in the order of their creation. A thread's terms change under its lock. */
export class ThreadTerms {
  readonly #db: Database;
  readonly #tables: ReturnType<typeof tablesOf>;

  constructor(db: Database) {
    this.#db = db;
    this.#tables = tablesOf(db);
  }

  async #insert(tx: Sql, threads: [thread: TermSource, terms: string[]][]): Promise<void> {
    const rows = threads.flatMap(([{ id, created_at }, terms]) => terms.map((term) => [term, created_at, id]));
    if (rows.length === 0) return;
    const each = this.#db.dialect.name === "sqlite" ? "json_each($1)" : "json_array_elements($1::json)";
    const text = `insert into ${this.#tables.terms}
      select value ->> 0, cast(value ->> 1 as bigint), value ->> 2 from ${each} where true on conflict do nothing`;
    await tx.query(text, [JSON.stringify(rows)]);
  }

  add(tx: Sql, threads: TermSource[]): Promise<void> {
    return this.#insert(
      tx,
      threads.map((thread) => [thread, termsOfRow(thread)]),
    );
  }

  async remove(tx: Sql, thread: TermSource, terms = termsOfRow(thread)): Promise<void> {
    if (terms.length === 0) return;
    const text = `delete from ${this.#tables.terms}
      where term ${this.#db.dialect.among("$1", "text")} and created_at = $2 and thread_id = $3`;
    await tx.query(text, [JSON.stringify(terms), thread.created_at, thread.id]);
  }

  /** Follows a change of a thread's metadata. */
  async replace(tx: Sql, thread: TermSource, metadata: string): Promise<void> {
    const [before, after] = [new Set(termsOfRow(thread)), new Set(termsOfRow({ ...thread, metadata }))];
    const gone = [...before].filter((term) => !after.has(term));
    await this.remove(tx, thread, gone);
    await this.#insert(tx, [[thread, [...after].filter((term) => !before.has(term))]]);
  }

  /**
   * The most selective of some terms: one that few threads have, or else the one whose latest threads go furthest back.
   */
  async rarest(terms: string[]): Promise<{ term: string; rare: boolean }> {
    const text = `select created_at from ${this.#tables.terms} where term = $1
      order by created_at desc limit 1 offset ${RARE_BELOW}`;
    let best = { term: "", since: Number.POSITIVE_INFINITY };
    for (const term of terms) {
      const [row] = await this.#db.query<{ created_at: number }>(text, [term]);
      if (row === undefined) return { term, rare: true };
      if (row.created_at < best.since) best = { term, since: row.created_at };
    }
    return { term: best.term, rare: false };
  }

  /** Indexes the threads of an older format. It may be cut off, and several processes may do it at once. */
  async catchUp(): Promise<void> {
    const { threads, terms } = this.#tables;
    const waiting = `select id from ${threads} where indexed = 0 order by id`;
    const take = `update ${threads} set indexed = 1 where id in (${waiting} limit 1000 ${
      this.#db.dialect.name === "postgres" ? "for update" : ""
    }) returning id, owner, created_at, transient, metadata`;
    let indexed = false;
    while ((await this.#db.query(`${waiting} limit 1`)).length > 0) {
      indexed = true;
      await this.#db.transaction("volatile", async (tx) => {
        const taken = await tx.query<TermSource & { transient: number }>(take);
        const listed = taken.filter(({ transient }) => transient === 0);
        await this.add(tx, listed);
      });
    }
    // Until it has statistics, PostgreSQL takes every term for rare.
    if (indexed && this.#db.dialect.name === "postgres") await this.#db.write(`analyze ${threads}, ${terms}`);
  }
}
