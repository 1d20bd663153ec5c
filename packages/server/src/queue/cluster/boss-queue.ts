import { setTimeout } from "node:timers/promises";
import { isInUse } from "@pawl/savers";
import type { Database, Parameter, Sql } from "@pawl/storage";
import type { Db, Job as Fetched, JobAttempt, PgBoss } from "pg-boss";
import type { ReportError } from "../../protocol/errors.ts";
import { tablesOf, UNFINISHED } from "../../tables/format.ts";
import type { Execute, Job, RunQueue } from "../queue.ts";
import { changes, type Wakeups } from "../wakeups.ts";
import type { LeaseRenewer } from "./lease-renewer.ts";

/** How often a process looks for jobs whose runs no process has claimed. */
const LOOK_MS = 1000;

/** How long a process has, after it fetched a job, to claim the run. */
const CLAIM_SECONDS = 10;

/** A longer gap between two polls means that this process, and perhaps every other, was cut off from the database. */
const GAP_MS = 6000;

/** After a gap, the others get this long to renew their claims before any run is taken for abandoned. */
const RECOVERY_MS = 4000;

/** The pause before a job is handed out again after a fault, or before its return is tried again. */
const RETRY_MS = 1000;

/** How long a process waits before fetching after it has declined a job, so that another process gets that job. */
const HEAD_START_MS = 250;

type HeldJob = Fetched<Pick<Job, "threadId">>;

const within = (tx: Sql): Db => ({
  executeSql: async (text, values) => ({ rows: await tx.query(text, values as Parameter[]) }),
});

/** What the queue is made of. `name` is that of its queue in pg-boss. */
export interface BossParts {
  boss: PgBoss;
  schema: string;
  name: string;
  db: Database;
  wakeups: Wakeups;
  report: ReportError;
  startStandIn(): LeaseRenewer;
}

/**
 * The queue of a cluster. Only a thread's first unfinished run has a job, with the run's id, and the transaction that
 * removes it sends the next. pg-boss's `key_strict_fifo` would not keep the order: it orders by transaction start, and
 * lets a job overtake a delayed one. A job only delivers a run, and has no heartbeat. It is delivered again when the
 * claim on its run expires.
 */
export class BossQueue implements RunQueue {
  readonly #parts: BossParts;
  readonly #held = new Map<HeldJob, Promise<void>>();
  readonly #stopping = new AbortController();
  #fetching: Promise<void> | undefined;
  #reviving: Promise<void> | undefined;
  #wakeFetcher: (() => void) | undefined;
  #renewer: LeaseRenewer | undefined;
  #fetchFrom = 0;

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
    this.#renewer = this.#parts.startStandIn();
    this.#fetching = this.#keepFetching(execute, concurrency);
    this.#reviving = this.#keepReviving();
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    this.#wakeFetcher?.();
    await this.#fetching;
    await Promise.all(this.#held.values());
    await Promise.all([this.#reviving, this.#renewer?.stop()]);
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

  /**
   * How many of an owner's runs are due before this time. For fairness, a job ranks below those of owners with fewer.
   */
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

  /** One fetch fills all free concurrency slots, whereas pg-boss's `work` would poll once per slot. */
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
        if (performance.now() < this.#fetchFrom) await setTimeout(HEAD_START_MS);
        const jobs = (await boss.fetch<HeldJob["data"]>(name, { batchSize }).catch(report)) ?? [];
        for (const job of jobs) this.#held.set(job, this.#run(job, execute));
        full = jobs.length === batchSize;
      }
    }
  }

  async #run(job: HeldJob, execute: Execute): Promise<void> {
    const { report } = this.#parts;
    const result = await execute(job.id).catch((error: unknown) => {
      report(error);
      return setTimeout(RETRY_MS, "unfinished" as const);
    });
    // Processes that all decline a job would otherwise pass it around without pause.
    if (result === "declined") await setTimeout(RETRY_MS / 2);
    for (;;) {
      try {
        const leftJob = await this.#giveBack(job, result);
        if (result === "declined") this.#fetchFrom = performance.now() + HEAD_START_MS;
        if (leftJob) this.committed();
        break;
      } catch (error) {
        report(error);
        // Another process then finds the job abandoned.
        if (this.#stopping.signal.aborted) break;
        await setTimeout(RETRY_MS);
      }
    }
    this.#held.delete(job);
    this.#wakeFetcher?.();
  }

  /** Says whether that left a job to fetch. */
  async #giveBack(job: HeldJob, result: Awaited<ReturnType<Execute>>): Promise<boolean> {
    const { boss, name, db } = this.#parts;
    // If this commit is undone, the job is delivered again. A declined job goes to the back of the queue, or it would
    // block the jobs behind it in this process for ever.
    if (result !== "unfinished")
      return db.transaction("volatile", (tx) => this.#replace(tx, job.id, job.data.threadId));
    // Given the job and not its id, pg-boss leaves it alone if it has since gone to another process.
    await boss.fail(name, job);
    return true;
  }

  /**
   * Makes pg-boss redeliver the jobs of processes that died or froze. A needless redelivery only makes a worker wait.
   */
  async #keepReviving(): Promise<void> {
    const { boss, schema, name, db, report } = this.#parts;
    const { signal } = this.#stopping;
    // Without its quotes, a string's JSON is what `toColumn` makes of it.
    const threadId = `left(substr((job.data -> 'threadId')::text, 2), -1) collate "C"`;
    const abandoned = `select id, retry_count as "retryCount" from ${schema}.job where name = $1 and state = 'active'
      and started_on < now() - interval '${CLAIM_SECONDS} seconds' and not ${isInUse(db, threadId)}`;
    let lastLook = Number.NEGATIVE_INFINITY;
    let trustedFrom = 0;
    while (!signal.aborted) {
      try {
        const jobs = await db.query<JobAttempt>(abandoned, [name]);
        const now = performance.now();
        if (now - lastLook > GAP_MS) trustedFrom = now + RECOVERY_MS;
        lastLook = now;
        if (jobs.length > 0 && now >= trustedFrom) await boss.fail(name, jobs).then(() => this.committed());
      } catch (error) {
        report(error);
      }
      await setTimeout(LOOK_MS, undefined, { signal, ref: false }).catch(() => undefined);
    }
  }
}
