import type { Database, Sql } from "@pawl/storage";
import { tablesOf, UNFINISHED } from "./format.ts";

/** One process's claim on an attempt to send a run's webhook. */
export interface Delivery {
  runId: string;
  /** Counts from 1. */
  attempt: number;
}

/** The webhooks that have yet to be delivered. Each is recorded with its run, and comes due when that has ended. */
export class Webhooks {
  readonly #db: Database;
  readonly #tables: ReturnType<typeof tablesOf>;

  constructor(db: Database) {
    this.#db = db;
    this.#tables = tablesOf(db);
  }

  async insert(tx: Sql, runId: string, threadId: string): Promise<void> {
    const text = `insert into ${this.#tables.webhooks} (run_id, thread_id, due_at) values ($1, $2, 0)`;
    await tx.query(text, [runId, threadId]);
  }

  /** Takes some that are due. No other process gets them for `holdMs`, so those of a dead one are tried again. */
  async claim(most: number, holdMs: number): Promise<Delivery[]> {
    const { webhooks, runs } = this.#tables;
    const { now, among } = this.#db.dialect;
    // The subquery reads the clock once, so that the index can be used.
    const find = `select run_id from ${webhooks} w where due_at <= (select ${now})
      and not exists (select 1 from ${runs} where id = w.run_id and ${UNFINISHED}) order by due_at limit $1`;
    const due = await this.#db.query<{ run_id: string }>(find, [most]);
    if (due.length === 0) return [];
    const take = `update ${webhooks} set attempts = attempts + 1, due_at = ${now} + $2
      where run_id ${among("$1", "text")} and due_at <= ${now} returning run_id as "runId", attempts as attempt`;
    return this.#db.write<Delivery>(take, [JSON.stringify(due.map((row) => row.run_id)), holdMs]);
  }

  /** Makes a webhook due again after a pause, unless another process has taken it over. */
  async retry({ runId, attempt }: Delivery, delayMs: number, attemptsUsed = attempt): Promise<void> {
    const text = `update ${this.#tables.webhooks} set due_at = ${this.#db.dialect.now} + $3, attempts = $4
      where run_id = $1 and attempts = $2`;
    await this.#db.write(text, [runId, attempt, delayMs, attemptsUsed]);
  }

  async delete(runId: string): Promise<void> {
    await this.#db.write(`delete from ${this.#tables.webhooks} where run_id = $1`, [runId]);
  }
}
