import type { GraphJson, ThreadEntry, ThreadLease } from "@pawl/graph";
import { type Codec, type Database, type Sql, toColumn } from "@pawl/storage";
import { LeaseLostError } from "../saver/errors.ts";
import { keysTakenBy, type PackedEntry, type Packer } from "../saver/packer.ts";
import { RecentStates } from "../saver/recent-states.ts";
import type { Commit, ThreadChange } from "./commit.ts";
import type { CachedThread } from "./head-cache.ts";
import type { Claim } from "./leases.ts";
import { RowWriter, type StoredVersion } from "./row-writer.ts";
import type { SqlInbox } from "./sql-inbox.ts";
import { CONTENT_TABLES, noRows, type Rows } from "./tables.ts";

/** What a lease uses of its saver. */
export interface LeaseContext {
  readonly db: Database;
  readonly codec: Codec;
  readonly packer: Packer;
  readonly inbox: SqlInbox;
  /** Resolves once the commit is durable. */
  write(commit: Commit): Promise<void>;
  /** Stores a graph's drawing, and gives its hash. */
  keepDrawing(graph: GraphJson): Promise<string>;
  release(lease: SqlLease): Promise<void>;
  releaseWith<T>(lease: SqlLease, work: (sql: Sql) => Promise<T>): Promise<T>;
}

interface Batch {
  readonly rows: Rows;
  readonly entries: PackedEntry<StoredVersion>[];
  size: number;
}

const emptyBatch = (): Batch => ({ rows: noRows(), entries: [], size: 0 });

/** A run's hold on a thread in a database. */
export class SqlLease implements ThreadLease {
  readonly claim: Claim;
  /** Updated by each commit, so it is current for as long as the lease is `active`. */
  readonly cached: CachedThread;
  readonly recent = new RecentStates<StoredVersion>();
  /** False once the lease has ended, or a commit has failed and may or may not have been saved. */
  active = true;
  readonly #context: LeaseContext;
  readonly #run: Pick<ThreadChange, "graph" | "run_id" | "run_start">;
  #seq: number;
  #staged = emptyBatch();

  constructor(context: LeaseContext, claim: Claim, cached: CachedThread, graph: string | null, runId?: string) {
    this.#context = context;
    this.claim = claim;
    this.cached = cached;
    const { row } = claim;
    const id = runId === undefined ? null : toColumn(runId);
    this.#run = { graph, run_id: id, run_start: id !== null && id === row.run_id ? row.run_start : row.seq };
    this.#seq = row.seq;
  }

  /** Records the graph that saves from now on, for a caller that took the lease before it knew the graph. */
  async setGraph(graph: GraphJson): Promise<void> {
    this.#run.graph = await this.#context.keepDrawing(graph);
  }

  /** Throws unless the thread is still held, and keeps it from being taken over until the transaction ends. */
  async confirm(transaction: Sql): Promise<void> {
    const { db } = this.#context;
    const { row, holder, threadId } = this.claim;
    const lock = db.dialect.name === "postgres" ? "for share" : "";
    const text = `select key from ${db.table("threads")} where key = $1 and holder = $2 ${lock}`;
    if ((await transaction.query(text, [row.key, holder])).length === 0) throw new LeaseLostError(threadId);
  }

  stage(entries: readonly ThreadEntry[]): void {
    const writer = new RowWriter(this.#context.codec, this.#seq, this.cached.blobs);
    const packed = this.recent.pack(this.#context.packer, entries, writer.keep, writer.write);
    const staged = this.#staged;
    this.#context.inbox.forgetSteeringCheck(this.claim.threadId);
    this.#seq = writer.seq;
    staged.size += writer.size;
    for (const entry of packed) staged.entries.push(entry);
    for (const table of CONTENT_TABLES) {
      for (const row of writer.rows[table]) (staged.rows[table] as unknown[]).push(row);
    }
  }

  /** `persist` may repeat a write that is known not to have been saved. */
  async commit(persist?: (write: () => Promise<void>) => Promise<void>): Promise<void> {
    if (!this.active) throw new LeaseLostError(this.claim.threadId);
    const { rows, entries, size } = this.#staged;
    if (entries.length === 0) return;
    this.#staged = emptyBatch();
    // The same text is often staged twice, as a task's result and as the delta that follows from it.
    const blobs = new Map(rows.blobs.toReversed().map((row) => [row.hash, row]));
    rows.blobs = [...blobs.values()];
    const stamp = `${this.claim.holder}.${this.#seq}`;
    const change = { ...this.#run, seq: this.#seq, stamp };
    const inbox = this.#context.inbox.changeFor(this.claim.threadId, keysTakenBy(entries));
    const write = (): Promise<void> => this.#context.write({ claim: this.claim, change, rows, inbox });
    try {
      await (persist ? persist(write) : write());
    } catch (error) {
      this.active = false;
      throw error;
    }
    this.claim.empty = false;
    this.cached.advance(stamp, entries, [...blobs.keys()], size);
  }

  release(): Promise<void> {
    this.active = false;
    return this.#context.release(this);
  }

  /** Gives the thread up in one transaction with `work`, if it is still held. After a failure, `release` is still due. */
  releaseWith<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    this.active = false;
    return this.#context.releaseWith(this, work);
  }
}
