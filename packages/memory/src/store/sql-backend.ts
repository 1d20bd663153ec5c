import type { Component, Database, Sql } from "@pawl/storage";
import type { Address, Change, Embedding, ItemRow, ItemWrite, Shortlist, StoreBackend } from "./backend.ts";
import { StoreConflictError } from "./errors.ts";
import { shortlistRows } from "./pgvector.ts";
import { listModels, sampleRows, updateVectors } from "./sql-models.ts";
import {
  FIRST_VERSION,
  idOf,
  READ_COLUMNS,
  REPLACED_COLUMNS,
  type SqlRow,
  toItemRow,
  toValues,
  VECTOR_COLUMNS,
  type VectorColumn,
  WRITE_COLUMNS,
} from "./sql-rows.ts";
import { type Range, scanPaths, scanRows } from "./sql-scan.ts";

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
      ],
    ];
  },
};

/** Rows in one insert. There are few sizes, because each is prepared and kept. */
const INSERT_SIZES = [64, 8, 1];

const REPLACE = `do update set ${REPLACED_COLUMNS.map((column) => `${column} = excluded.${column}`)}`;

/** Rows that a sweep frees in one transaction, so that writers are not held up for long. */
const SWEEP_SIZE = 1000;

/** Transactions that may wait for several rows take turns, so that they cannot deadlock. On SQLite all do. */
export async function takeTurn(database: Database, sql: Sql): Promise<void> {
  if (database.dialect.name === "sqlite") return;
  await sql.query("select pg_advisory_xact_lock(hashtext($1))", [database.table("store_items")]);
}

/** Keeps a store's rows in SQLite or PostgreSQL. */
export class SqlBackend implements StoreBackend {
  readonly #database: Database;
  /** The open transaction, in the view that `atomically` gives. */
  readonly #transaction: Sql | undefined;
  readonly #guard: ((transaction: Sql) => Promise<void>) | undefined;
  readonly #table: string;
  readonly #vectors: VectorColumn;
  readonly #postgres: boolean;
  readonly #amongIds: string;

  /** Each transaction that writes starts with `guard`. */
  constructor(database: Database, transaction?: Sql, guard?: (transaction: Sql) => Promise<void>) {
    this.#guard = guard;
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
    if (changes.some(({ ifVersion }) => ifVersion !== undefined)) return this.#writeIf(changes, now);
    // One statement may not change a row twice. A Map gives each row the place that it would have had.
    const items = new Map<string, ItemWrite>();
    const deleted: string[] = [];
    for (const change of changes) {
      const id = idOf(change);
      if (change.text !== null) items.set(id, change);
      else {
        items.delete(id);
        deleted.push(id);
      }
    }
    await this.#change(changes.length > 1, async (sql) => {
      if (deleted.length > 0) {
        const among = this.#database.dialect.among("$1", "text");
        await sql.query(`delete from ${this.#table} where id ${among}`, [JSON.stringify(deleted)]);
      }
      const entries = [...items];
      let done = 0;
      for (const size of INSERT_SIZES) {
        for (; done + size <= entries.length; done += size)
          await this.#insert(sql, entries.slice(done, done + size), now, REPLACE);
      }
    });
  }

  async *scan(prefix: string, pageSize: number, now: number, withVectors: boolean): AsyncIterable<ItemRow[]> {
    const pages = scanRows(await this.#range(prefix, now), this.#columns(withVectors), pageSize);
    for await (const rows of pages) yield this.#toItems(rows);
  }

  async paths(prefix: string, from: string, limit: number, now: number): Promise<string[]> {
    return scanPaths(await this.#range(prefix, now), from, limit);
  }

  async shortlist(prefix: string, query: Embedding, count: number, now: number): Promise<Shortlist | undefined> {
    if (!this.#postgres) return undefined;
    const found = await shortlistRows(await this.#range(prefix, now), this.#columns(true), query, count);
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
    const text = `delete from ${this.#table} where ${rows} returning seq`;
    for (let freed = 0; ; ) {
      const { length } = await this.#change(false, (sql) => sql.query(text, [now]));
      freed += length;
      if (length < SWEEP_SIZE) return freed;
    }
  }

  atomically<T>(work: (backend: StoreBackend) => Promise<T>): Promise<T> {
    return this.#change(true, (sql) => work(new SqlBackend(this.#database, sql)));
  }

  open(): Promise<void> {
    return this.#database.ensure(STORE_FORMAT);
  }

  close(): Promise<void> {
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
      if (severalRows) await takeTurn(this.#database, sql);
      await this.#guard?.(sql);
      return work(sql);
    });
  }

  /** Matches the rows that meet a condition, without waiting for those that another transaction is changing. */
  #unlocked(condition: string): string {
    const rows = `select seq from ${this.#table} where ${condition}`;
    return this.#postgres ? `seq = any(array(${rows} for update skip locked))` : `seq in (${rows})`;
  }

  /** Each statement checks and writes at once, so no other writer can come between the two. */
  #writeIf(changes: readonly Change[], now: number): Promise<void> {
    return this.#change(changes.length > 1, async (sql) => {
      const within = new SqlBackend(this.#database, sql);
      for (const change of changes) {
        if (change.ifVersion === undefined) await within.write([change], now);
        else if (!(await within.#tryWrite(sql, change, change.ifVersion, now))) throw new StoreConflictError(change);
      }
    });
  }

  /** Whether the row had that version, and so was changed. */
  async #tryWrite(sql: Sql, change: Change, ifVersion: string | null, now: number): Promise<boolean> {
    const id = idOf(change);
    if (ifVersion === null) {
      if (change.text === null) return (await this.read(change, now)) === undefined;
      return (await this.#insert(sql, [[id, change]], now, "do nothing returning seq")).length > 0;
    }
    const matched = "where id = $1 and version = $2 and (expires_at is null or expires_at + 0 > $3) returning seq";
    const address = [id, ifVersion, now];
    if (change.text === null) return (await sql.query(`delete from ${this.#table} ${matched}`, address)).length > 0;
    const all = toValues(id, change, this.#vectors, now);
    const columns = REPLACED_COLUMNS.filter((column) => !(change.keepSettings && column === "expires_at"));
    const values = columns.map((column) => all[WRITE_COLUMNS.indexOf(column)] ?? null);
    const text = `update ${this.#table} set ${columns.map((column, at) => `${column} = $${at + 4}`)} ${matched}`;
    return (await sql.query(text, [...address, ...values])).length > 0;
  }

  async #insert(
    sql: Sql,
    entries: [id: string, item: ItemWrite][],
    now: number,
    onConflict: string,
  ): Promise<unknown[]> {
    // An item that replaces an expired one is new, with its own place and createdAt. The sum keeps the expiry index out of the plan.
    const ids = JSON.stringify(entries.map(([id]) => id));
    await sql.query(`delete from ${this.#table} where ${this.#amongIds} and expires_at + 0 <= $1`, [now, ids]);
    let place = 0;
    const rows = entries.map(() => `(${WRITE_COLUMNS.map(() => `$${++place}`)})`);
    return sql.query(
      `insert into ${this.#table} (${WRITE_COLUMNS}) values ${rows} on conflict (id) ${onConflict}`,
      entries.flatMap(([id, item]) => toValues(id, item, this.#vectors, now)),
    );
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
