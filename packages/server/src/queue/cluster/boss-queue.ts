import { setTimeout } from "node:timers/promises";
import type { Database, Parameter, Sql } from "@pawl/storage";
import type { Db, Job as Fetched, PgBoss } from "pg-boss";
import type { ReportError } from "../../protocol/errors.ts";
import { tablesOf, UNFINISHED } from "../../tables/format.ts";
import type { Execute, Job, RunQueue } from "../queue.ts";
import { changes, type Wakeups } from "../wakeups.ts";
import type { StandIn } from "./stand-in.ts";

/** How often a process renews its jobs, and has pg-boss look for abandoned ones. */
const BEAT_MS = 2000;

/** A longer gap between two beats means that this process, and perhaps every other, was cut off from the database. */
const GAP_MS = 3 * BEAT_MS;

/** After a gap, the others get this long to renew their jobs before any is taken for abandoned. */
const AMNESTY_MS = 2 * BEAT_MS;

/** The pause before a job is handed out again after a fault, or before its return is tried again. */
const RETRY_MS = 1000;

type HeldJob = Fetched<Pick<Job, "threadId">>;

const within = (tx: Sql): Db => ({
  executeSql: async (text, values) => ({ rows: await tx.query(text, values as Parameter[]) }),
});

/** What the queue is made of. `name` is that of its queue in pg-boss. */
export interface BossParts {
  boss: PgBoss;
  name: string;
  db: Database;
  wakeups: Wakeups;
  report: ReportError;
  startStandIn(): StandIn;
}

/**
 * The queue of a cluster. Only the first unfinished run of a thread has a job, whose id is the run's, and the
 * transaction that removes it sends the next. pg-boss's `key_strict_fifo` would not keep the order: it goes by when
 * transactions began, and lets a job pass one that is delayed.
 */
export class BossQueue implements RunQueue {
  readonly #parts: BossParts;
  readonly #held = new Map<HeldJob, Promise<void>>();
  readonly #stopping = new AbortController();
  readonly #stopped = new AbortController();
  #fetching: Promise<void> | undefined;
  #beating: Promise<void> | undefined;
  #wakeFetcher: (() => void) | undefined;
  #supervising: Promise<void> | undefined;
  #standIn: StandIn | undefined;

  constructor(parts: BossParts) {
    this.#parts = parts;
  }

  enqueue(tx: Sql, { threadId }: Job): Promise<void> {
    return this.#sendFirst(tx, threadId).then(() => undefined);
  }

  async withdraw(tx: Sql, { runId, threadId }: Pick<Job, "runId" | "threadId">): Promise<void> {
    await this.#replace(tx, runId, threadId);
  }

  committed(): void {
    this.#parts.wakeups.notify("queue");
  }

  work(execute: Execute, concurrency: number): void {
    this.#standIn = this.#parts.startStandIn();
    this.#fetching = this.#keepFetching(execute, concurrency);
    this.#beating = this.#keepBeating();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    this.#wakeFetcher?.();
    await this.#fetching;
    await Promise.all(this.#held.values());
    this.#stopped.abort();
    await Promise.all([this.#beating, this.#standIn?.stop()]);
  }

  /** Says whether it sent a job. pg-boss ignores one whose id it has. */
  async #sendFirst(tx: Sql, threadId: string): Promise<boolean> {
    const { boss, name, db } = this.#parts;
    const { runs, threads } = tablesOf(db);
    const text = `select id, due_at - created_at as delay, due_at, (select owner from ${threads} where id = $1) as owner
      from ${runs} where thread_id = $1 and ${UNFINISHED} order by position limit 1`;
    const [run] = await tx.query<{ id: string; delay: number; due_at: number; owner: string | null }>(text, [threadId]);
    if (run === undefined) return false;
    // A run with no delay must not wait for the database's clock to catch up with a server's.
    const timing = run.delay > 0 && { startAfter: new Date(run.due_at) };
    const priority = run.owner === null ? 0 : -(await this.#runsAhead(tx, run.owner, run.due_at));
    return (await boss.send(name, { threadId }, { id: run.id, db: within(tx), priority, ...timing })) !== null;
  }

  /** How many of an owner's runs are due before this time. A job ranks below those of owners who had fewer. */
  async #runsAhead(tx: Sql, owner: string, dueAt: number): Promise<number> {
    const { runs, threads } = tablesOf(this.#parts.db);
    const text = `select count(*) as n from ${runs} where ${UNFINISHED} and due_at < $2
      and thread_id in (select id from ${threads} where owner = $1)`;
    return (await tx.query<{ n: number }>(text, [owner, dueAt]))[0]?.n ?? 0;
  }

  async #replace(tx: Sql, runId: string, threadId: string): Promise<boolean> {
    await this.#parts.boss.deleteJob(this.#parts.name, runId, { db: within(tx) });
    return this.#sendFirst(tx, threadId);
  }

  /** One fetch fills all free places, where pg-boss's `work` would poll once for each. */
  async #keepFetching(execute: Execute, concurrency: number): Promise<void> {
    const { boss, name, wakeups, report } = this.#parts;
    const { signal } = this.#stopping;
    for await (const _ of changes(wakeups, "queue", signal)) {
      for (let full = true; full && !signal.aborted; ) {
        const batchSize = concurrency - this.#held.size;
        if (batchSize === 0) {
          await new Promise<void>((resolve) => {
            this.#wakeFetcher = resolve;
          });
          continue;
        }
        const jobs = (await boss.fetch<HeldJob["data"]>(name, { batchSize }).catch(report)) ?? [];
        for (const job of jobs) this.#held.set(job, this.#run(job, execute));
        full = jobs.length === batchSize;
      }
    }
  }

  async #run(job: HeldJob, execute: Execute): Promise<void> {
    const { report } = this.#parts;
    this.#standIn?.hold(job.id, job.data.threadId);
    const result = await execute(job.id).catch((error: unknown) => {
      report(error);
      return setTimeout(RETRY_MS, "unfinished" as const);
    });
    for (;;) {
      try {
        if (await this.#giveBack(job, result)) this.committed();
        break;
      } catch (error) {
        report(error);
        // The job then lapses, and another process picks it up.
        if (this.#stopping.signal.aborted) break;
        await setTimeout(RETRY_MS);
      }
    }
    this.#held.delete(job);
    if (![...this.#held.keys()].some(({ id }) => id === job.id)) this.#standIn?.release(job.id);
    this.#wakeFetcher?.();
  }

  /** Says whether that left a job to fetch. */
  async #giveBack(job: HeldJob, result: Awaited<ReturnType<Execute>>): Promise<boolean> {
    const { boss, name, db } = this.#parts;
    // If this commit is undone, the job comes round again and finds its run ended.
    if (result === "ended") return db.transaction("volatile", (tx) => this.#replace(tx, job.id, job.data.threadId));
    // Given the job and not its id, pg-boss leaves it alone if it has since gone to another process.
    await boss.fail(name, job);
    return true;
  }

  async #keepBeating(): Promise<void> {
    const { boss, name, db, report } = this.#parts;
    const { signal } = this.#stopped;
    let lastBeat = Number.NEGATIVE_INFINITY;
    let amnestyEnd = 0;
    while (!signal.aborted) {
      try {
        await (this.#held.size > 0 ? boss.touch(name, [...this.#held.keys()]) : db.query("select 1"));
        const now = performance.now();
        if (now - lastBeat > GAP_MS) amnestyEnd = now + AMNESTY_MS;
        lastBeat = now;
        // Upkeep can be slow, and must not hold up the next beat.
        if (now >= amnestyEnd) this.#supervising ??= this.#supervise();
      } catch (error) {
        report(error);
      }
      await setTimeout(BEAT_MS, undefined, { signal, ref: false }).catch(() => undefined);
    }
    await this.#supervising;
  }

  async #supervise(): Promise<void> {
    const { boss, name, report } = this.#parts;
    await boss.supervise(name).catch(report);
    this.#supervising = undefined;
  }
}
