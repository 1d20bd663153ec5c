import type { Database, Parameter, Sql } from "@pawl/storage";
import { contains, type JsonObject } from "../protocol/json.ts";
import { ownerColumn, tablesOf, UNFINISHED } from "./format.ts";

export const THREAD_STATUSES = ["idle", "busy", "interrupted", "error"] as const;

export const THREAD_ORDERS = ["thread_id", "status", "created_at", "updated_at", "state_updated_at"] as const;

export type ThreadStatus = (typeof THREAD_STATUSES)[number];

/** What is stored. A thread is busy exactly while it has an unfinished run, so that cannot go stale. */
export type RestingStatus = Exclude<ThreadStatus, "busy">;

export interface ThreadRecord {
  id: string;
  status: ThreadStatus;
  metadata: JsonObject;
  createdAt: number;
  updatedAt: number;
}

/** Which threads, in which order. */
export interface ThreadQuery {
  owner: string | undefined;
  ids?: string[] | undefined;
  status?: ThreadStatus | undefined;
  metadata?: JsonObject | undefined;
  sort_by?: (typeof THREAD_ORDERS)[number];
  sort_order?: "asc" | "desc";
}

export interface Page {
  limit: number;
  offset: number;
}

export const EVERYTHING: Page = { limit: Number.MAX_SAFE_INTEGER, offset: 0 };

/** Finds threads. With an owner, it finds no one else's. */
export interface ThreadDirectory {
  get(id: string, owner: string | undefined): Promise<ThreadRecord | undefined>;
  search(query: ThreadQuery, page?: Page): Promise<ThreadRecord[]>;
  count(query: ThreadQuery): Promise<number>;
}

interface NewThread extends Partial<Pick<ThreadRecord, "status">> {
  id: string;
  owner: string | undefined;
  metadata: JsonObject;
  /** Made for one run: it is not listed, and goes when that run's events expire. */
  temporary?: boolean;
}

type Row = Omit<ThreadRecord, "metadata"> & { metadata: string };

/** The field of a record that each order goes by. */
export const SORT_FIELDS = {
  thread_id: "id",
  status: "status",
  created_at: "createdAt",
  updated_at: "updatedAt",
  state_updated_at: "updatedAt",
} as const;

const parse = (row: Row): ThreadRecord => ({ ...row, metadata: JSON.parse(row.metadata) });

const filtersMetadata = ({ metadata = {} }: ThreadQuery): boolean => Object.keys(metadata).length > 0;

/** The table of threads. A transaction that changes a thread's runs locks the thread first. */
export class Threads implements ThreadDirectory {
  readonly #db: Database;
  readonly #tables: ReturnType<typeof tablesOf>;
  readonly #busy: string;
  readonly #status: string;
  readonly #select: string;

  constructor(db: Database) {
    this.#db = db;
    this.#tables = tablesOf(db);
    this.#busy = `exists (select 1 from ${this.#tables.runs} where thread_id = t.id and ${UNFINISHED})`;
    this.#status = `case when ${this.#busy} then 'busy' else t.status end`;
    this.#select = `select id, ${this.#status} as status, created_at as "createdAt", updated_at as "updatedAt", metadata`;
  }

  async get(id: string, owner: string | undefined): Promise<ThreadRecord | undefined> {
    const text = `${this.#select} from ${this.#tables.threads} t where id = $1 and ($2 = '' or owner = $2)`;
    return (await this.#db.query<Row>(text, [id, ownerColumn(owner) ?? ""])).map(parse)[0];
  }

  /** The `from` and `where` of a query. It may match threads whose metadata does not. */
  #source({ owner, ids, status, metadata = {} }: ThreadQuery): [string, Parameter[]] {
    const parameters: Parameter[] = [];
    const bind = (value: Parameter): string => `$${parameters.push(value)}`;
    const conditions = ["transient = 0"];
    if (owner !== undefined) conditions.push(`owner = ${bind(ownerColumn(owner))}`);
    if (ids !== undefined) conditions.push(`id ${this.#db.dialect.among(bind(JSON.stringify(ids)), "text")}`);
    if (status !== undefined) conditions.push(`${this.#status} = ${bind(status)}`);
    // Metadata that has a key with a plain value has that pair in its text, which any database can look for.
    const plain = Object.entries(metadata).find(([, value]) => typeof value !== "object");
    if (plain)
      conditions.push(
        `replace(metadata, ${bind(plain.map((part) => JSON.stringify(part)).join(":"))}, '') <> metadata`,
      );
    return [`from ${this.#tables.threads} t where ${conditions.join(" and ")}`, parameters];
  }

  async search(query: ThreadQuery, page = EVERYTHING): Promise<ThreadRecord[]> {
    const { sort_by = "created_at", sort_order = "desc" } = query;
    const [source, parameters] = this.#source(query);
    const { limit, offset } = filtersMetadata(query) ? EVERYTHING : page;
    const order = `order by "${SORT_FIELDS[sort_by]}" ${sort_order}, id ${sort_order}`;
    const text = `${this.#select} ${source} ${order} limit $${parameters.push(limit)} offset $${parameters.push(offset)}`;
    const found = (await this.#db.query<Row>(text, parameters)).map(parse);
    if (!filtersMetadata(query)) return found;
    return found
      .filter(({ metadata }) => contains(metadata, query.metadata))
      .slice(page.offset, page.offset + page.limit);
  }

  async count(query: ThreadQuery): Promise<number> {
    if (filtersMetadata(query)) return (await this.search(query)).length;
    const [source, parameters] = this.#source(query);
    return (await this.#db.query<{ n: number }>(`select count(*) as n ${source}`, parameters))[0]?.n ?? 0;
  }

  /** False if the id is taken. */
  async insert(tx: Sql, { id, owner, metadata, status = "idle", temporary }: NewThread): Promise<boolean> {
    const text = `insert into ${this.#tables.threads} (id, owner, status, transient, created_at, updated_at, metadata)
      values ($1, $2, $3, $4, $5, $5, $6) on conflict do nothing returning id`;
    const row = [id, ownerColumn(owner), status, temporary ? 1 : 0, Date.now(), JSON.stringify(metadata)];
    return (await tx.query(text, row)).length > 0;
  }

  /** Keeps other transactions from changing the thread or its runs, and marks it as changed. */
  async lock(tx: Sql, id: string): Promise<{ metadata: string } | undefined> {
    const text = `update ${this.#tables.threads} set updated_at = $2 where id = $1 returning metadata`;
    return (await tx.query<{ metadata: string }>(text, [id, Date.now()]))[0];
  }

  async #addMetadata(tx: Sql, id: string, stored: string, more: JsonObject | undefined): Promise<void> {
    const merged = JSON.stringify({ ...JSON.parse(stored), ...more });
    if (merged !== stored)
      await tx.query(`update ${this.#tables.threads} set metadata = $2 where id = $1`, [id, merged]);
  }

  /** How many runs the thread has ever accepted. */
  async runCount(sql: Sql, id: string): Promise<number> {
    const text = `select run_count from ${this.#tables.threads} where id = $1`;
    return (await sql.query<{ run_count: number }>(text, [id]))[0]?.run_count ?? 0;
  }

  /** Locks the thread for a new run and gives that run's position; undefined if the owner has no such thread. */
  async admitRun(tx: Sql, id: string, owner: string | undefined, metadata: JsonObject): Promise<number | undefined> {
    const text = `update ${this.#tables.threads} set run_count = run_count + 1, updated_at = $3
      where id = $1 and ($2 = '' or owner = $2) returning run_count, metadata`;
    const [row] = await tx.query<{ run_count: number; metadata: string }>(text, [
      id,
      ownerColumn(owner) ?? "",
      Date.now(),
    ]);
    if (row) await this.#addMetadata(tx, id, row.metadata, metadata);
    return row?.run_count;
  }

  update(
    id: string,
    { metadata, status }: { metadata?: JsonObject | undefined; status?: RestingStatus },
  ): Promise<void> {
    return this.#db.transaction("write", async (tx) => {
      const row = await this.lock(tx, id);
      if (row) await this.#addMetadata(tx, id, row.metadata, metadata);
      if (status) await tx.query(`update ${this.#tables.threads} set status = $2 where id = $1`, [id, status]);
    });
  }

  /** Removes a thread with its runs, events and schedules, unless a run is unfinished. Says whether it is gone. */
  deleteIfResting(id: string): Promise<boolean> {
    const { threads, runs, requests, events, crons } = this.#tables;
    return this.#db.transaction("write", async (tx) => {
      await this.lock(tx, id);
      if ((await tx.query(`select 1 from ${threads} t where id = $1 and ${this.#busy}`, [id])).length > 0) return false;
      for (const table of [events, requests]) {
        await tx.query(`delete from ${table} where run_id in (select id from ${runs} where thread_id = $1)`, [id]);
      }
      for (const table of [runs, crons]) await tx.query(`delete from ${table} where thread_id = $1`, [id]);
      await tx.query(`delete from ${threads} where id = $1`, [id]);
      return true;
    });
  }

  /** Some of the temporary threads that have rested since before a time. */
  async staleTemporary(before: number): Promise<string[]> {
    const text = `select id from ${this.#tables.threads} t where transient = 1 and updated_at < $1 and not ${this.#busy} limit 100`;
    return (await this.#db.query<{ id: string }>(text, [before])).map(({ id }) => id);
  }
}
