import { setImmediate } from "node:timers/promises";
import { newId } from "@pawl/base";
import type { Component, Database, Sql } from "@pawl/storage";
import type { ReportError } from "../protocol/errors.ts";
import { tablesOf } from "../tables/format.ts";
import type { Execute, Job, RunQueue } from "./queue.ts";

/** How often a process renews its jobs, and looks for jobs that have come due or been abandoned. */
const TICK_MS = 500;

/** A job whose process has not renewed it for this long is handed out again. */
const HOLD_MS = 4000;

/** The embedded queue's table. */
export const QUEUE_FORMAT: Component = {
  name: "server-queue",
  migrations(db) {
    const jobs = db.table("server_jobs");
    return [
      [
        `create table ${jobs} (run_id text primary key, thread_id text not null, position bigint not null,
          due_at bigint not null, worker text not null default '', held_until bigint not null default 0)`,
        `create index pawl_server_jobs_thread on ${jobs} (thread_id, position)`,
        `create index pawl_server_jobs_due on ${jobs} (due_at)`,
      ],
    ];
  },
};

/** The embedded queue: one table in the server's SQLite file. */
export class TableQueue implements RunQueue {
  readonly #db: Database;
  readonly #jobs: string;
  readonly #report: ReportError;
  readonly #byOwner: boolean;
  readonly #worker = newId();
  readonly #running = new Map<string, Promise<void>>();
  /** Jobs that executors have returned, and whose rows have not been updated yet. */
  readonly #returned = new Map<string, Awaited<ReturnType<Execute>> | "failed">();
  /** Jobs that are left to other processes for now. */
  readonly #declined = new Set<string>();
  #execute: Execute | undefined;
  #concurrency = 0;
  #timer: NodeJS.Timeout | undefined;
  #renewAt = 0;
  #round: Promise<void> = Promise.resolve();
  #roundWaiting = false;

  constructor(db: Database, report: ReportError, byOwner = false) {
    this.#byOwner = byOwner;
    this.#db = db;
    this.#jobs = db.table("server_jobs");
    this.#report = report;
  }

  async enqueue(tx: Sql, { runId, threadId, position, dueAt }: Job): Promise<void> {
    const text = `insert into ${this.#jobs} (run_id, thread_id, position, due_at) values ($1, $2, $3, $4)`;
    await tx.query(text, [runId, threadId, position, dueAt]);
  }

  async withdraw(tx: Sql, { runId }: Pick<Job, "runId">): Promise<void> {
    await tx.query(`delete from ${this.#jobs} where run_id = $1`, [runId]);
  }

  /** Schedules a round of the queue. Everything that happens before it starts shares its one transaction. */
  committed(): void {
    if (this.#roundWaiting || this.#execute === undefined) return;
    this.#roundWaiting = true;
    this.#round = this.#round.then(() => this.#takeRound()).catch(this.#report);
  }

  work(execute: Execute, concurrency: number): void {
    this.#execute = execute;
    this.#concurrency = concurrency;
    this.#timer = setInterval(() => this.committed(), TICK_MS).unref();
    this.committed();
  }

  async stop(): Promise<void> {
    this.#concurrency = 0;
    await this.#round;
    await Promise.all(this.#running.values());
    clearInterval(this.#timer);
    this.#execute = undefined;
    await this.#round;
  }

  async #takeRound(): Promise<void> {
    await setImmediate();
    this.#roundWaiting = false;
    const returned = [...this.#returned];
    const claimed = await this.#db.transaction("volatile", async (tx) => {
      for (const [runId, result] of returned) {
        if (result === "ended") await this.withdraw(tx, { runId });
        else await this.#giveBack(tx, runId, result === "failed" ? HOLD_MS : 0);
      }
      if (this.#running.size > 0 && Date.now() >= this.#renewAt) await this.#renew(tx);
      return this.#claim(tx, this.#concurrency - this.#running.size);
    });
    for (const [runId] of returned) this.#returned.delete(runId);
    for (const runId of claimed) {
      // After a stall, this process may find its own jobs abandoned.
      if (!this.#running.has(runId) && !this.#returned.has(runId)) this.#running.set(runId, this.#run(runId));
    }
  }

  async #giveBack(tx: Sql, runId: string, pauseMs: number): Promise<void> {
    const text = `update ${this.#jobs} set held_until = ${this.#db.dialect.now} + $3 where run_id = $1 and worker = $2`;
    await tx.query(text, [runId, this.#worker, pauseMs - 1]);
  }

  async #renew(tx: Sql): Promise<void> {
    const { now, among } = this.#db.dialect;
    const text = `update ${this.#jobs} set held_until = ${now} + ${HOLD_MS} where worker = $1 and run_id ${among("$2", "text")}`;
    await tx.query(text, [this.#worker, JSON.stringify([...this.#running.keys()])]);
    this.#renewAt = Date.now() + TICK_MS;
  }

  /** Takes jobs that are due, free, and first in their threads. With owners, those who have the fewest under way go first. */
  async #claim(tx: Sql, most: number): Promise<string[]> {
    if (most <= 0) return [];
    const { now, among } = this.#db.dialect;
    const due = `due_at <= $2
      and not (run_id ${among("$4", "text")})
      and not exists (select 1 from ${this.#jobs} e where e.thread_id = j.thread_id and e.position < j.position)`;
    const inOrder = this.#byOwner
      ? `select run_id from (
          select run_id, due_at, held_until, row_number() over (partition by owner order by held_until < ${now}, due_at) as turn
          from ${this.#jobs} j left join ${tablesOf(this.#db).threads} t on t.id = j.thread_id where ${due}
        ) where held_until < ${now} order by turn, due_at`
      : `select run_id from ${this.#jobs} j where held_until < ${now} and ${due} order by due_at`;
    const text = `update ${this.#jobs} set worker = $1, held_until = ${now} + ${HOLD_MS}
      where held_until < ${now} and run_id in (${inOrder} limit $3) returning run_id`;
    const rows = await tx.query<{ run_id: string }>(text, [
      this.#worker,
      Date.now(),
      most,
      JSON.stringify([...this.#declined]),
    ]);
    return rows.map((row) => row.run_id);
  }

  async #run(runId: string): Promise<void> {
    const result = await (this.#execute as Execute)(runId).catch((error: unknown) => {
      this.#report(error);
      return "failed" as const;
    });
    if (result === "declined") {
      this.#declined.add(runId);
      setTimeout(() => this.#declined.delete(runId), 3 * TICK_MS).unref();
    }
    this.#running.delete(runId);
    this.#returned.set(runId, result);
    this.committed();
  }
}
