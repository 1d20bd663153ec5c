import type { Usage } from "@pawl/base";
import type { Interrupt, RunEvent } from "@pawl/graph";
import type { SqlLease } from "@pawl/savers";
import type { Database, Sql } from "@pawl/storage";
import type { Failure } from "../protocol/errors.ts";
import { type JsonObject, toJson } from "../protocol/json.ts";
import type { RunRequest } from "../protocol/run-request.ts";
import type { User } from "../settings/options.ts";
import { ownerColumn, tablesOf, UNFINISHED } from "./format.ts";
import { setInterrupts } from "./open-interrupts.ts";
import type { Page, RestingStatus, Threads } from "./threads.ts";
import { UsageColumns, usageColumn } from "./usage-columns.ts";

export const RUN_STATUSES = ["pending", "running", "success", "error", "interrupted"] as const;

export type RunStatus = (typeof RUN_STATUSES)[number];

/** "interrupt" keeps what a run has saved. "rollback" removes that, and the run. */
export type CancelAction = "interrupt" | "rollback";

export const isUnfinished = (status: RunStatus): boolean => status === "pending" || status === "running";

/** The context that a request gave, without its assistant's defaults. */
export interface OwnContext {
  values: JsonObject;
  /** The keys whose values may differ from those of the run that it continues. */
  replaces: string[];
}

/** Why the server runs a thread that no request asked it to. */
export type WakeCause = "timer" | "signal" | "steering";

/** What a run was asked to do. Only its context changes after it is accepted, and only before it first executes. */
export interface NewRun {
  threadId: string;
  assistantId: string;
  graphId: string;
  user: User | undefined;
  strategy: "enqueue" | "reject" | CancelAction;
  metadata: JsonObject;
  request: RunRequest;
  /** Set if its answer had no id, and there was not exactly one open interrupt. Such a run fails. */
  unboundResume?: { openIds: string[] } | undefined;
  /** Set while a run without new input has yet to inherit a context. */
  ownContext?: OwnContext | undefined;
  /** Whether it took over the unfinished work of an earlier run. */
  continues?: boolean | undefined;
  /** Set if it starts with no request at hand, so that `user` may be out of date. */
  unattended?: boolean | undefined;
  /** Set if the server started it by itself. See `Wake`. */
  woken?: { cause: WakeCause; tries: number; firstRunId: string } | undefined;
}

/** Which part of a graph's state is its output. */
export type OutputShape = Partial<Pick<RunEvent, "outputKeys" | "valueKey">>;

/** All that changes as a run goes on. */
export interface RunProgress {
  id: string;
  status: RunStatus;
  /** How often it has been claimed. */
  attempts: number;
  /** How many attempts ended without recording an outcome, because their process died. */
  crashes: number;
  cancelled: boolean;
  cancelReason: string | undefined;
  lastEventId: number;
  eventsExpired: boolean;
  /** The checkpoint at which it left its thread. Undefined if it was refused before any node ran. */
  checkpointId: string | undefined;
  failure: Failure | undefined;
  /** Set once it has ended, if its graph had started. */
  outputShape?: OutputShape | undefined;
  createdAt: number;
  updatedAt: number;
}

export type RunRecord = NewRun & RunProgress;

/** One attempt of a run. */
export interface RunAttempt extends Pick<RunProgress, "crashes" | "cancelled" | "lastEventId"> {
  runId: string;
  threadId: string;
  attempt: number;
  /** The claim on the run: every write of the attempt checks that it still holds, and nothing else is renewed. */
  lease: SqlLease;
}

/** How a run ends. Without `threadStatus`, its thread keeps the status and the wake that it had. */
export interface RunEnding extends Pick<RunProgress, "failure" | "checkpointId" | "outputShape"> {
  status: "success" | "error" | "interrupted";
  threadStatus: RestingStatus | undefined;
  /** Those that the thread has open, if it could be read. */
  interrupts?: readonly Interrupt[];
  usage?: Usage | undefined;
  /** Runs last in the transaction that ends the run. */
  followUp?: ((tx: Sql, cancelled: boolean) => Promise<void>) | undefined;
}

interface Row extends Pick<RunProgress, "id" | "status" | "attempts" | "crashes"> {
  cancel: CancelAction | "";
  cancel_reason: string | null;
  last_event: number;
  events_expired: number;
  checkpoint_id: string | null;
  failure: string | null;
  output_shape: string | null;
  created_at: number;
  updated_at: number;
}

const toProgress = (row: Row): RunProgress => ({
  id: row.id,
  status: row.status,
  attempts: row.attempts,
  crashes: row.crashes,
  cancelled: row.cancel !== "",
  cancelReason: row.cancel_reason ?? undefined,
  lastEventId: row.last_event,
  eventsExpired: row.events_expired === 1,
  checkpointId: row.checkpoint_id ?? undefined,
  failure: row.failure === null ? undefined : JSON.parse(row.failure),
  outputShape: row.output_shape ? JSON.parse(row.output_shape) : undefined,
  createdAt: row.created_at,
  updatedAt: row.updated_at,
});

const toRecord = (row: Row & { asked: string }): RunRecord => ({ ...JSON.parse(row.asked), ...toProgress(row) });

/** A query that has not been sent yet. */
interface ProgressQuery {
  ids: Set<string>;
  found: Promise<Map<string, RunProgress>>;
}

const AT_ATTEMPT = "id = $1 and attempts = $2 and status = 'running'";

/** The table of runs. */
export class Runs {
  readonly #db: Database;
  readonly #threads: Threads;
  readonly #tables: ReturnType<typeof tablesOf>;
  readonly #select: string;
  #asking: ProgressQuery | undefined;

  constructor(db: Database, threads: Threads) {
    this.#db = db;
    this.#threads = threads;
    this.#tables = tablesOf(db);
    this.#select = `select r.*, asked from ${this.#tables.runs} r join ${this.#tables.requests} on run_id = id`;
  }

  async get(id: string, sql: Sql = this.#db): Promise<RunRecord | undefined> {
    return (await sql.query<Row & { asked: string }>(`${this.#select} where id = $1`, [id])).map(toRecord)[0];
  }

  /** Every stream and every running run asks once a second, so those that ask in one tick share a query. */
  async progress(id: string): Promise<RunProgress | undefined> {
    this.#asking ??= this.#askSoon();
    this.#asking.ids.add(id);
    return (await this.#asking.found).get(id);
  }

  #askSoon(): ProgressQuery {
    const ids = new Set<string>();
    const found = new Promise((resolve) => process.nextTick(resolve)).then(async () => {
      this.#asking = undefined;
      const text = `select * from ${this.#tables.runs} where id ${this.#db.dialect.among("$1", "text")}`;
      const rows = await this.#db.query<Row>(text, [JSON.stringify([...ids])]);
      return new Map(rows.map((row) => [row.id, toProgress(row)]));
    });
    return { ids, found };
  }

  async list(threadId: string, query: Page & { status?: RunStatus | undefined }): Promise<RunRecord[]> {
    const text = `${this.#select} where thread_id = $1 and ($2 = '' or status = $2) order by position desc limit $3 offset $4`;
    const parameters = [threadId, query.status ?? "", query.limit, query.offset];
    return (await this.#db.query<Row & { asked: string }>(text, parameters)).map(toRecord);
  }

  /** The id of a thread's latest run. */
  async latestId(sql: Sql, threadId: string): Promise<string | undefined> {
    const text = `select id from ${this.#tables.runs} where thread_id = $1 order by position desc limit 1`;
    return (await sql.query<{ id: string }>(text, [threadId]))[0]?.id;
  }

  /** The runs that left a thread at a checkpoint, latest first. */
  async endedAt(threadId: string, checkpointId: string): Promise<RunRecord[]> {
    const text = `${this.#select} where thread_id = $1 and checkpoint_id = $2 order by position desc`;
    return (await this.#db.query<Row & { asked: string }>(text, [threadId, checkpointId])).map(toRecord);
  }

  /** Some of a thread's runs after a position, in order. */
  async after(threadId: string, position: number): Promise<(RunProgress & { position: number })[]> {
    const text = `select * from ${this.#tables.runs} where thread_id = $1 and position > $2
      and events_expired = 0 order by position limit 100`;
    const rows = await this.#db.query<Row & { position: number }>(text, [threadId, position]);
    return rows.map((row) => ({ ...toProgress(row), position: row.position }));
  }

  /** The ids of a thread's unfinished runs, in order. */
  async unfinishedOf(threadId: string, sql: Sql = this.#db): Promise<string[]> {
    const text = `select id from ${this.#tables.runs} where thread_id = $1 and ${UNFINISHED} order by position`;
    return (await sql.query<{ id: string }>(text, [threadId])).map(({ id }) => id);
  }

  /** An owner's runs with the given ids, or without ids those that are unfinished. */
  find(query: {
    owner: string | undefined;
    threadId: string | undefined;
    ids: string[] | undefined;
  }): Promise<Pick<RunRecord, "id" | "threadId" | "status">[]> {
    const { owner, threadId = "", ids } = query;
    const { runs, threads } = this.#tables;
    const text = `select id, thread_id as "threadId", status from ${runs}
      where ${ids ? `id ${this.#db.dialect.among("$3", "text")}` : UNFINISHED} and ($1 = '' or thread_id = $1)
      and ($2 = '' or (select owner from ${threads} t where t.id = thread_id) = $2)`;
    return this.#db.query(text, [threadId, ownerColumn(owner) ?? "", ...(ids ? [JSON.stringify(ids)] : [])]);
  }

  /** The latest failure on a thread. That of a run which was turned down counts only if there is no other. */
  async lastFailure(threadId: string): Promise<Failure | undefined> {
    const text = `select * from ${this.#tables.runs} where thread_id = $1 and status = 'error'
      order by checkpoint_id is null, position desc limit 1`;
    return (await this.#db.query<Row>(text, [threadId])).map(toProgress)[0]?.failure;
  }

  /** How many unfinished runs an owner has asked for, or everyone. */
  async countUnfinished(sql: Sql, owner: string | undefined): Promise<number> {
    const { runs, threads } = this.#tables;
    const whose = owner === undefined ? "" : `and (select owner from ${threads} t where t.id = thread_id) = $1`;
    const text = `select count(*) as n from ${runs} where ${UNFINISHED} and woken = 0 ${whose}`;
    return (await sql.query<{ n: number }>(text, owner === undefined ? [] : [ownerColumn(owner)]))[0]?.n ?? 0;
  }

  /** How many runs are executing, are due and waiting, and are not yet due. */
  async depth(): Promise<Record<"running" | "waiting" | "delayed", number>> {
    const text = `select case when status = 'running' then status when due_at > $1 then 'delayed' else 'waiting' end as state,
      count(*) as n from ${this.#tables.runs} where ${UNFINISHED} group by 1`;
    const rows = await this.#db.query<{ state: string; n: number }>(text, [Date.now()]);
    return { running: 0, waiting: 0, delayed: 0, ...Object.fromEntries(rows.map(({ state, n }) => [state, n])) };
  }

  async insert(tx: Sql, id: string, position: number, run: NewRun, delayMs: number): Promise<RunRecord> {
    const text = `insert into ${this.#tables.runs} (id, thread_id, position, status, created_at, updated_at, due_at, woken)
      values ($1, $2, $3, 'pending', $4, $4, $5, $6) returning *`;
    const now = Date.now();
    const [row] = await tx.query<Row>(text, [id, run.threadId, position, now, now + delayMs, run.woken ? 1 : 0]);
    await tx.query(`insert into ${this.#tables.requests} values ($1, $2)`, [id, toJson(run)]);
    return { ...run, ...toProgress(row as Row) };
  }

  /** Stores the context that a run executes with, for its later attempts and for the runs that continue it. */
  async saveContext({ runId, lease }: RunAttempt, run: NewRun): Promise<void> {
    const { threadId, assistantId, graphId, user, strategy, metadata, request, continues, unattended } = run;
    const asked: NewRun = { threadId, assistantId, graphId, user, strategy, metadata, request, continues, unattended };
    await this.#db.transaction("write", async (tx) => {
      await lease.confirm(tx);
      await tx.query(`update ${this.#tables.requests} set asked = $2 where run_id = $1`, [runId, toJson(asked)]);
    });
  }

  /** Ends a run that never started. Any other is only marked, for its executor to end. The thread must be locked. */
  async cancel(tx: Sql, id: string, action: CancelAction, reason?: string): Promise<"ended" | "marked"> {
    const text = `update ${this.#tables.runs} set cancel = case when cancel = 'rollback' then cancel else $2 end,
      cancel_reason = coalesce(cancel_reason, $4),
      status = case when attempts = 0 then 'interrupted' else status end, updated_at = $3 where id = $1 returning attempts`;
    const [row] = await tx.query<{ attempts: number }>(text, [id, action, Date.now(), reason ?? null]);
    if (row?.attempts !== 0) return "marked";
    if (action === "rollback") await this.#remove(tx, id);
    return "ended";
  }

  /** Begins the next attempt of an unfinished run, whose thread is held. Its events go on from the last of its thread. */
  async begin({ id, threadId }: RunRecord, lease: SqlLease): Promise<RunAttempt | undefined> {
    const { runs, threads } = this.#tables;
    const text = `update ${runs} set attempts = attempts + 1, status = 'running', updated_at = $3,
      crashes = crashes + case when status = 'running' then 1 else 0 end,
      last_event = case when attempts = 0 then (select last_event from ${threads} where id = $2) else last_event end
      where id = $1 and ${UNFINISHED} returning *`;
    async function take(tx: Sql): Promise<Row[]> {
      await lease.confirm(tx);
      return tx.query<Row>(text, [id, threadId, Date.now()]);
    }
    // A process can survive a PostgreSQL crash, so its claim must too. This commit therefore waits for the disk.
    const rows = await this.#db.transaction(this.#db.dialect.name === "postgres" ? "write" : "volatile", take);
    const [run] = rows.map(toProgress);
    return run && { ...run, runId: id, threadId, attempt: run.attempts, lease };
  }

  /** Gives a run back unfinished with its thread, which does not count as a crash. */
  async release({ runId, attempt, lease }: Pick<RunAttempt, "runId" | "attempt" | "lease">): Promise<void> {
    const text = `update ${this.#tables.runs} set status = 'pending' where ${AT_ATTEMPT}`;
    await lease.releaseWith((tx) => tx.query(text, [runId, attempt]));
  }

  /** Ends a run and frees its thread, together. False if the run is to be rolled back instead. */
  end(
    runAttempt: RunAttempt,
    { status, failure, checkpointId, threadStatus, interrupts, usage, outputShape, followUp }: RunEnding,
  ): Promise<boolean> {
    const text = `update ${this.#tables.runs} set status = $3, failure = $4, checkpoint_id = $5, updated_at = $6, usage = $7,
      output_shape = $8 where ${AT_ATTEMPT} and cancel <> 'rollback' returning last_event, cancel`;
    const ending = [
      status,
      failure ? JSON.stringify(failure) : null,
      checkpointId ?? null,
      Date.now(),
      usageColumn(usage),
      outputShape ? JSON.stringify(outputShape) : null,
    ];
    return runAttempt.lease.releaseWith(async (tx) => {
      await this.#threads.lock(tx, runAttempt.threadId);
      const [row] = await tx.query<Pick<Row, "last_event" | "cancel">>(text, [
        runAttempt.runId,
        runAttempt.attempt,
        ...ending,
      ]);
      if (row) await this.#leaveThread(tx, runAttempt.threadId, row.last_event, threadStatus, interrupts);
      if (row) await followUp?.(tx, row.cancel !== "");
      return row !== undefined;
    });
  }

  /** Removes a run that has been rolled back, unless another attempt has begun. Its thread keeps what it had used. */
  discard({ runId, attempt, threadId }: RunAttempt, usage: Usage | undefined): Promise<void> {
    return this.#db.transaction("write", async (tx) => {
      await this.#threads.lock(tx, threadId);
      const text = `delete from ${this.#tables.runs} where ${AT_ATTEMPT} returning last_event`;
      const [row] = await tx.query<Pick<Row, "last_event">>(text, [runId, attempt]);
      if (row === undefined) return;
      if (usage !== undefined) await new UsageColumns(this.#db).addRolledBack(tx, threadId, usage);
      await this.#leaveThread(tx, threadId, row.last_event, undefined);
      await this.#remove(tx, runId);
    });
  }

  /** Removes a run that has ended. */
  delete(id: string): Promise<void> {
    return this.#db.transaction("write", (tx) => this.#remove(tx, id));
  }

  async #leaveThread(
    tx: Sql,
    threadId: string,
    lastEventId: number,
    status: RestingStatus | undefined,
    interrupts?: RunEnding["interrupts"],
  ): Promise<void> {
    const parameters = [threadId, lastEventId, status ?? null];
    const awake = status === undefined ? "" : ", wake_at = null, wake = null";
    const text = `update ${this.#tables.threads} set last_event = $2, status = coalesce($3, status)${awake}
      ${setInterrupts(this.#db, threadId, interrupts, parameters)} where id = $1`;
    await tx.query(text, parameters);
  }

  async #remove(tx: Sql, id: string): Promise<void> {
    const { runs, requests, events } = this.#tables;
    await tx.query(`delete from ${runs} where id = $1`, [id]);
    for (const table of [requests, events]) await tx.query(`delete from ${table} where run_id = $1`, [id]);
  }
}
