import type { Database } from "@pawl/storage";
import type { PruneStrategy } from "../protocol/fields.ts";
import { isAtRest, tablesOf, UNFINISHED } from "./format.ts";

/** The value of the column `transient` for a thread that has expired and is being deleted. No request reaches it. */
export const EXPIRED = 2;

/** A thread whose time is up, as long as it has not changed since `updatedAt`. */
export interface DueThread {
  id: string;
  strategy: PruneStrategy;
  updatedAt: number;
}

/** Finds the threads whose time is up. */
export class ThreadExpiry {
  readonly #db: Database;
  readonly #tables: ReturnType<typeof tablesOf>;
  readonly #unused: string;

  constructor(db: Database) {
    this.#db = db;
    this.#tables = tablesOf(db);
    this.#unused = `wake is null and ${isAtRest(db, "t.id")}
      and not exists (select 1 from ${this.#tables.webhooks} where thread_id = t.id)`;
  }

  async #ids(condition: string, time: number): Promise<string[]> {
    const text = `select id from ${this.#tables.threads} t where ${condition} limit 100`;
    return (await this.#db.query<{ id: string }>(text, [time])).map(({ id }) => id);
  }

  /** Some of the temporary threads that have rested since before a time. */
  staleTemporary(before: number): Promise<string[]> {
    return this.#ids(`transient = 1 and updated_at < $1 and ${this.#unused}`, before);
  }

  /** Some of the threads that have been marked as expired, and are yet to be deleted. */
  marked(): Promise<string[]> {
    return this.#ids("transient = $1", EXPIRED);
  }

  /** Some of the threads that are past their TTL. One that a schedule will run again is not deleted. */
  due(): Promise<DueThread[]> {
    const { threads, crons } = this.#tables;
    const text = `select id, ttl_strategy as strategy, updated_at as "updatedAt" from ${threads} t
      where ttl_ms is not null and pruned_at < updated_at and updated_at + ttl_ms <= $1 and ${this.#unused}
      and (ttl_strategy <> 'delete' or not exists (select 1 from ${crons} where thread_id = t.id and next_at is not null))
      limit 100`;
    return this.#db.query<DueThread>(text, [Date.now()]);
  }

  /** Takes a thread out of reach, unless it has been used since it was found. */
  async markExpired({ id, updatedAt }: DueThread): Promise<void> {
    const text = `update ${this.#tables.threads} set transient = ${EXPIRED}, ttl_ms = null where id = $1 and updated_at = $2`;
    await this.#db.write(text, [id, updatedAt]);
  }

  /** Keeps a thread from being due again until it has changed. */
  async markPruned({ id, updatedAt }: DueThread): Promise<void> {
    await this.#db.write(`update ${this.#tables.threads} set pruned_at = $2 where id = $1`, [id, updatedAt]);
  }

  /** Removes the events of a thread's ended runs, which tell of states that are about to be pruned. */
  expireEvents(threadId: string): Promise<void> {
    const { runs, events } = this.#tables;
    const text = `update ${runs} set events_expired = 1
      where thread_id = $1 and events_expired = 0 and not ${UNFINISHED} returning id`;
    return this.#db.transaction("write", async (tx) => {
      for (const { id } of await tx.query<{ id: string }>(text, [threadId])) {
        await tx.query(`delete from ${events} where run_id = $1`, [id]);
      }
    });
  }
}
