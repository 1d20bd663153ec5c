import { randomBytes } from "node:crypto";
import { sleep } from "@pawl/base";
import { type AcquireOptions, ThreadBusyError } from "@pawl/graph";
import {
  type Database,
  DatabaseError,
  IN_MEMORY,
  type Parameter,
  type Sql,
  SqliteDatabase,
  toColumn,
} from "@pawl/storage";
import { LeaseLostError } from "../saver/errors.ts";
import { ThreadQueue } from "../saver/thread-queue.ts";
import { LockFiles } from "./lock-files.ts";
import type { ThreadRow } from "./tables.ts";

/** On PostgreSQL a lease lasts this long after its last heartbeat or commit. */
const LEASE_MS = 12_000;

const HEARTBEAT_MS = 2000;

/** A process keeps its place as the next in line for this long after it last asked. */
const WAITER_MS = 500;

const MAX_POLL_MS = 50;

/** A thread that has been taken. */
export interface Claim {
  readonly threadId: string;
  /** The saver's name and a number. A write goes through only while the thread's row has it. */
  readonly holder: string;
  /** The thread as it was when it was taken. */
  readonly row: ThreadRow;
  /** Whether the thread has nothing saved, as far as is known. */
  empty: boolean;
}

/** When a lease that is renewed now will end. On SQLite none ends while its holder lives. */
export const leaseEnd = ({ dialect }: Database): string =>
  dialect.name === "sqlite" ? "null" : `${dialect.now} + ${LEASE_MS}`;

/** The condition that a thread, given by expressions for its key and a holder, is still that holder's. */
export const isHeld = (db: Database, key: string, holder: string): string =>
  `exists (select 1 from ${db.table("threads")} t where t.key = ${key} and t.holder = ${holder})`;

/** The condition that a live process has a thread or is next in line for it. `id` gives its id as `toColumn` does. */
export const isInUse = (db: Database, id: string): string =>
  `exists (select 1 from ${db.table("threads")} t where t.id = ${id} and (
    (t.holder is not null and t.held_until >= ${db.dialect.now}) or t.waits_until >= ${db.dialect.now}))`;

/**
 * For PostgreSQL: renews the leases whose keys and holders `$1` and `$2` list in JSON, and gives the holders that still
 * have theirs. A row that is locked is being written by its holder, or taken over.
 */
export function leaseRenewal(db: Database): string {
  const { among } = db.dialect;
  const mine = `from ${db.table("threads")} where key ${among("$1", "bigint")} and holder ${among("$2", "text")}`;
  return `with renewed as (
      update ${db.table("threads")} set held_until = ${leaseEnd(db)} where key in (select key ${mine} for update skip locked))
    select holder, set_config('synchronous_commit', 'off', true) ${mine}`;
}

/** Called with the thread's key when a saver takes a lease, and without it when the lease is released. */
export type LeaseObserver = (holder: string, key?: number) => void;

function ignore(): void {}

/** Takes and gives up threads. None of this waits for the disk: a lease that a crash undoes only fails its next commit. */
export class Leases {
  observer: LeaseObserver | undefined;
  readonly #db: Database;
  readonly #threads: string;
  readonly #owner = randomBytes(8).toString("hex");
  readonly #queue = new ThreadQueue();
  readonly #held = new Map<Claim, AcquireOptions["onLost"]>();
  readonly #lockFiles: LockFiles | undefined;
  #heartbeat: NodeJS.Timeout | undefined;
  #renewing = false;
  #count = 0;
  #closed = false;

  constructor(db: Database) {
    this.#db = db;
    this.#threads = db.table("threads");
    if (db instanceof SqliteDatabase && db.path !== IN_MEMORY) this.#lockFiles = new LockFiles(db.path, this.#owner);
  }

  /** Takes a thread. `ready` is awaited after the caller has queued, so that callers keep their order. */
  async take(threadId: string, options: AcquireOptions, ready: () => Promise<void>): Promise<Claim> {
    await this.#queue.enter(threadId, options);
    try {
      await ready();
      const holder = `${this.#owner}.${++this.#count}`;
      const row = await this.#wait(threadId, holder, options);
      const claim = { threadId, holder, row, empty: row.seq === 0 };
      this.#held.set(claim, options.onLost);
      this.observer?.(holder, row.key);
      if (this.#db.dialect.name === "postgres") {
        this.#heartbeat ??= setInterval(() => this.#renew().catch(ignore), HEARTBEAT_MS).unref();
      }
      return claim;
    } catch (error) {
      this.#queue.leave(threadId);
      throw error;
    }
  }

  /** Never fails, as the run's work is already saved. If the database cannot be reached, the lease expires or is freed later. */
  async release(claim: Claim): Promise<void> {
    if (!this.#stopRenewing(claim)) return;
    await this.#free(claim);
    this.#queue.leave(claim.threadId);
  }

  /** Gives a thread up in one transaction with `work`, if it is still held. After a failure, `release` is still due. */
  async releaseWith<T>(claim: Claim, work: (sql: Sql) => Promise<T>): Promise<T> {
    const result = await this.#db.transaction("write", async (sql) => {
      if (!(await this.#clearHolder(sql, claim))) throw new LeaseLostError(claim.threadId);
      return work(sql);
    });
    if (this.#stopRenewing(claim)) this.#queue.leave(claim.threadId);
    return result;
  }

  #stopRenewing(claim: Claim): boolean {
    if (!this.#held.delete(claim)) return false;
    this.observer?.(claim.holder);
    if (this.#held.size === 0) {
      clearInterval(this.#heartbeat);
      this.#heartbeat = undefined;
    }
    return true;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(Array.from(this.#held.keys(), (claim) => this.release(claim)));
    const files = this.#lockFiles;
    if (!files?.locked) return;
    files.unlock();
    await this.#db.transaction("volatile", async () => files.removeEmptyFolder()).catch(ignore);
  }

  /** Runs statements that each stand alone, without waiting for the disk, in as few round trips as can be. */
  #withoutSync<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    if (this.#db.dialect.name === "sqlite") return this.#db.transaction("volatile", work);
    const unsynced = (text: string): string =>
      `with changed as (${text}) select *, set_config('synchronous_commit', 'off', true) from changed`;
    return work({
      query: <Row>(text: string, parameters?: readonly Parameter[]) => this.#db.write<Row>(unsynced(text), parameters),
    });
  }

  async #wait(threadId: string, holder: string, { onBusy, signal }: AcquireOptions): Promise<ThreadRow> {
    for (let tries = 1; ; tries++) {
      const row = await this.#withoutSync((sql) => this.#tryTake(sql, toColumn(threadId), holder, onBusy === "wait"));
      if (row !== undefined) return row;
      if (onBusy === "reject") throw new ThreadBusyError(threadId);
      try {
        await sleep(Math.min(tries, MAX_POLL_MS), signal);
      } catch (reason) {
        const leave = `update ${this.#threads} set waiter = null where id = $1 and waiter = $2 returning key`;
        await this.#withoutSync((sql) => sql.query(leave, [toColumn(threadId), holder])).catch(ignore);
        throw reason;
      }
    }
  }

  /** A free thread goes to the process that is next in line, so one that is always busy cannot keep it from another. */
  async #tryTake(sql: Sql, id: string, holder: string, waits: boolean): Promise<ThreadRow | undefined> {
    if (this.#closed) throw new DatabaseError("DATABASE_CLOSED", "The saver");
    this.#lockFiles?.lock();
    const { now } = this.#db.dialect;
    const isNext = `(t.waiter is null or t.waiter = $2 or t.waits_until < ${now})`;
    // Callers in this process take turns before they get here, so a lease of its own is one that it failed to give up.
    const take = (goneOwner: string): Promise<ThreadRow[]> =>
      sql.query(
        `insert into ${this.#threads} as t (id, holder, held_until) values ($1, $2, ${leaseEnd(this.#db)})
        on conflict (id) do update set holder = excluded.holder, held_until = excluded.held_until, waiter = null
        where (t.holder is null or t.held_until < ${now} or t.holder like $3) and ${isNext}
        returning key, seq, stamp, graph, run_id, run_start`,
        [id, holder, `${goneOwner}.%`],
      );
    let [row] = await take(this.#owner);
    if (row === undefined && this.#lockFiles !== undefined) {
      const [held] = await sql.query<{ holder: string | null }>(`select holder from ${this.#threads} where id = $1`, [
        id,
      ]);
      const owner = held?.holder?.split(".")[0];
      if (owner !== undefined && !this.#lockFiles.isAlive(owner)) [row] = await take(owner);
    }
    if (row === undefined && waits) {
      await sql.query(
        `update ${this.#threads} as t set waiter = $2, waits_until = ${now} + ${WAITER_MS}
        where id = $1 and ${isNext} returning key`,
        [id, holder],
      );
    }
    return row;
  }

  /** Says whether the thread was still held. */
  async #clearHolder(sql: Sql, claim: Claim): Promise<boolean> {
    const held = "where key = $1 and holder = $2";
    const parameters = [claim.row.key, claim.holder];
    const remove = `delete from ${this.#threads} ${held} and seq = 0 and waiter is null returning key`;
    if (claim.empty && (await sql.query(remove, parameters)).length > 0) return true;
    return (await sql.query(`update ${this.#threads} set holder = null ${held} returning key`, parameters)).length > 0;
  }

  async #free(claim: Claim): Promise<void> {
    try {
      await this.#withoutSync((sql) => this.#clearHolder(sql, claim));
    } catch (error) {
      // A lease on SQLite does not expire while its process lives, so keep trying.
      const retry = this.#lockFiles?.locked && (error as DatabaseError).code !== "DATABASE_CLOSED";
      if (retry) setTimeout(() => this.#free(claim), HEARTBEAT_MS).unref();
    }
  }

  /** Renews every lease in one statement. */
  async #renew(): Promise<void> {
    if (this.#renewing) return;
    const claims = [...this.#held.keys()];
    this.#renewing = true;
    const rows = await this.#db
      .write<{ holder: string }>(leaseRenewal(this.#db), [
        JSON.stringify(claims.map(({ row }) => row.key)),
        JSON.stringify(claims.map(({ holder }) => holder)),
      ])
      .finally(() => {
        this.#renewing = false;
      });
    const holders = new Set(rows.map(({ holder }) => holder));
    for (const claim of claims) {
      if (!holders.has(claim.holder)) this.#held.get(claim)?.(new LeaseLostError(claim.threadId));
    }
  }
}
