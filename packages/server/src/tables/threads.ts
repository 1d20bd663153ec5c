import type { Interrupt } from "@pawl/graph";
import type { Database, Parameter, Sql } from "@pawl/storage";
import { RequestError } from "../protocol/errors.ts";
import type { PruneStrategy } from "../protocol/fields.ts";
import { countKeys, type JsonObject } from "../protocol/json.ts";
import type { Settings } from "../settings/options.ts";
import { ownerColumn, tablesOf, UNFINISHED } from "./format.ts";
import {
  HAS_INTERRUPTS,
  type InterruptCursor,
  type InterruptOrder,
  type OpenInterrupts,
  setInterrupts,
  UNCOUNTED,
} from "./open-interrupts.ts";
import { EXPIRED } from "./thread-expiry.ts";
import { type TermSource, ThreadTerms, termsOf } from "./thread-terms.ts";

export const THREAD_STATUSES = ["idle", "busy", "interrupted", "error"] as const;

export const THREAD_ORDERS = ["thread_id", "status", "created_at", "updated_at", "state_updated_at"] as const;

export type ThreadStatus = (typeof THREAD_STATUSES)[number];

/** The status that is stored. "busy" is derived from having an unfinished run, so it cannot go stale. */
export type RestingStatus = Exclude<ThreadStatus, "busy">;

/** How long after its last change a thread expires, and what is then removed. */
export interface Ttl {
  ms: number;
  strategy: PruneStrategy;
}

export const toTtl = (minutes: number, strategy: PruneStrategy): Ttl => ({ ms: Math.ceil(minutes * 60_000), strategy });

export interface ThreadRecord {
  id: string;
  status: ThreadStatus;
  metadata: JsonObject;
  /** What its runs have given as `config.configurable`. */
  configurable?: JsonObject | undefined;
  ttl?: Ttl | undefined;
  /** Whether the server will run it again by itself. */
  wakes?: boolean;
  createdAt: number;
  updatedAt: number;
}

export type InterruptedThread = ThreadRecord & { open: OpenInterrupts };

/** Which threads, in which order. */
export interface ThreadQuery {
  owner: string | undefined;
  ids?: string[] | undefined;
  /** The ids to leave out. */
  except?: string[] | undefined;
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
  /** The threads at rest that may have open interrupts, though no row counts them. */
  uncounted(query: ThreadQuery): Promise<ThreadRecord[]>;
}

interface NewThread extends Partial<Pick<ThreadRecord, "status" | "configurable">> {
  id: string;
  owner: string | undefined;
  metadata: JsonObject;
  /** Null for none. Without one, the server's default holds. */
  ttl?: Ttl | null | undefined;
  /** Made for one run: it is not listed, and goes when that run's events expire. */
  temporary?: boolean;
}

/** Keys to add to those that a thread has. */
type Additions = Record<"metadata" | "configurable", JsonObject | undefined>;

/** Sees the metadata that a locked thread has, and throws if it is not to be changed. */
type Check = { check?: ((metadata: JsonObject) => void) | undefined };

interface Change extends Check {
  metadata?: JsonObject | undefined;
  status?: RestingStatus;
  /** Those that are open now. */
  interrupts?: readonly Interrupt[];
  ttl?: Ttl | undefined;
}

type Texts = Record<keyof Additions, string>;

type Row = Omit<ThreadRecord, keyof Additions | "ttl" | "wakes"> &
  Texts & { wakes: number; ttl_ms: number | null; ttl_strategy: PruneStrategy };

type Locked = TermSource & Texts & { transient: number; run_count: number };

const LOCKED = "id, owner, created_at, transient, run_count, metadata, configurable";

/** The field of a record that each order goes by. */
export const SORT_FIELDS = {
  thread_id: "id",
  status: "status",
  created_at: "createdAt",
  updated_at: "updatedAt",
  state_updated_at: "updatedAt",
} as const;

const parse = ({ metadata, configurable, ttl_ms: ms, ttl_strategy: strategy, ...row }: Row): ThreadRecord => ({
  ...row,
  wakes: row.wakes === 1,
  metadata: JSON.parse(metadata),
  configurable: JSON.parse(configurable),
  ttl: ms === null ? undefined : { ms, strategy },
});

/** The table of threads. A transaction that changes a thread's runs locks the thread first. */
export class Threads implements ThreadDirectory {
  readonly #db: Database;
  readonly #tables: ReturnType<typeof tablesOf>;
  readonly #settings: Settings;
  readonly #terms: ThreadTerms;
  readonly #busy: string;
  readonly #status: string;
  readonly #select: string;

  constructor(db: Database, settings: Settings) {
    this.#settings = settings;
    this.#terms = new ThreadTerms(db);
    this.#db = db;
    this.#tables = tablesOf(db);
    this.#busy = `exists (select 1 from ${this.#tables.runs} where thread_id = t.id and ${UNFINISHED})`;
    this.#status = `case when ${this.#busy} then 'busy' else t.status end`;
    this.#select = `select id, ${this.#status} as status, t.created_at as "createdAt", updated_at as "updatedAt",
      case when wake is null then 0 else 1 end as wakes, ttl_ms, ttl_strategy, metadata, configurable`;
  }

  async get(id: string, owner: string | undefined): Promise<ThreadRecord | undefined> {
    const text = `${this.#select} from ${this.#tables.threads} t
      where id = $1 and ($2 = '' or owner = $2) and transient <> ${EXPIRED}`;
    return (await this.#db.query<Row>(text, [id, ownerColumn(owner) ?? ""])).map(parse)[0];
  }

  /** The `from`, `where` and `order by` of a query. `resting` narrows it to the threads at rest that meet that condition. */
  async #plan(
    query: ThreadQuery,
    resting?: string,
  ): Promise<{ source: string; order: string; parameters: Parameter[] }> {
    const { owner, ids, except = [], status, metadata = {}, sort_by = "created_at", sort_order = "desc" } = query;
    const { threads, terms } = this.#tables;
    const { among } = this.#db.dialect;
    const parameters: Parameter[] = [];
    const bind = (value: Parameter): string => `$${parameters.push(value)}`;
    let from = `${threads} t`;
    let order = [`"${SORT_FIELDS[sort_by]}"`, "id"];
    // The plus keeps SQLite from reading every thread through an index on this column, where it has their ids.
    const conditions = [ids === undefined && resting === undefined ? "transient = 0" : "+transient = 0"];
    if (resting !== undefined) conditions.push(resting, `not ${this.#busy}`);
    if (owner !== undefined) conditions.push(`owner = ${bind(ownerColumn(owner))}`);
    if (ids !== undefined) conditions.push(`id ${among(bind(JSON.stringify(ids)), "text")}`);
    if (except.length > 0) conditions.push(`not (id ${among(bind(JSON.stringify(except)), "text")})`);
    if (status !== undefined) conditions.push(`${this.#status} = ${bind(status)}`);

    let wanted = Object.keys(metadata).length > 0 ? termsOf(ownerColumn(owner), metadata) : [];
    if (wanted.length > 0 && ids === undefined && resting === undefined) {
      // In an order that the index lacks, the threads of a common term are found sooner by going through all threads.
      const { term, rare } = await this.#terms.rarest(wanted);
      if (rare || sort_by === "created_at") {
        from = `${terms} m cross join ${from}`;
        conditions.push(`m.term = ${bind(term)} and t.id = m.thread_id`);
        wanted = wanted.filter((other) => other !== term);
        if (sort_by === "created_at") order = ["m.created_at", "m.thread_id"];
      }
    }
    if (wanted.length > 0) {
      conditions.push(`(select count(*) from ${terms} x where x.term ${among(bind(JSON.stringify(wanted)), "text")}
        and x.created_at = t.created_at and x.thread_id = t.id) = ${bind(wanted.length)}`);
    }
    const source = `from ${from} where ${conditions.join(" and ")}`;
    return { source, order: `order by ${order.map((column) => `${column} ${sort_order}`)}`, parameters };
  }

  async search(query: ThreadQuery, { limit, offset } = EVERYTHING): Promise<ThreadRecord[]> {
    const { source, order, parameters } = await this.#plan(query);
    const text = `${this.#select} ${source} ${order} limit $${parameters.push(limit)} offset $${parameters.push(offset)}`;
    return (await this.#db.query<Row>(text, parameters)).map(parse);
  }

  async count(query: ThreadQuery): Promise<number> {
    const { source, parameters } = await this.#plan(query);
    return (await this.#db.query<{ n: number }>(`select count(*) as n ${source}`, parameters))[0]?.n ?? 0;
  }

  async uncounted(query: ThreadQuery): Promise<ThreadRecord[]> {
    const { source, parameters } = await this.#plan(query, UNCOUNTED);
    return (await this.#db.query<Row>(`${this.#select} ${source}`, parameters)).map(parse);
  }

  /** A page of the threads at rest whose rows count open interrupts. */
  async interrupted(
    query: ThreadQuery,
    order: InterruptOrder,
    after: InterruptCursor = [-1, -1, ""],
    limit: number,
  ): Promise<InterruptedThread[]> {
    const { source, parameters } = await this.#plan(query, HAS_INTERRUPTS);
    const from = order === "deadline" ? 0 : 1;
    const columns = ["deadline_at", "interrupted_at", "id"].slice(from);
    const bounds = after.slice(from).map((value) => `$${parameters.push(value)}`);
    const text = `${this.#select}, interrupt_count as count, interrupted_at as since, deadline_at as deadline ${source}
      and (${columns}) > (${bounds}) order by ${columns} limit $${parameters.push(limit)}`;
    const rows = await this.#db.query<Row & OpenInterrupts>(text, parameters);
    return rows.map(({ count, since, deadline, ...row }) => ({ ...parse(row), open: { count, since, deadline } }));
  }

  /** How many open interrupts those threads have. */
  async countInterrupts(query: ThreadQuery): Promise<number> {
    const { source, parameters } = await this.#plan(query, HAS_INTERRUPTS);
    const text = `select coalesce(sum(interrupt_count), 0) as n ${source}`;
    return (await this.#db.query<{ n: number }>(text, parameters))[0]?.n ?? 0;
  }

  #checkKeys(metadata: JsonObject): void {
    const { maxMetadataKeys } = this.#settings.limits;
    // The server adds these two, so they must always fit.
    const { graph_id, assistant_id, ...chosen } = metadata;
    if (countKeys(chosen) + countKeys(graph_id) + countKeys(assistant_id) <= maxMetadataKeys) return;
    const message = `A thread's metadata may have ${maxMetadataKeys} keys, at any depth (limits.maxMetadataKeys).`;
    throw new RequestError(422, "THREAD_TOO_LARGE", message);
  }

  /** False if the id is taken. */
  async insert(tx: Sql, thread: NewThread): Promise<boolean> {
    const { defaultTtl, strategy } = this.#settings.threadTtl;
    const { id, owner, metadata, configurable = {}, status = "idle", temporary } = thread;
    const { ttl = defaultTtl === undefined || temporary ? null : toTtl(defaultTtl, strategy) } = thread;
    const text = `insert into ${this.#tables.threads}
      (id, owner, status, transient, created_at, updated_at, metadata, configurable, ttl_ms, ttl_strategy, indexed)
      values ($1, $2, $3, $4, $5, $5, $6, $7, $8, $9, 1) on conflict do nothing returning id, owner, created_at, metadata`;
    const texts = [JSON.stringify(metadata), JSON.stringify(configurable)];
    const row = [id, ownerColumn(owner), status, temporary ? 1 : 0, Date.now(), ...texts];
    const made = await tx.query<TermSource>(text, [...row, ttl?.ms ?? null, ttl?.strategy ?? null]);
    if (made.length === 0) return false;
    this.#checkKeys(metadata);
    if (!temporary) await this.#terms.add(tx, made);
    return true;
  }

  /** Keeps other transactions from changing the thread or its runs, and marks it as changed. */
  async lock(tx: Sql, id: string): Promise<void> {
    await tx.query(`update ${this.#tables.threads} set updated_at = $2 where id = $1`, [id, Date.now()]);
  }

  /** Adds keys to a thread that is locked, and gives all that it then has. */
  async #add(tx: Sql, row: Locked, more: Partial<Additions> & Check): Promise<Record<keyof Additions, JsonObject>> {
    const stored = JSON.parse(row.metadata);
    more.check?.(stored);
    const metadata = { ...stored, ...more.metadata };
    const configurable = { ...JSON.parse(row.configurable), ...more.configurable };
    const texts = [JSON.stringify(metadata), JSON.stringify(configurable)] as const;
    if (texts[0] === row.metadata && texts[1] === row.configurable) return { metadata, configurable };
    const { maxBodyBytes } = this.#settings.limits;
    if (texts.some((text) => Buffer.byteLength(text) > maxBodyBytes)) {
      const message = `A thread's metadata or configurable would grow past ${maxBodyBytes} bytes (limits.maxBodyBytes).`;
      throw new RequestError(422, "THREAD_TOO_LARGE", message);
    }
    if (countKeys(metadata) > countKeys(stored)) this.#checkKeys(metadata);
    await tx.query(`update ${this.#tables.threads} set metadata = $2, configurable = $3 where id = $1`, [
      row.id,
      ...texts,
    ]);
    if (row.transient !== 1 && texts[0] !== row.metadata) await this.#terms.replace(tx, row, texts[0]);
    return { metadata, configurable };
  }

  /** How many runs the thread has ever accepted. */
  async runCount(sql: Sql, id: string): Promise<number> {
    const text = `select run_count from ${this.#tables.threads} where id = $1`;
    return (await sql.query<{ run_count: number }>(text, [id]))[0]?.run_count ?? 0;
  }

  /** Locks the thread for a new run and gives that run's position; undefined if the owner has no such thread. */
  async admitRun(
    tx: Sql,
    id: string,
    owner: string | undefined,
    more: Additions & Check,
  ): Promise<({ position: number } & Record<keyof Additions, JsonObject>) | undefined> {
    const text = `update ${this.#tables.threads} set run_count = run_count + 1, updated_at = $3
      where id = $1 and ($2 = '' or owner = $2) and transient <> ${EXPIRED} returning ${LOCKED}`;
    const [row] = await tx.query<Locked>(text, [id, ownerColumn(owner) ?? "", Date.now()]);
    return row && { position: row.run_count, ...(await this.#add(tx, row, more)) };
  }

  update(id: string, { metadata, status, interrupts, ttl, check }: Change): Promise<void> {
    const parameters = [id, Date.now(), status ?? null, ttl?.ms ?? null, ttl?.strategy ?? null];
    const text = `update ${this.#tables.threads} set updated_at = $2, status = coalesce($3, status),
      ttl_ms = coalesce($4, ttl_ms), ttl_strategy = coalesce($5, ttl_strategy)
      ${setInterrupts(this.#db, id, interrupts, parameters)} where id = $1 returning ${LOCKED}`;
    return this.#db.transaction("write", async (tx) => {
      const [row] = await tx.query<Locked>(text, parameters);
      if (row) await this.#add(tx, row, { metadata, check });
    });
  }

  /** Removes a thread with its runs, events and schedules, unless a run is unfinished. Says whether it is gone. */
  deleteIfResting(id: string): Promise<boolean> {
    const { threads, runs, requests, events, crons, webhooks } = this.#tables;
    return this.#db.transaction("write", async (tx) => {
      await this.lock(tx, id);
      if ((await tx.query(`select 1 from ${threads} t where id = $1 and ${this.#busy}`, [id])).length > 0) return false;
      for (const table of [events, requests]) {
        await tx.query(`delete from ${table} where run_id in (select id from ${runs} where thread_id = $1)`, [id]);
      }
      for (const table of [runs, crons, webhooks]) await tx.query(`delete from ${table} where thread_id = $1`, [id]);
      const [row] = await tx.query<Locked>(`delete from ${threads} where id = $1 returning ${LOCKED}`, [id]);
      if (row && row.transient !== 1) await this.#terms.remove(tx, row);
      return true;
    });
  }
}
