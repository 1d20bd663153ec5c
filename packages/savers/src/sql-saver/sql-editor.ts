import { type Codec, type Database, fromColumn, type Sql, toColumn } from "@pawl/storage";
import { type Retention, retained } from "../saver/retention.ts";
import type { ThreadEditor } from "../saver/saver.ts";
import { changeIfHeld, insertRows, type ThreadChange } from "./commit.ts";
import type { Claim } from "./leases.ts";
import { blobsIn, RowReader, versionsIn } from "./row-reader.ts";
import { RowWriter } from "./row-writer.ts";
import type { SqlInbox } from "./sql-inbox.ts";
import { CONTENT_TABLES, CONTENTS, type ContentTable, type Row, type ThreadRow } from "./tables.ts";

/** Removes and copies the rows of a thread that has been taken. Each change is one transaction. */
export class SqlEditor implements ThreadEditor {
  readonly #db: Database;
  readonly #codec: Codec;
  readonly #claim: Claim;
  readonly #key: number;
  readonly #inbox: SqlInbox | undefined;

  constructor(db: Database, codec: Codec, claim: Claim, inbox: SqlInbox | undefined) {
    this.#inbox = inbox;
    this.#db = db;
    this.#codec = codec;
    this.#claim = claim;
    this.#key = claim.row.key;
  }

  get empty(): boolean {
    return this.#claim.empty;
  }

  async delete(): Promise<void> {
    await this.#removeFrom(0, (sql) => this.#inbox?.clear(sql, this.#claim.threadId));
  }

  async rollback(runId: string): Promise<boolean> {
    const { run_id, run_start } = this.#claim.row;
    if (run_id !== toColumn(runId) || run_start === null) return false;
    await this.#removeFrom(run_start, (sql) => this.#inbox?.putBack(sql, this.#claim.threadId, run_start));
    return true;
  }

  async copyFrom(threadId: string): Promise<void> {
    const find = `select key, seq, graph from ${this.#db.table("threads")} where id = $1`;
    const [source] = (await this.#db.query<ThreadRow>(find, [toColumn(threadId)])) as [ThreadRow];
    await this.#change({ seq: source.seq, graph: source.graph }, true, async (sql) => {
      for (const name of CONTENT_TABLES) {
        const table = this.#db.table(name);
        const copies = `select cast($1 as bigint), ${CONTENTS[name]} from ${table} where thread = $2`;
        await sql.query(`insert into ${table} (thread, ${CONTENTS[name]}) ${copies}`, [this.#key, source.key]);
      }
    });
  }

  /** Reads outside the transaction, so as to lock briefly: if the thread changes meanwhile, the lease was lost. */
  async prune(retention: Retention): Promise<number> {
    const reader = new RowReader(this.#db, this.#codec);
    const checkpoints = await this.#all("checkpoints");
    await reader.fetchValues(this.#db, this.#key, new Set(), checkpoints);
    const outlines = checkpoints.map((row) => reader.checkpoint(row));
    const kept = retained(outlines, retention);
    const removed = checkpoints.map(({ id }) => id).filter((id) => !kept.has(fromColumn(id)));
    if (removed.length === 0) return 0;

    const rows = [
      ...checkpoints.filter(({ id }) => kept.has(fromColumn(id))),
      ...(await this.#all("log")).filter(({ checkpoint }) => kept.has(fromColumn(checkpoint))),
    ];
    const used = versionsIn(rows);
    const versions = await this.#all("versions");
    const intact = ({ seq, base }: Row<"versions">): boolean => used.has(seq) && (base === null || used.has(base));
    const outdated = versions.filter((row) => !intact(row)).map(({ seq }) => seq);

    // A version that stays while its base goes is written again as a whole value.
    const orphans = new Set(outdated.filter((seq) => used.has(seq)));
    await reader.fetchValues(this.#db, this.#key, orphans, []);
    const writer = new RowWriter(this.#codec, this.#claim.row.seq, new Set());
    for (const { seq, value } of reader.values(orphans).values()) {
      writer.rows.versions.push({ seq, base: null, body: writer.encode(value) });
    }

    const blobs = blobsIn([...rows, ...versions.filter(intact), ...writer.rows.versions]);
    const stored = new Set((await this.#all("blobs", "hash")).map(({ hash }) => hash));
    const unused = [...stored].filter((hash) => !blobs.has(hash));
    writer.rows.blobs = writer.rows.blobs.filter(({ hash }) => !stored.has(hash));
    await this.#change({ seq: writer.seq }, false, async (sql) => {
      await this.#remove(sql, "checkpoints", "id", removed);
      await this.#remove(sql, "log", "checkpoint", removed);
      await this.#remove(sql, "versions", "seq", outdated);
      await this.#remove(sql, "blobs", "hash", unused);
      await insertRows(this.#db, sql, this.#key, writer.rows);
      await this.#inbox?.prune(sql, this.#claim.threadId);
    });
    return removed.length;
  }

  #all<Table extends ContentTable>(table: Table, columns = "*"): Promise<Row<Table>[]> {
    return this.#db.query(`select ${columns} from ${this.#db.table(table)} where thread = $1 order by seq`, [
      this.#key,
    ]);
  }

  async #remove(sql: Sql, table: ContentTable, column: string, values: readonly unknown[]): Promise<void> {
    const among = this.#db.dialect.among("$2", column === "seq" ? "bigint" : "text");
    const text = `delete from ${this.#db.table(table)} where thread = $1 and ${column} ${among}`;
    await sql.query(text, [this.#key, JSON.stringify(values)]);
  }

  /** A row refers only to rows that were saved before it or with it, so the rest stay readable. */
  #removeFrom(seq: number, also: (sql: Sql) => Promise<void> | undefined): Promise<void> {
    return this.#change(seq === 0 ? { seq, graph: null } : { seq }, false, async (sql) => {
      for (const table of CONTENT_TABLES) {
        await sql.query(`delete from ${this.#db.table(table)} where thread = $1 and seq >= $2`, [this.#key, seq]);
      }
      await also(sql);
    });
  }

  async #change(change: Partial<ThreadChange>, saved: boolean, work: (sql: Sql) => Promise<void>): Promise<void> {
    const { row, holder } = this.#claim;
    const next = { ...row, stamp: holder, run_id: null, run_start: null, ...change };
    await changeIfHeld(this.#db, this.#claim, next, saved, work);
    this.#claim.empty = next.seq === 0;
  }
}
