import type { Database, Parameter, Sql } from "@pawl/storage";
import type { ServerStreamMode } from "../protocol/run-request.ts";
import { tablesOf, UNFINISHED } from "./format.ts";
import { HELD, type Turn } from "./runs.ts";

/** An event as clients get it: `name` and `data` are the fields of a server-sent event. */
export interface NewEvent {
  mode: ServerStreamMode;
  name: string;
  data: string;
  /** For an update of the run's own graph, the id of the task that made it. */
  task?: string | undefined;
}

/** Ids count up through all the runs of a thread, and are never reused. */
export type LoggedEvent = Pick<NewEvent, "name" | "data"> & { id: number };

/** Events of one attempt, which get the ids that follow `after`. */
export interface Batch {
  turn: Turn;
  after: number;
  events: readonly NewEvent[];
}

/** A reader holds at most this much, apart from one event of any size. */
const PAGE_EVENTS = 256;
const PAGE_CHARACTERS = 2 ** 18;

/** Rows per statement. Statements are cached by their text, so there are only these few. */
const INSERT_SIZES = [128, 16, 4, 1];

const COLUMNS = 7;

function placeholders(rows: number): string {
  const row = (index: number): string[] =>
    Array.from({ length: COLUMNS }, (_, column) => `$${index * COLUMNS + column + 1}`);
  return Array.from({ length: rows }, (_, index) => `(${row(index).join(", ")})`).join(", ");
}

/** What runs have streamed. Every client reads from here, whether it is following a run live or has come back to it. */
export class EventLog {
  readonly #db: Database;
  readonly #tables: ReturnType<typeof tablesOf>;
  readonly #inserts: [rows: number, text: string][];

  constructor(db: Database) {
    this.#db = db;
    this.#tables = tablesOf(db);
    const insert = (rows: number): string =>
      `insert into ${this.#tables.events} values ${placeholders(rows)} on conflict do nothing`;
    this.#inserts = INSERT_SIZES.map((rows) => [rows, insert(rows)]);
  }

  /** Writes the batches whose turns still hold, and gives those. Writing a batch twice changes nothing. */
  append(batches: readonly Batch[]): Promise<Set<Batch>> {
    const advance = `update ${this.#tables.runs} set last_event = $3 where ${HELD} returning id`;
    // An id that a client has seen must never be given to another event, so this waits for the disk.
    return this.#db.transaction("write", async (tx) => {
      const accepted = new Set<Batch>();
      const rows: Parameter[][] = [];
      for (const batch of batches) {
        const { turn, after, events } = batch;
        if ((await tx.query(advance, [turn.runId, turn.attempt, after + events.length])).length === 0) continue;
        accepted.add(batch);
        for (const [index, { mode, name, data, task = null }] of events.entries()) {
          rows.push([turn.runId, after + index + 1, mode, data.length, name, data, task]);
        }
      }
      await this.#insert(tx, rows);
      return accepted;
    });
  }

  async #insert(tx: Sql, rows: Parameter[][]): Promise<void> {
    let done = 0;
    for (const [size, text] of this.#inserts) {
      for (; rows.length - done >= size; done += size) await tx.query(text, rows.slice(done, done + size).flat());
    }
  }

  /** A page of a run's events in the given modes. `complete` is false if there may be more. */
  async read(
    runId: string,
    after: number,
    modes: readonly string[],
  ): Promise<{ events: LoggedEvent[]; complete: boolean }> {
    const source = `from ${this.#tables.events} where run_id = $1 and id > $2 and mode ${this.#db.dialect.among("$3", "text")}`;
    const text = `select id, name, data ${source} and id <= (
        select max(id) from (
          select id, sum(size) over (order by id) - size as earlier
          from (select id, size ${source} order by id limit ${PAGE_EVENTS}) as next
        ) as summed where earlier < ${PAGE_CHARACTERS}
      ) order by id`;
    const events = await this.#db.query<LoggedEvent>(text, [runId, after, JSON.stringify(modes)]);
    const characters = events.reduce((sum, { data }) => sum + data.length, 0);
    return { events, complete: events.length < PAGE_EVENTS && characters < PAGE_CHARACTERS };
  }

  /** The ids of the tasks whose updates a run has logged. */
  async tasksShown(runId: string): Promise<Set<string>> {
    const text = `select task from ${this.#tables.events} where run_id = $1 and task is not null`;
    return new Set((await this.#db.query<{ task: string }>(text, [runId])).map(({ task }) => task));
  }

  /** The trace events of all of a thread's runs, in order. */
  traceOf(threadId: string): Promise<LoggedEvent[]> {
    const text = `select e.id, name, data from ${this.#tables.runs} r join ${this.#tables.events} e on e.run_id = r.id
      where thread_id = $1 and mode = 'trace' order by e.id`;
    return this.#db.query<LoggedEvent>(text, [threadId]);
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
