import type { AcquireOptions, GraphJson, ListOptions, SavedCheckpoint } from "@pawl/graph";
import { Codec, type Database, fromColumn, type Sql, toColumn } from "@pawl/storage";
import { Packer } from "../saver/packer.ts";
import {
  type ListThreadsOptions,
  Saver,
  type SaverOptions,
  type ThreadEditor,
  type ThreadInfo,
} from "../saver/saver.ts";
import { writeCommit } from "./commit.ts";
import { GroupCommit } from "./group-commit.ts";
import { HeadCache } from "./head-cache.ts";
import { type Claim, type LeaseObserver, Leases } from "./leases.ts";
import { type LoadedStep, RowReader, type Selection } from "./row-reader.ts";
import type { StoredVersion } from "./row-writer.ts";
import { SqlEditor } from "./sql-editor.ts";
import { SqlInbox } from "./sql-inbox.ts";
import { type LeaseContext, SqlLease } from "./sql-lease.ts";
import { digest, THREAD_FORMAT, type ThreadRow } from "./tables.ts";
import { isUnfinished, readProgress, type ThreadProgress } from "./thread-progress.ts";

const storedValue = ({ value }: StoredVersion): unknown => value;

/** Keeps threads in a database that it may share with others. */
export class SqlSaver extends Saver {
  readonly inbox: SqlInbox;
  readonly #db: Database;
  readonly #ownsDatabase: boolean;
  readonly #context: LeaseContext;
  readonly #leases: Leases;
  readonly #cache = new HeadCache();
  readonly #running = new Map<string, SqlLease>();
  /** The hashes of the drawings that the database is known to have. */
  readonly #drawings = new WeakMap<GraphJson, string>();

  constructor(db: Database, { classes }: SaverOptions = {}, ownsDatabase = false) {
    super();
    const codec = new Codec(classes);
    this.inbox = new SqlInbox(db, codec);
    this.#db = db;
    this.#ownsDatabase = ownsDatabase;
    this.#leases = new Leases(db);
    // SQLite's driver already puts waiting writes in one transaction.
    const group = db.dialect.name === "postgres" ? new GroupCommit(db) : undefined;
    this.#context = {
      db,
      codec,
      packer: new Packer(codec, false),
      inbox: this.inbox,
      write: (commit) => group?.write(commit) ?? writeCommit(db, commit),
      keepDrawing: (graph) => this.#keepDrawing(graph),
      release: (lease) => this.#leases.release(this.#cacheEnded(lease)),
      releaseWith: (lease, work) => this.#leases.releaseWith(this.#cacheEnded(lease), work),
    };
  }

  /** For the server, which renews leases from another thread while this one is blocked. */
  observeLeases(observer: LeaseObserver): void {
    this.#leases.observer = observer;
  }

  /** Whether it stores threads in a file or database other than the one at this path or URL. */
  keepsThreadsOutside(address: string): boolean {
    return !this.#db.isAt(":memory:") && !this.#db.isAt(address);
  }

  /** Makes the tables now, rather than on first use. */
  async setup(): Promise<void> {
    await this.#db.ensure(THREAD_FORMAT);
    await this.inbox.exists();
  }

  /** Gives up its threads and the connections that it opened. Runs that are still going can save no more. */
  async close(): Promise<void> {
    for (const lease of this.#running.values()) lease.active = false;
    await this.#leases.close();
    if (this.#ownsDatabase) await this.#db.close();
  }

  /** The same as `close`. */
  end(): Promise<void> {
    return this.close();
  }

  async acquire(threadId: string, options: AcquireOptions): Promise<SqlLease> {
    let lease: SqlLease | undefined;
    const onLost = (error: Error): void => {
      if (lease !== undefined) lease.active = false;
      options.onLost?.(error);
    };
    const claim = await this.#leases.take(threadId, { ...options, onLost }, () => this.#prepare(options.graph));
    const graph = (options.graph && this.#drawings.get(options.graph)) ?? claim.row.graph;
    lease = new SqlLease(this.#context, claim, this.#cache.at(threadId, claim.row.stamp), graph, options.runId);
    this.#running.set(threadId, lease);
    return lease;
  }

  async get(threadId: string, ns: string, checkpointId?: string): Promise<SavedCheckpoint | undefined> {
    const lease = this.#running.get(threadId);
    const step = lease?.active
      ? await this.#getHeld(lease, ns, checkpointId)
      : await this.#getChecked(threadId, ns, checkpointId);
    return step && this.#context.packer.unpack(step, storedValue);
  }

  async list(threadId: string, ns: string, { before, limit }: ListOptions): Promise<SavedCheckpoint[]> {
    const { steps } = await this.#read(threadId, ns, { before, limit: Math.min(limit, Number.MAX_SAFE_INTEGER) });
    return steps.map((step) => this.#context.packer.unpack(step, storedValue));
  }

  async getThreadGraph(threadId: string): Promise<GraphJson | undefined> {
    await this.#db.ensure(THREAD_FORMAT);
    const [row] = await this.#db.query<{ body: string }>(
      `select body from ${this.#db.table("graphs")}
      where hash = (select graph from ${this.#db.table("threads")} where id = $1)`,
      [toColumn(threadId)],
    );
    return row && JSON.parse(row.body);
  }

  /** The ids of the threads whose latest step has begun and not ended. Any that has an open interrupt is among them. */
  async listUnfinished(): Promise<string[]> {
    await this.#db.ensure(THREAD_FORMAT);
    const text = `select id from ${this.#db.table("threads")} t where ${isUnfinished(this.#db)}`;
    return (await this.#db.query<{ id: string }>(text)).map(({ id }) => fromColumn(id));
  }

  /** How far the threads have come that were saved since a time, or that have these ids. */
  async listProgress(since: number, ids: readonly string[]): Promise<ThreadProgress[]> {
    await this.#db.ensure(THREAD_FORMAT);
    return readProgress(this.#db, since, ids);
  }

  protected async readThreads(limit: number, before: ListThreadsOptions["before"]): Promise<ThreadInfo[]> {
    await this.#db.ensure(THREAD_FORMAT);
    const rows = await this.#db.query<{ id: string; created_at: number; updated_at: number }>(
      `select id, created_at, updated_at from ${this.#db.table("threads")}
      where updated_at is not null and (updated_at, id) < ($1, $2) order by updated_at desc, id desc limit $3`,
      [before?.updatedAt.getTime() ?? Number.MAX_SAFE_INTEGER, toColumn(before?.threadId ?? ""), limit],
    );
    return rows.map((row) => ({
      threadId: fromColumn(row.id),
      createdAt: new Date(row.created_at),
      updatedAt: new Date(row.updated_at),
    }));
  }

  protected async edit<T>(threadId: string, work: (thread: ThreadEditor) => T | Promise<T>): Promise<T> {
    const claim = await this.#leases.take(threadId, { onBusy: "wait" }, () => this.setup());
    try {
      const inbox = (await this.inbox.exists()) ? this.inbox : undefined;
      return await work(new SqlEditor(this.#db, this.#context.codec, claim, inbox));
    } finally {
      if (claim.empty) this.#cache.delete(threadId);
      await this.#leases.release(claim);
    }
  }

  async #prepare(graph: GraphJson | undefined): Promise<void> {
    await this.#db.ensure(THREAD_FORMAT);
    if (graph !== undefined && !this.#drawings.has(graph)) await this.#keepDrawing(graph);
  }

  async #keepDrawing(graph: GraphJson): Promise<string> {
    const known = this.#drawings.get(graph);
    if (known !== undefined) return known;
    const body = JSON.stringify(graph);
    const hash = digest(body);
    await this.#db.write(`insert into ${this.#db.table("graphs")} values ($1, $2) on conflict do nothing`, [
      hash,
      body,
    ]);
    this.#drawings.set(graph, hash);
    return hash;
  }

  /** Moves the cached state of a lease that is ending into the saver's cache. */
  #cacheEnded(lease: SqlLease): Claim {
    const { claim, cached } = lease;
    if (this.#running.get(claim.threadId) === lease) {
      this.#running.delete(claim.threadId);
      this.inbox.forgetSteeringCheck(claim.threadId);
      if (!claim.empty) this.#cache.set(claim.threadId, cached);
    }
    return claim;
  }

  /** Reads a thread whose lease this saver holds, and remembers the state so that the next commit can be a delta from it. */
  async #getHeld(lease: SqlLease, ns: string, id: string | undefined): Promise<LoadedStep | undefined> {
    const { claim, cached, recent } = lease;
    if (claim.empty) return undefined;
    let step = cached.find(ns, id);
    if (step === undefined) {
      const { stamp, steps } = await this.#read(claim.threadId, ns, { id, limit: 1 });
      [step] = steps;
      if (step !== undefined && id === undefined && stamp === cached.stamp) cached.setHead(ns, step);
    }
    if (step !== undefined) recent.add(step, storedValue);
    return step;
  }

  /** Reads from the cache only if the thread has not changed since. */
  async #getChecked(threadId: string, ns: string, id: string | undefined): Promise<LoadedStep | undefined> {
    const cached = this.#cache.get(threadId);
    if (cached?.find(ns, id) !== undefined && (await this.#row(this.#db, threadId))?.stamp === cached.stamp) {
      const step = cached.find(ns, id);
      if (step !== undefined) return step;
    }
    const { stamp, steps } = await this.#read(threadId, ns, { id, limit: 1 });
    const [step] = steps;
    if (step !== undefined && id === undefined) {
      const thread = this.#cache.at(threadId, stamp);
      thread.setHead(ns, step);
      this.#cache.set(threadId, thread);
    }
    return step;
  }

  async #row(sql: Sql, threadId: string): Promise<Pick<ThreadRow, "key" | "stamp"> | undefined> {
    const text = `select key, stamp from ${this.#db.table("threads")} where id = $1`;
    return (await sql.query<ThreadRow>(text, [toColumn(threadId)]))[0];
  }

  async #read(threadId: string, ns: string, which: Selection): Promise<{ stamp: string | null; steps: LoadedStep[] }> {
    await this.#db.ensure(THREAD_FORMAT);
    const reader = new RowReader(this.#db, this.#context.codec);
    const stamp = await this.#db.transaction("read", async (sql) => {
      const row = await this.#row(sql, threadId);
      if (row !== undefined) await reader.fetchSteps(sql, row.key, ns, which);
      return row?.stamp ?? null;
    });
    return { stamp, steps: reader.steps() };
  }
}
