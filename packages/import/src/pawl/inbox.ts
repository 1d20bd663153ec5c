import { INBOX_FORMAT } from "@pawl/savers";
import { type Database, type Parameter, type Sql, toColumn } from "@pawl/storage";
import { Ledger } from "../copy/ledger.ts";

const COLUMNS = ["thread_id", "key", "name", "id", "sent_at", "taken", "size", "body"] as const;

type Row = Record<(typeof COLUMNS)[number], Parameter>;

/** Copies what has been sent to threads: the items that wait, and the ids of those that were delivered. */
export class InboxCopier {
  readonly #source: Database;
  readonly #target: Database;
  readonly #ledger: Ledger;
  readonly table: string;

  constructor(source: Database, target: Database) {
    this.#source = source;
    this.#target = target;
    this.#ledger = new Ledger(target, "inbox");
    this.table = source.table("inbox");
  }

  /** Changes whenever a thread is sent something. Empty if it has nothing waiting. */
  async versionOf(threadId: string): Promise<string> {
    const text = `select count(*) as n, max(seq) as last from ${this.table} where thread_id = $1 and taken is null`;
    const [row] = await this.#source.query<{ n: number; last: number }>(text, [toColumn(threadId)]);
    return row?.n ? ` ${row.n} ${row.last}` : "";
  }

  /** Gives what writes a thread's items in place of those that an earlier import brought. Those sent to the target stay. */
  async read(threadId: string): Promise<(sql: Sql) => Promise<void>> {
    const id = toColumn(threadId);
    const select = `select thread_id, key, name, id, sent_at, taken, case when taken is null then size else 0 end as size,
      case when taken is null then body else '' end as body from ${this.table}
      where thread_id = $1 and (taken is null or id is not null) order by seq`;
    const rows = await this.#source.query<Row>(select, [id]);
    const earlier = (await this.#ledger.read([id])).get(id)?.version;
    if (rows.length === 0 && earlier === undefined) return async () => {};
    await this.#target.ensure(INBOX_FORMAT);
    const table = this.#target.table("inbox");
    const remove = `delete from ${table} where thread_id = $1 and key ${this.#target.dialect.among("$2", "text")}`;
    const insert = `insert into ${table} as old (${COLUMNS}) values (${COLUMNS.map((_, at) => `$${at + 1}`)})
      on conflict (thread_id, name, id) do update set taken = coalesce(old.taken, excluded.taken)`;
    const keys = JSON.stringify(rows.map(({ key }) => key));
    return async (sql) => {
      for (const known of [earlier ?? "[]", keys]) await sql.query(remove, [id, known]);
      for (const row of rows)
        await sql.query(
          insert,
          COLUMNS.map((column) => row[column]),
        );
      await this.#ledger.note(sql, { id, head: "", version: keys, stamp: null });
    };
  }
}
