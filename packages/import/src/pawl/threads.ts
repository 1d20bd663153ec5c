import { CONTENT_TABLES, CONTENTS, type ContentRow, type ThreadReplacement } from "@pawl/savers";
import { type Database, fromColumn, toColumn } from "@pawl/storage";
import type { CopiedThread, ThreadSource, ThreadVersion } from "../copy/copy-threads.ts";
import { ImportError } from "../copy/report.ts";
import type { InboxCopier } from "./inbox.ts";

interface ThreadRow {
  key: number;
  seq: number;
  stamp: string;
  graph: string | null;
  created_at: number;
  updated_at: number;
}

const IDS_IN_PAGE = 500;

/** A page ends at this many rows, or at this many characters. */
const PAGE = { rows: 1000, size: 2 ** 22 };

/** The columns by which each table's primary key orders a thread's rows. */
const KEYS = { checkpoints: ["ns", "seq"], log: ["checkpoint", "seq"], versions: ["seq"], blobs: ["hash"] } as const;

/** The threads of Pawl's saver. Their rows are copied as they are, whatever their format and the classes in them. */
export class PawlThreads implements ThreadSource {
  readonly #db: Database;
  readonly #threads: string;
  readonly #inbox: InboxCopier | undefined;

  constructor(db: Database, inbox: InboxCopier | undefined) {
    this.#db = db;
    this.#threads = db.table("threads");
    this.#inbox = inbox;
  }

  /** The queries for the ids of threads that have saved something, and of those that have only been sent something. */
  #idQueries(): string[] {
    const saved = `select id from ${this.#threads} where seq > 0`;
    const sentTo = `select distinct thread_id as id from ${this.#inbox?.table} i
      where taken is null and not exists (${saved} and id = i.thread_id)`;
    return this.#inbox === undefined ? [saved] : [saved, sentTo];
  }

  async count(): Promise<number> {
    const text = `select count(*) as n from (${this.#idQueries().join(" union all ")}) as ids`;
    return (await this.#db.query<{ n: number }>(text))[0]?.n ?? 0;
  }

  async *ids(): AsyncGenerator<string> {
    for (const query of this.#idQueries()) {
      const text = `select id from (${query}) as ids where id > $1 order by id limit ${IDS_IN_PAGE}`;
      for (let after: string | undefined = ""; after !== undefined; ) {
        const page: { id: string }[] = await this.#db.query(text, [after]);
        for (const { id } of page) yield fromColumn(id);
        after = page.at(-1)?.id;
      }
    }
  }

  idInTarget(threadId: string): string {
    return threadId;
  }

  async versionOf(threadId: string): Promise<ThreadVersion> {
    const row = await this.#row(threadId);
    const sent = (await this.#inbox?.versionOf(threadId)) ?? "";
    return { head: "", version: `${row?.created_at} ${row?.stamp}${sent}`, stamp: row?.stamp };
  }

  async follows(threadId: string, version: string): Promise<boolean> {
    return version.startsWith(`${(await this.#row(threadId))?.created_at} `);
  }

  async copy(threadId: string, target: ThreadReplacement): Promise<CopiedThread> {
    const row = await this.#row(threadId);
    const also = await this.#inbox?.read(threadId);
    if (row === undefined) {
      if (!(await this.#inbox?.versionOf(threadId))) {
        throw new ImportError("SOURCE_IN_USE", "It was deleted while the import ran.");
      }
      return { empty: true, stamp: "", createdAt: Date.now(), updatedAt: Date.now(), also };
    }
    for (const table of CONTENT_TABLES) {
      for await (const rows of this.#pages(table, row.key)) await target.addRows(table, rows);
    }
    const text = `select hash, body from ${this.#db.table("graphs")} where hash = $1`;
    const [graph] = await this.#db.query<{ hash: string; body: string }>(text, [row.graph]);
    return { stamp: row.stamp, seq: row.seq, graph, createdAt: row.created_at, updatedAt: row.updated_at, also };
  }

  async #row(threadId: string): Promise<ThreadRow | undefined> {
    const text = `select key, seq, stamp, graph, created_at, updated_at from ${this.#threads} where id = $1 and seq > 0`;
    return (await this.#db.query<ThreadRow>(text, [toColumn(threadId)]))[0];
  }

  async *#pages(table: keyof typeof KEYS, thread: number): AsyncGenerator<ContentRow[]> {
    const keys: readonly string[] = KEYS[table];
    const text = `select ${CONTENTS[table]} from (
        select *, sum(length(body)) over (order by ${keys}) - length(body) as preceding_size from (
          select * from ${this.#db.table(table)} where thread = $1 and (${keys}) > (${keys.map((_, at) => `$${at + 2}`)})
          order by ${keys} limit ${PAGE.rows}) as candidates) as measured
      where preceding_size < ${PAGE.size} order by ${keys}`;
    for (let after = keys.map((key): string | number => (key === "seq" ? -1 : "")); ; ) {
      const rows = await this.#db.query<ContentRow>(text, [thread, ...after]);
      const last = rows.at(-1);
      if (last === undefined) return;
      yield rows;
      if (rows.length < PAGE.rows && rows.reduce((size, { body }) => size + body.length, 0) < PAGE.size) return;
      after = keys.map((key) => Reflect.get(last, key));
    }
  }
}
