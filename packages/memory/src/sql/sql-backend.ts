import { PawlError } from "@pawl/base";
import type { Codec, Component, Database, Sql } from "@pawl/storage";
import type { Address, Change, Embedding, ItemRow, ItemWrite, Shortlist, StoreBackend } from "../backend/backend.ts";
import type { IndexReader } from "../backend/term-index.ts";
import { termsOfChanges } from "../backend/terms.ts";
import { headsOf, openReader } from "./sql-index-reader.ts";
import { createIndexTables } from "./sql-index-tables.ts";
import { type ChangedRow, indexSome, updateIndex } from "./sql-index-writer.ts";
import { listModels, sampleRows, updateVectors } from "./sql-models.ts";
import {
  FIRST_VERSION,
  idOf,
  READ_COLUMNS,
  type SqlRow,
  toItemRow,
  VECTOR_COLUMNS,
  type VectorColumn,
} from "./sql-rows.ts";
import { type Range, scanPaths, scanRows } from "./sql-scan.ts";
import { vectorSearchOf } from "./sql-vector-search.ts";
import { writeAll, writeIf } from "./sql-writes.ts";
import { createVectorLog } from "./sqlite-vectors.ts";

/** The store's tables. docs/memory.md describes them. */
export const STORE_FORMAT: Component = {
  name: "store",
  readsOlder: true,
  migrations(database) {
    const { name, serialKey, sortedText } = database.dialect;
    const table = database.table("store_items");
    return [
      [
        `create table ${table} (
          seq ${serialKey}, id ${sortedText} not null unique, head ${sortedText} not null, path ${sortedText} not null,
          created_at double precision not null, updated_at double precision not null,
          lifetime double precision, expires_at double precision,
          item_key text not null, fields text, model text, value text not null, vectors ${VECTOR_COLUMNS[name].type}
        )`,
        `create index pawl_store_order on ${table} (head, seq)`,
        `create index pawl_store_expiry on ${table} (expires_at) where expires_at is not null`,
      ],
      [
        `alter table ${table} add column version text not null default '${FIRST_VERSION}'`,
        `create index pawl_store_models on ${table} (model, seq) where model is not null`,
        ...createIndexTables(database),
        ...createVectorLog(database),
      ],
    ];
  },
};

/** Rows that a sweep frees in one transaction, so that writers are not held up for long. */
const SWEEP_SIZE = 1000;

/** Serializes the transactions that lock several rows, so that they cannot deadlock. SQLite already serializes all writes. */
export async function lockStoreWrites(database: Database, sql: Sql): Promise<void> {
  if (database.dialect.name === "sqlite") return;
  await sql.query("select pg_advisory_xact_lock(hashtext($1))", [database.table("store_items")]);
}

/** Keeps a store's rows in SQLite or PostgreSQL. */
export class SqlBackend implements StoreBackend {
  readonly #database: Database;
  readonly #codec: Codec;
  /** The open transaction, in the view that `atomically` gives. */
  readonly #transaction: Sql | undefined;
  readonly #guard: ((transaction: Sql) => Promise<void>) | undefined;
  readonly #table: string;
  readonly #vectors: VectorColumn;
  readonly #postgres: boolean;
  readonly #amongIds: string;

  /** Each transaction that writes starts with `guard`. */
  constructor(database: Database, codec: Codec, transaction?: Sql, guard?: (transaction: Sql) => Promise<void>) {
    this.#guard = guard;
    this.#codec = codec;
    this.#database = database;
    this.#transaction = transaction;
    this.#table = database.table("store_items");
    this.#vectors = VECTOR_COLUMNS[database.dialect.name];
    this.#postgres = database.dialect.name === "postgres";
    this.#amongIds = `id ${database.dialect.among("$2", "text")}`;
  }

  async read(address: Address, now: number): Promise<ItemRow | undefined> {
    const sql = await this.#reader();
    const text = `select ${this.#columns(false)} from ${this.#table} where id = $2 and (expires_at is null or expires_at > $1)`;
    return this.#toItems(await sql.query<SqlRow>(text, [now, idOf(address)]))[0];
  }

  async write(changes: readonly Change[], now: number): Promise<void> {
    const terms = termsOfChanges(changes, this.#codec);
    await this.#change(changes.length > 1, async (sql) => {
      const target = { database: this.#database, sql, now };
      const rows = changes.some(({ ifVersion }) => ifVersion !== undefined)
        ? await writeIf(target, changes)
        : await writeAll(target, changes);
      const changed = rows.map(({ seq, path, item }) => ({ seq, path, terms: item && terms.get(item) }));
      await updateIndex(this.#database, sql, changed);
    });
  }

  async *scan(prefix: string, pageSize: number, now: number, withVectors: boolean): AsyncIterable<ItemRow[]> {
    const pages = scanRows(await this.#range(prefix, now), this.#columns(withVectors), pageSize);
    for await (const rows of pages) yield this.#toItems(rows);
  }

  async readIndex<T>(prefix: string, now: number, work: (reader: IndexReader) => Promise<T>): Promise<T | undefined> {
    const range = await this.#range(prefix, now);
    const database = this.#database;
    if (database.isOutdated(STORE_FORMAT)) return undefined;
    const format = { columns: this.#columns.bind(this), toItems: this.#toItems.bind(this) };
    const read = async (sql: Sql): Promise<{ result: T } | undefined> => {
      const reader = await openReader(database, { ...range, sql }, format);
      return reader && { result: await work(reader) };
    };
    // A transaction that writes has no snapshot on PostgreSQL, but it sees its own writes.
    if (this.#transaction) return (await read(this.#transaction))?.result;
    const first = await database.transaction("read", read);
    if (first || !(await this.#indexPending(range))) return first?.result;
    return (await database.transaction("read", read))?.result;
  }

  async paths(prefix: string, from: string, limit: number, now: number): Promise<string[]> {
    return scanPaths(await this.#range(prefix, now), from, limit);
  }

  async shortlist(prefix: string, query: Embedding, count: number, now: number): Promise<Shortlist | undefined> {
    const range = await this.#range(prefix, now);
    const isCurrent = !this.#database.isOutdated(STORE_FORMAT);
    const found = await vectorSearchOf(this.#database).shortlist(range, this.#columns(true), query, count, isCurrent);
    return found && { rows: this.#toItems(found.rows), ceiling: found.ceiling };
  }

  async models(): Promise<string[]> {
    return listModels(await this.#reader(), this.#table);
  }

  async sample(model: string, count: number, now: number): Promise<ItemRow[]> {
    return this.#toItems(await sampleRows(await this.#range("", now), this.#columns(true), model, count));
  }

  replaceVectors(items: readonly ItemWrite[]): Promise<number> {
    return this.#change(true, (sql) => updateVectors(sql, this.#table, this.#vectors, items));
  }

  async refresh(addresses: readonly Address[], now: number): Promise<void> {
    const rows = this.#unlocked(`${this.#amongIds} and expires_at + 0 > $1`);
    const text = `update ${this.#table} set expires_at = $1 + lifetime where ${rows}`;
    await this.#change(false, (sql) => sql.query(text, [now, JSON.stringify(addresses.map(idOf))]));
  }

  async sweep(now: number): Promise<number> {
    const rows = this.#unlocked(`expires_at <= $1 order by expires_at limit ${SWEEP_SIZE}`);
    const text = `delete from ${this.#table} where ${rows} returning seq, path`;
    for (let freed = 0; ; ) {
      const length = await this.#change(false, async (sql) => {
        const removed = await sql.query<ChangedRow>(text, [now]);
        await updateIndex(this.#database, sql, removed);
        return removed.length;
      });
      freed += length;
      if (length < SWEEP_SIZE) return freed;
    }
  }

  atomically<T>(work: (backend: StoreBackend) => Promise<T>): Promise<T> {
    return this.#change(true, (sql) => work(new SqlBackend(this.#database, this.#codec, sql)));
  }

  open(): Promise<void> {
    return this.#database.ensure(STORE_FORMAT);
  }

  close(): Promise<void> {
    vectorSearchOf(this.#database).close();
    return this.#database.close();
  }

  async #reader(): Promise<Sql> {
    await this.open();
    return this.#transaction ?? this.#database;
  }

  async #range(prefix: string, now: number): Promise<Range> {
    return { sql: await this.#reader(), postgres: this.#postgres, table: this.#table, prefix, now };
  }

  async #change<T>(severalRows: boolean, work: (sql: Sql) => Promise<T>): Promise<T> {
    if (this.#transaction) return work(this.#transaction);
    await this.open();
    return this.#database.transaction("write", async (sql) => {
      if (severalRows) await lockStoreWrites(this.#database, sql);
      await this.#guard?.(sql);
      return work(sql);
    });
  }

  /** Indexes the items of a range that an upgrade or an import left, and says whether it could. */
  async #indexPending(range: Range): Promise<boolean> {
    const database = this.#database;
    if (database.isReadOnly()) return false;
    const step = async (sql: Sql): Promise<boolean> => {
      await lockStoreWrites(database, sql);
      return indexSome(database, sql, this.#codec, headsOf(range));
    };
    try {
      while (await database.transaction("volatile", step));
      return true;
    } catch (error) {
      // The role may only read, the disk is full or a class is missing. A scan needs no write, and reports the last.
      if (error instanceof PawlError) return false;
      throw error;
    }
  }

  /** Matches the rows that meet a condition, without waiting for those that another transaction is changing. */
  #unlocked(condition: string): string {
    const rows = `select seq from ${this.#table} where ${condition}`;
    return this.#postgres ? `seq = any(array(${rows} for update skip locked))` : `seq in (${rows})`;
  }

  /** Call it once the tables are open. */
  #columns(withVectors: boolean): string {
    const columns = this.#database.isOutdated(STORE_FORMAT) ? READ_COLUMNS : `${READ_COLUMNS}, version`;
    return withVectors ? `${columns}, ${this.#vectors.select}` : columns;
  }

  #toItems(rows: SqlRow[]): ItemRow[] {
    return rows.map((row) => toItemRow(row, this.#vectors));
  }
}
