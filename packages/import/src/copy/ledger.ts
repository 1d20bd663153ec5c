import type { Database, Sql } from "@pawl/storage";

/** What an earlier import noted of a thread or an item. */
export interface LedgerEntry {
  readonly id: string;
  /** What a saver or store compares with LangGraph.js's tables when it opens the database. */
  readonly head: string;
  /** The source's version when it was copied. Empty if it was never copied. */
  readonly version: string;
  /** The copy's stamp. A different stamp in the target means that it has been written to since. */
  readonly stamp: string | null;
}

/** The rows of `pawl_imports` for threads, for their inboxes, or for store items. */
export class Ledger {
  readonly #db: Database;
  readonly #kind: string;
  readonly #upsert: string;

  constructor(db: Database, kind: "thread" | "item" | "inbox") {
    this.#db = db;
    this.#kind = kind;
    this.#upsert = `insert into ${db.table("imports")} (kind, id, head, version, stamp) values ($1, $2, $3, $4, $5)
      on conflict (kind, id) do update set head = excluded.head`;
  }

  async read(ids: readonly string[]): Promise<Map<string, LedgerEntry>> {
    const db = this.#db;
    const rows = await db.query<LedgerEntry>(
      `select id, head, version, stamp from ${db.table("imports")} where kind = $1 and id ${db.dialect.among("$2", "text")}`,
      [this.#kind, JSON.stringify(ids)],
    );
    return new Map(rows.map((row) => [row.id, row]));
  }

  /** Notes a copy, in the transaction that makes it. */
  async note(sql: Sql, { id, head, version, stamp }: LedgerEntry): Promise<void> {
    const text = `${this.#upsert}, version = excluded.version, stamp = excluded.stamp`;
    await sql.query(text, [this.#kind, id, head, version, stamp]);
  }

  /** Notes that something was left behind on purpose. A later import still tries it again. */
  async skip(id: string, head: string): Promise<void> {
    await this.#db.write(this.#upsert, [this.#kind, id, head, "", null]);
  }
}
