import { type Inbox, type InboxItem, STEERING } from "@pawl/graph";
import { type Codec, type Component, type Database, fromColumn, type Sql, toColumn } from "@pawl/storage";
import { checkRoom, restoreItem, storeItem } from "../saver/inbox-limits.ts";
import { InboxWatchers } from "../saver/inbox-watchers.ts";

/** How often a process that waits for signals looks for those of other processes. */
const POLL_MS = 200;

/**
 * The inbox's table. `taken` is the thread's `seq` after the commit that delivered the item. `noticed` is set by a server
 * once it has woken the thread for the item, or seen that there is no need.
 */
export const INBOX_FORMAT: Component = {
  name: "inbox",
  migrations(db) {
    const [inbox, text] = [db.table("inbox"), db.dialect.sortedText];
    return [
      [
        `create table ${inbox} (seq ${db.dialect.serialKey}, thread_id ${text} not null, key ${text} not null,
          name ${text} not null, id ${text}, sent_at bigint not null, taken bigint, noticed integer not null default 0,
          size integer not null, body text not null, unique (thread_id, name, id))`,
        `create index pawl_inbox_waiting on ${inbox} (thread_id, name, seq) where taken is null`,
        `create index pawl_inbox_unnoticed on ${inbox} (seq) where taken is null and noticed = 0`,
      ],
    ];
  },
};

/** The statement that marks items as delivered. The arguments are its SQL for the thread's id, the keys and `taken`. */
export const markTaken = (db: Database, threadId: string, keys: string, seq: string): string =>
  `update ${db.table("inbox")} set taken = ${seq}
  where thread_id = ${threadId} and taken is null and key ${db.dialect.among(keys, "text")}`;

/** The condition that a thread, whose id is this SQL, has a steered message waiting. */
export const isSteered = (db: Database, threadId: string): string =>
  `exists (select from ${db.table("inbox")} where thread_id = ${threadId} and name = '${STEERING}' and taken is null)`;

/** What a commit has to do with the inbox. */
export interface InboxChange {
  /** The keys of the items that it delivers. */
  readonly taken: readonly string[];
  /** Called if the commit finds that no steered message is waiting. Only PostgreSQL checks, in the same statement. */
  readonly onEmpty: (() => void) | undefined;
}

interface Row {
  key: string;
  id: string | null;
  sent_at: number;
  body: string;
}

/** The inbox of a saver that has a database. */
export class SqlInbox implements Inbox {
  readonly #db: Database;
  readonly #codec: Codec;
  readonly #table: string;
  readonly #watchers = new InboxWatchers();
  /** For each watched thread that has items waiting, what they were at the last poll. */
  #seen = new Map<string, string>();
  /**
   * A run reads its steered messages straight after a commit, so the commit checks for them and saves a query. By thread:
   * the check of the last commit, `confirmed` once it has found none. It is removed when it is used or may be out of date.
   */
  readonly #steeringChecks = new Map<string, { confirmed: boolean }>();
  #timer: NodeJS.Timeout | undefined;
  #made: Promise<void> | undefined;
  #exists = false;

  constructor(db: Database, codec: Codec) {
    this.#db = db;
    this.#codec = codec;
    this.#table = db.table("inbox");
  }

  /** Makes the table if it can. A reader, or a role that may make no table, works without one until something is sent. */
  async exists(): Promise<boolean> {
    if (this.#exists) return true;
    this.#made ??= this.#db.ensure(INBOX_FORMAT).catch(() => undefined);
    await this.#made;
    this.#exists = await this.#db.has(INBOX_FORMAT);
    return this.#exists;
  }

  async add(threadId: string, given: InboxItem): Promise<boolean> {
    const item = storeItem(this.#codec, given);
    const place = [toColumn(threadId), toColumn(item.name), item.id === undefined ? null : toColumn(item.id)];
    await this.#db.ensure(INBOX_FORMAT);
    const added = await this.#db.transaction("write", async (sql) => {
      const known = `select seq from ${this.#table} where thread_id = $1 and name = $2 and id = $3`;
      if (item.id !== undefined && (await sql.query(known, place)).length > 0) return false;
      const load = `select count(*) as count, coalesce(sum(size), 0) as size from ${this.#table}
        where thread_id = $1 and taken is null`;
      const [waiting] = await sql.query<{ count: number; size: number }>(load, place.slice(0, 1));
      checkRoom(threadId, waiting as { count: number; size: number }, item);
      const insert = `insert into ${this.#table} (thread_id, name, id, key, sent_at, size, body)
        values ($1, $2, $3, $4, $5, $6, $7) on conflict do nothing returning seq`;
      return (await sql.query(insert, [...place, item.key, item.sentAt, item.body.length, item.body])).length > 0;
    });
    this.forgetSteeringCheck(threadId);
    if (added) this.#watchers.notify(threadId);
    return added;
  }

  async read(threadId: string, name: string): Promise<InboxItem[]> {
    if (name === STEERING && this.#steeringChecks.get(threadId)?.confirmed && this.#steeringChecks.delete(threadId))
      return [];
    if (!this.#exists && !(await this.exists())) return [];
    const text = `select key, id, sent_at, body from ${this.#table}
      where thread_id = $1 and name = $2 and taken is null order by seq`;
    const rows = await this.#db.query<Row>(text, [toColumn(threadId), toColumn(name)]);
    return rows.map((row) => this.#toItem(row, name));
  }

  /** The oldest of a thread's waiting items of any name, and how many there are in all. */
  async peek(threadId: string, limit: number): Promise<{ count: number; items: InboxItem[] }> {
    if (!(await this.exists())) return { count: 0, items: [] };
    const waiting = `from ${this.#table} where thread_id = $1 and taken is null`;
    const text = `select key, name, id, sent_at, body, (select count(*) ${waiting}) as count ${waiting} order by seq limit $2`;
    const rows = await this.#db.query<Row & { name: string; count: number }>(text, [toColumn(threadId), limit]);
    return { count: rows[0]?.count ?? 0, items: rows.map((row) => this.#toItem(row, fromColumn(row.name))) };
  }

  #toItem({ key, id, sent_at: sentAt, body }: Row, name: string): InboxItem {
    return restoreItem(this.#codec, { key, name, id: id === null ? undefined : fromColumn(id), sentAt, body });
  }

  /** For a commit that is about to be sent, and delivers these items. */
  changeFor(threadId: string, taken: readonly string[]): InboxChange {
    if (!this.#exists) return { taken, onEmpty: undefined };
    const finding = { confirmed: false };
    this.#steeringChecks.set(threadId, finding);
    return { taken, onEmpty: () => Object.assign(finding, { confirmed: true }) };
  }

  /** Forgets what the thread's last commit found, as its run has moved on. */
  forgetSteeringCheck(threadId: string): void {
    this.#steeringChecks.delete(threadId);
  }

  async forget(threadId: string, key: string): Promise<void> {
    await this.#db.write(`delete from ${this.#table} where thread_id = $1 and key = $2`, [toColumn(threadId), key]);
  }

  watch(threadId: string, onChange: () => void): () => void {
    const remove = this.#watchers.add(threadId, onChange);
    this.#schedulePoll();
    return () => {
      remove();
      if (!this.#watchers.isEmpty) return;
      clearTimeout(this.#timer);
      this.#timer = undefined;
    };
  }

  #schedulePoll(): void {
    if (this.#watchers.isEmpty) return;
    this.#timer ??= setTimeout(async () => {
      // Keep polling through an outage. After `close`, wake the waiters, so that their next read throws the error.
      await this.#poll().catch((error: { code?: string }) => {
        if (error.code === "DATABASE_CLOSED") for (const id of this.#watchers.threadIds) this.#watchers.notify(id);
      });
      this.#timer = undefined;
      this.#schedulePoll();
    }, POLL_MS);
  }

  async #poll(): Promise<void> {
    if (!(await this.exists())) return;
    const text = `select thread_id, count(*) as count, max(seq) as last from ${this.#table}
      where taken is null and thread_id ${this.#db.dialect.among("$1", "text")} group by thread_id`;
    const ids = JSON.stringify(this.#watchers.threadIds.map(toColumn));
    const rows = await this.#db.query<{ thread_id: string; count: number; last: number }>(text, [ids]);
    const before = this.#seen;
    this.#seen = new Map(rows.map(({ thread_id, count, last }) => [fromColumn(thread_id), `${count} ${last}`]));
    for (const [threadId, state] of this.#seen) if (before.get(threadId) !== state) this.#watchers.notify(threadId);
  }

  /** Undoes the deliveries after this `seq` of the thread. Call it, `prune` and `clear` only if the table `exists`. */
  async putBack(sql: Sql, threadId: string, seq: number): Promise<void> {
    const text = `update ${this.#table} set taken = null, noticed = 0 where thread_id = $1 and taken > $2`;
    await sql.query(text, [toColumn(threadId), seq]);
  }

  /** Drops the payloads of delivered items. Their ids stay known. */
  async prune(sql: Sql, threadId: string): Promise<void> {
    const delivered = "where thread_id = $1 and taken is not null";
    await sql.query(`delete from ${this.#table} ${delivered} and id is null`, [toColumn(threadId)]);
    await sql.query(`update ${this.#table} set body = '', size = 0 ${delivered} and size > 0`, [toColumn(threadId)]);
  }

  async clear(sql: Sql, threadId: string): Promise<void> {
    await sql.query(`delete from ${this.#table} where thread_id = $1`, [toColumn(threadId)]);
  }
}
