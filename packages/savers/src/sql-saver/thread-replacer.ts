import type { ThreadEntry } from "@pawl/graph";
import { Codec, type Database, type Sql } from "@pawl/storage";
import { Packer } from "../saver/packer.ts";
import { RecentStates } from "../saver/recent-states.ts";
import { changeIfHeld, insertRows } from "./commit.ts";
import { type Claim, Leases } from "./leases.ts";
import { RowWriter, type StoredVersion } from "./row-writer.ts";
import { CONTENT_TABLES, type ContentTable, noRows, type Rows, THREAD_FORMAT } from "./tables.ts";

/** How many characters of rows are held in memory. */
const MAX_HELD = 2 ** 22;

/** How many states are kept for later checkpoints to be saved as changes to them. */
const MAX_STATES = 32;

/** A row of any table that holds a thread's contents. */
export type ContentRow = Rows[ContentTable][number];

/** What a thread's row says of its new contents. */
export interface ReplacedThread {
  readonly stamp: string;
  readonly createdAt: number;
  readonly updatedAt: number;
  /** The number of the next row, if that is more than follows from the rows. */
  readonly seq?: number;
  /** The drawing of its graph, as `pawl_graphs` has it. */
  readonly graph?: { readonly hash: string; readonly body: string } | undefined;
}

/**
 * New contents for a thread that has been taken. Readers see none of them before `finish`, and then all. Rows that do not
 * fit in memory wait in their tables under the negative of the thread's key.
 */
export class ThreadReplacement {
  readonly #db: Database;
  readonly #claim: Claim;
  readonly #codec = new Codec();
  readonly #packer = new Packer(this.#codec, false);
  readonly #recent = new RecentStates<StoredVersion>();
  readonly #blobs = new Set<string>();
  #rows = noRows();
  #held = 0;
  #seq = 0;
  #spilled = false;

  constructor(db: Database, claim: Claim) {
    this.#db = db;
    this.#claim = claim;
  }

  /** What the thread's contents are stamped with now; undefined if it has none. */
  get stamp(): string | undefined {
    return this.#claim.row.seq === 0 ? undefined : (this.#claim.row.stamp ?? "");
  }

  /** Adds checkpoints and records, as a run would save them. */
  async addEntries(entries: readonly ThreadEntry[]): Promise<void> {
    const writer = new RowWriter(this.#codec, this.#seq, this.#blobs);
    this.#recent.pack(this.#packer, entries, writer.keep, writer.write);
    this.#recent.trim(MAX_STATES);
    for (const { hash } of writer.rows.blobs) this.#blobs.add(hash);
    for (const table of CONTENT_TABLES) await this.addRows(table, writer.rows[table]);
  }

  /** Adds rows as another database has them. */
  async addRows(table: ContentTable, rows: readonly ContentRow[]): Promise<void> {
    for (const row of rows) {
      (this.#rows[table] as unknown[]).push(row);
      this.#seq = Math.max(this.#seq, row.seq + 1);
      this.#held += row.body.length + 100;
    }
    if (this.#held < MAX_HELD) return;
    const { key, ...unchanged } = this.#claim.row;
    await changeIfHeld(this.#db, this.#claim, unchanged, false, async (sql) => {
      if (!this.#spilled) await this.#remove(sql, -key);
      await insertRows(this.#db, sql, -key, this.#rows);
    });
    this.#spilled = true;
    this.#rows = noRows();
    this.#held = 0;
  }

  /** Puts the new contents in place of the old, in one transaction with `also`. */
  async finish(thread: ReplacedThread, also: (sql: Sql) => Promise<unknown>): Promise<void> {
    const db = this.#db;
    const { key } = this.#claim.row;
    const { stamp, graph, seq = this.#seq, createdAt, updatedAt } = thread;
    const change = { seq, stamp, graph: graph?.hash ?? null, run_id: null, run_start: null };
    await changeIfHeld(db, this.#claim, change, false, async (sql) => {
      // An import that was killed may have left rows waiting.
      await this.#remove(sql, key, this.#spilled ? key : -key);
      for (const table of this.#spilled ? CONTENT_TABLES : []) {
        await sql.query(`update ${db.table(table)} set thread = $1 where thread = $2`, [key, -key]);
      }
      await insertRows(db, sql, key, this.#rows);
      const times = `update ${db.table("threads")} set created_at = $2, updated_at = $3 where key = $1`;
      await sql.query(times, [key, createdAt, updatedAt]);
      const drawing = `insert into ${db.table("graphs")} values ($1, $2) on conflict do nothing`;
      if (graph !== undefined) await sql.query(drawing, [graph.hash, graph.body]);
      await also(sql);
    });
    this.#spilled = false;
    this.#claim.empty = false;
  }

  /** Removes the rows that are waiting, if `finish` has not put them in place. */
  async discard(): Promise<void> {
    const { key, ...unchanged } = this.#claim.row;
    if (this.#spilled) await changeIfHeld(this.#db, this.#claim, unchanged, false, (sql) => this.#remove(sql, -key));
  }

  async #remove(sql: Sql, key: number, other = key): Promise<void> {
    for (const table of CONTENT_TABLES) {
      await sql.query(`delete from ${this.#db.table(table)} where thread in ($1, $2)`, [key, other]);
    }
  }
}

/** Writes whole threads, under the leases that runs take. */
export class ThreadReplacer {
  readonly #db: Database;
  readonly #leases: Leases;

  constructor(db: Database) {
    this.#db = db;
    this.#leases = new Leases(db);
  }

  /** Waits for the thread, and keeps it while `work` runs. */
  async take<T>(threadId: string, work: (thread: ThreadReplacement) => Promise<T>): Promise<T> {
    const claim = await this.#leases.take(threadId, { onBusy: "wait" }, () => this.#db.ensure(THREAD_FORMAT));
    const thread = new ThreadReplacement(this.#db, claim);
    try {
      return await work(thread);
    } finally {
      // The error of `work` is the one to report.
      await thread.discard().catch(() => undefined);
      await this.#leases.release(claim);
    }
  }

  close(): Promise<void> {
    return this.#leases.close();
  }
}
