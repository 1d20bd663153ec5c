import type { Values } from "@pawl/graph";
import { isHeld, SavedTexts } from "@pawl/savers";
import type { Database, Parameter, Sql } from "@pawl/storage";
import { tablesOf, UNFINISHED } from "./format.ts";
import type { RunAttempt } from "./runs.ts";

/** Each line of a log owns this many ids, up to and including its own, for the frames that a protocol makes of it. */
export const IDS_PER_LINE = 100;

/** How the log tells readers of new events. */
export interface Readers {
  /** Wakes those in this process alone. */
  wake(topic: `progress:${string}`): void;
  /** On PostgreSQL, how a statement tells other processes itself: it notifies `name` of `prefix` and a topic. */
  readonly channel?: { name: string; prefix: string };
}

/** The `mode` of a row whose `data` is lines of a run's log, of which the last has the row's `id`. */
export const LINES = "lines";

/**
 * Ids count up through all the runs of a thread, and are never reused. A row that format 3 wrote is one event of a
 * stream mode as clients got it: `name` and `data` are the fields of a server-sent event.
 */
export interface EventRow {
  id: number;
  mode: string;
  name: string;
  data: string;
}

/** Lines of one attempt, which get the ids that follow `after`. */
export interface Batch {
  runAttempt: RunAttempt;
  after: number;
  lines: readonly string[];
  /** The values of checkpoints that they refer to, by id. */
  states: ReadonlyMap<string, Values>;
}

/** Which run of a thread a reader starts with. */
export type FirstRun =
  /** The first that has an event after this id. */
  | { after: number }
  /** The first that is unfinished. If none is, the next to come, or with `orLast` the last that ended. */
  | { orLast: boolean };

/** A reader holds at most this much, apart from one line of any size. */
const PAGE_ROWS = 256;
export const PAGE_CHARACTERS = 2 ** 18;

const ROW_CHARACTERS = 2 ** 16;

/** Rows per statement. Statements are cached by their text, so there are only these few. */
const INSERT_SIZES = [128, 16, 4, 1];

type NewRow = [runId: string, id: number, size: number, data: string];

function rowsOf({ runAttempt, after, lines }: Batch): NewRow[] {
  const rows: NewRow[] = [];
  let data = "";
  lines.forEach((line, index) => {
    data = data === "" ? line : `${data}\n${line}`;
    if (data.length < ROW_CHARACTERS && index < lines.length - 1) return;
    rows.push([runAttempt.runId, after + IDS_PER_LINE * (index + 1), data.length, data]);
    data = "";
  });
  return rows;
}

const lastIdOf = ({ after, lines }: Batch): number => after + IDS_PER_LINE * lines.length;

function placeholders(rows: number): string {
  const row = (at: number): string => `($${at + 1}, $${at + 2}, '${LINES}', $${at + 3}, '', $${at + 4}, null)`;
  return Array.from({ length: rows }, (_, index) => row(4 * index)).join(", ");
}

/** What has happened in runs. Every client reads from here, whether it is following a run live or has come back to it. */
export class EventLog {
  readonly texts: SavedTexts;
  readonly #db: Database;
  readonly #wakeups: Readers;
  readonly #tables: ReturnType<typeof tablesOf>;
  readonly #inserts: [rows: number, text: string][];
  readonly #watchers = new Map<string, Set<(batch: Batch) => void>>();

  constructor(db: Database, wakeups: Readers) {
    this.texts = new SavedTexts(db);
    this.#db = db;
    this.#wakeups = wakeups;
    this.#tables = tablesOf(db);
    const insert = (rows: number): string =>
      `insert into ${this.#tables.events} values ${placeholders(rows)} on conflict do nothing`;
    this.#inserts = INSERT_SIZES.map((rows) => [rows, insert(rows)]);
  }

  /**
   * Writes the batches whose claims still hold, wakes their readers, and returns those batches. Writing one twice
   * changes nothing. It waits for the disk, because an id that a client has seen must never be reused for another
   * event.
   */
  async append(batches: readonly Batch[]): Promise<Set<Batch>> {
    const { channel } = this.#wakeups;
    const accepted = await (channel ? this.#appendAndNotify(batches, channel) : this.#appendOnSqlite(batches));
    for (const batch of accepted) {
      for (const watcher of this.#watchers.get(batch.runAttempt.runId) ?? []) watcher(batch);
      this.#wakeups.wake(`progress:${batch.runAttempt.runId}`);
    }
    return new Set(accepted);
  }

  /** Hands over each batch of a run once this process has written it. Returns the function that ends this. */
  watch(runId: string, watcher: (batch: Batch) => void): () => void {
    const watchers = this.#watchers.get(runId) ?? new Set();
    this.#watchers.set(runId, watchers.add(watcher));
    return () => {
      if (watchers.delete(watcher) && watchers.size === 0) this.#watchers.delete(runId);
    };
  }

  #appendOnSqlite(batches: readonly Batch[]): Promise<Batch[]> {
    const advance = `update ${this.#tables.runs} as r set last_event = given.value ->> 1 from json_each($1) as given
      where r.id = given.value ->> 0 and ${isHeld(this.#db, "given.value ->> 2", "given.value ->> 3")} returning id, attempts`;
    const given = batches.map((batch) => {
      const { row, holder } = batch.runAttempt.lease.claim;
      return [batch.runAttempt.runId, lastIdOf(batch), row.key, holder];
    });
    return this.#db.transaction("write", async (tx) => {
      const rows = await tx.query<{ id: string; attempts: number }>(advance, [JSON.stringify(given)]);
      const attempts = new Map(rows.map((row) => [row.id, row.attempts]));
      const accepted = batches.filter(({ runAttempt }) => attempts.get(runAttempt.runId) === runAttempt.attempt);
      await this.#insert(tx, accepted.flatMap(rowsOf));
      return accepted;
    });
  }

  async #insert(tx: Sql, rows: Parameter[][]): Promise<void> {
    let done = 0;
    for (const [size, text] of this.#inserts) {
      for (; rows.length - done >= size; done += size) await tx.query(text, rows.slice(done, done + size).flat());
    }
  }

  /**
   * On PostgreSQL, appends and notifies in one statement. Commits that notify are serialised, but each process has only
   * one in flight. The claim is read without a lock, so the attempt number rejects a write that races with a takeover.
   */
  async #appendAndNotify(batches: readonly Batch[], channel: NonNullable<Readers["channel"]>): Promise<Batch[]> {
    const text = `with held as (
        update ${this.#tables.runs} set last_event = last
        from json_to_recordset($1::json) 
          as given (batch integer, run text, attempt integer, key bigint, holder text, last bigint)
        where id = run and attempts = attempt and status = 'running' and ${isHeld(this.#db, "given.key", "given.holder")}
        returning batch, id
      ), added as (
        insert into ${this.#tables.events} select held.id, given.id, '${LINES}', size, '', data
        from held join json_to_recordset($2::json) as given (batch integer, id bigint, size integer, data text) using (batch)
        on conflict do nothing
      ) select batch, pg_notify($3, $4 || id) from held`;
    const turns = batches.map((one, batch) => ({
      batch,
      run: one.runAttempt.runId,
      attempt: one.runAttempt.attempt,
      key: one.runAttempt.lease.claim.row.key,
      holder: one.runAttempt.lease.claim.holder,
      last: lastIdOf(one),
    }));
    const rows = batches.flatMap((one, batch) => rowsOf(one).map(([, id, size, data]) => ({ batch, id, size, data })));
    const parameters = [JSON.stringify(turns), JSON.stringify(rows), channel.name, `${channel.prefix}progress:`];
    return (await this.#db.write<{ batch: number }>(text, parameters)).map(({ batch }) => batches[batch] as Batch);
  }

  /** A page of a run's rows. `complete` is false if there may be more. */
  async read(runId: string, after: number): Promise<{ rows: EventRow[]; complete: boolean }> {
    const source = `from ${this.#tables.events} where run_id = $1 and id > $2`;
    const text = `select id, mode, name, data ${source} and id <= (
        select max(id) from (
          select id, sum(size) over (order by id) - size as earlier
          from (select id, size ${source} order by id limit ${PAGE_ROWS}) as next
        ) as summed where earlier < ${PAGE_CHARACTERS}
      ) order by id`;
    const rows = await this.#db.query<EventRow>(text, [runId, after]);
    const characters = rows.reduce((sum, { data }) => sum + data.length, 0);
    return { rows, complete: rows.length < PAGE_ROWS && characters < PAGE_CHARACTERS };
  }

  /** The position after which a reader finds the run of a thread that it is to start with. */
  async positionBefore(threadId: string, first: FirstRun): Promise<number> {
    const { runs } = this.#tables;
    const [wanted, given] = "after" in first ? [`(${UNFINISHED} or last_event > $2)`, [first.after]] : [UNFINISHED, []];
    const last = `(select max(position) from ${runs} where thread_id = $1) - ${"orLast" in first && first.orLast ? 1 : 0}`;
    const text = `select coalesce((select min(position) from ${runs} where thread_id = $1 and ${wanted}) - 1, ${last}, 0) as position`;
    return (await this.#db.query<{ position: number }>(text, [threadId, ...given]))[0]?.position ?? 0;
  }

  /** The highest id that a thread's runs have used. */
  async lastId(threadId: string): Promise<number> {
    const { runs, threads } = this.#tables;
    const text = `select max(last_event) as id from (select last_event from ${threads} where id = $1
      union all select last_event from ${runs} where thread_id = $1 and ${UNFINISHED}) as used`;
    return (await this.#db.query<{ id: number | null }>(text, [threadId]))[0]?.id ?? 0;
  }

  /** The ids of the tasks whose updates format 3 logged for a run. */
  async tasksShown(runId: string): Promise<Set<string>> {
    const text = `select task from ${this.#tables.events} where run_id = $1 and task is not null`;
    return new Set((await this.#db.query<{ task: string }>(text, [runId])).map(({ task }) => task));
  }

  /** Removes the events of some runs that ended before a time, and gives the number of those runs. */
  expire(before: number): Promise<number> {
    const { runs, events } = this.#tables;
    const text = `update ${runs} set events_expired = 1 where id in (
      select id from ${runs} where events_expired = 0 and updated_at < $1 and not ${UNFINISHED} limit 20) returning id`;
    return this.#db.transaction("volatile", async (tx) => {
      const expired = await tx.query<{ id: string }>(text, [before]);
      for (const { id } of expired) await tx.query(`delete from ${events} where run_id = $1`, [id]);
      return expired.length;
    });
  }
}
