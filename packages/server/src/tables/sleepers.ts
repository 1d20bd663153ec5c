import { type Database, fromColumn, type Sql, toColumn } from "@pawl/storage";
import { toJson } from "../protocol/json.ts";
import type { User } from "../settings/options.ts";
import { isAtRest, tablesOf, UNFINISHED } from "./format.ts";
import type { NewRun, WakeCause } from "./runs.ts";

/**
 * A scheduled run of an idle thread, without a request. It stays on the thread's row until a run has changed the
 * thread.
 */
export interface Wake {
  /** When, in milliseconds since the epoch. Null while only a signal can wake it. */
  at: number | null;
  cause: WakeCause;
  /** The signals that make it due. */
  signals: string[];
  /** How many runs it has started that did not change the thread. */
  tries: number;
  /** The requested run that it goes on from, and the latest since. Cancelling either cancels the wake. */
  firstRunId?: string | undefined;
  lastRunId?: string | undefined;
  run: NewRun;
}

/** A thread that is due, with its owner as a column holds it. */
export interface DueSleeper {
  id: string;
  owner: string;
  wake: Wake;
}

/** An inbox item that no server has processed yet. */
export interface Unnoticed {
  seq: number;
  threadId: string;
  name: string;
}

interface Row {
  id: string;
  owner: string;
  wake_at: number | null;
  wake: string | null;
}

const toWake = ({ wake_at: at, wake }: Row): Wake | undefined =>
  wake === null ? undefined : { ...JSON.parse(wake), at };

const BATCH = 50;

const UNNOTICED = "taken is null and noticed = 0";

/** The threads that wake by themselves, and what has been sent to them. Only those that are due are ever read. */
export class Sleepers {
  readonly #db: Database;
  readonly #tables: ReturnType<typeof tablesOf>;
  readonly #inbox: string;

  constructor(db: Database) {
    this.#db = db;
    this.#tables = tablesOf(db);
    this.#inbox = db.table("inbox");
  }

  #forUpdate(how = ""): string {
    return this.#db.dialect.name === "postgres" ? `for update ${how}` : "";
  }

  /** Changes whenever the thread gets a run or an update. Undefined if there is no such thread. */
  async stampOf(threadId: string, sql: Sql = this.#db): Promise<string | undefined> {
    const text = `select run_count, updated_at from ${this.#tables.threads} where id = $1`;
    const [row] = await sql.query<{ run_count: number; updated_at: number }>(text, [threadId]);
    return row && `${row.run_count} ${row.updated_at}`;
  }

  /** Locks a thread, without marking it as changed, and gives its wake. */
  async lock(tx: Sql, threadId: string): Promise<Wake | undefined> {
    const text = `select wake_at, wake from ${this.#tables.threads} where id = $1 ${this.#forUpdate()}`;
    return (await tx.query<Row>(text, [threadId])).map(toWake)[0];
  }

  /** Replaces or removes the wake of a thread that is locked. */
  async set(tx: Sql, threadId: string, wake: Wake | undefined): Promise<void> {
    const text = `update ${this.#tables.threads} set wake_at = $2, wake = $3 where id = $1`;
    await tx.query(text, [threadId, wake?.at ?? null, wake ? toJson({ ...wake, at: undefined }) : null]);
  }

  /** Notes who steers a thread, so that whichever process starts the turn does so with the rights that they have now. */
  async noteSteering(threadId: string, user: User): Promise<void> {
    const text = `update ${this.#tables.threads} set steered_by = $2 where id = $1`;
    await this.#db.write(text, [threadId, toJson({ user, at: Date.now() })]);
  }

  /** A thread's owner, and who last steered it when. */
  async usersOf(
    threadId: string,
  ): Promise<{ owner?: string | undefined; steeredBy?: { user: User; at: number } | undefined }> {
    const text = `select owner, steered_by from ${this.#tables.threads} where id = $1 and owner is not null`;
    const [row] = await this.#db.query<{ owner: string; steered_by: string | null }>(text, [threadId]);
    return { owner: row && fromColumn(row.owner), steeredBy: row?.steered_by ? JSON.parse(row.steered_by) : undefined };
  }

  /** The earliest time at which any thread is due. */
  async earliest(): Promise<number | undefined> {
    const text = `select wake_at from ${this.#tables.threads} where wake_at is not null order by wake_at limit 1`;
    return (await this.#db.query<Row>(text))[0]?.wake_at ?? undefined;
  }

  /** Locks some of the threads that are due, the longest due first. It waits for another process only for `only`. */
  async lockDue(tx: Sql, skippedOwners: string[], only?: string): Promise<DueSleeper[]> {
    const text = `select id, coalesce(owner, '') as owner, wake_at, wake from ${this.#tables.threads} t
      where wake_at <= $1 and not (coalesce(owner, '') ${this.#db.dialect.among("$2", "text")})
      ${only === undefined ? "" : "and id = $3"} and ${isAtRest(this.#db, "t.id")}
      order by wake_at limit ${BATCH} ${this.#forUpdate(only === undefined ? "skip locked" : "")}`;
    const rows = await tx.query<Row>(text, [Date.now(), JSON.stringify(skippedOwners), ...(only ? [only] : [])]);
    return rows.map((row) => ({ id: row.id, owner: row.owner, wake: toWake(row) as Wake }));
  }

  /** How many unfinished runs wakes have started, by owner as a column holds it. */
  async countAwake(sql: Sql): Promise<Map<string, number>> {
    const { runs, threads } = this.#tables;
    const text = `select coalesce((select owner from ${threads} t where t.id = thread_id), '') as owner, count(*) as n
      from ${runs} where ${UNFINISHED} and woken = 1 group by 1`;
    return new Map((await sql.query<{ owner: string; n: number }>(text)).map(({ owner, n }) => [owner, n]));
  }

  /**
   * Some unprocessed items after `seq` whose threads are idle. Items that arrive during a run are processed after it.
   */
  unnoticed(seq: number): Promise<Unnoticed[]> {
    return this.#items(`seq > $1 and ${isAtRest(this.#db, "i.thread_id")} order by seq limit ${4 * BATCH}`, seq);
  }

  unnoticedOf(threadId: string): Promise<Unnoticed[]> {
    return this.#items("thread_id = $1", toColumn(threadId));
  }

  async #items(which: string, parameter: string | number): Promise<Unnoticed[]> {
    const text = `select seq, thread_id as "threadId", name from ${this.#inbox} i where ${UNNOTICED} and ${which}`;
    const rows = await this.#db.query<Unnoticed>(text, [parameter]);
    return rows.map(({ seq, threadId, name }) => ({ seq, threadId: fromColumn(threadId), name: fromColumn(name) }));
  }

  /** Gives the names of those that were still waiting, and that no other process had noticed. */
  async markNoticed(tx: Sql, items: readonly Unnoticed[]): Promise<string[]> {
    const text = `update ${this.#inbox} set noticed = 1
      where seq ${this.#db.dialect.among("$1", "bigint")} and ${UNNOTICED} returning name`;
    const rows = await tx.query<{ name: string }>(text, [JSON.stringify(items.map(({ seq }) => seq))]);
    return rows.map(({ name }) => fromColumn(name));
  }

  /** Marks all items in a thread's inbox as unprocessed again. */
  async markUnnoticed(tx: Sql, threadId: string): Promise<void> {
    const text = `update ${this.#inbox} set noticed = 0 where thread_id = $1 and taken is null and noticed = 1`;
    await tx.query(text, [toColumn(threadId)]);
  }
}
