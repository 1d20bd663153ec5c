import type { Database, DatabaseError, Parameter } from "@pawl/storage";
import { type Commit, givenRows, onConflict, savedNow, writeCommit } from "./commit.ts";
import { leaseEnd } from "./leases.ts";
import { isSteered } from "./sql-inbox.ts";
import { CONTENT_TABLES, CONTENTS, type Rows } from "./tables.ts";

/** The most commits in one statement. */
export const MAX_GROUP = 32;

/** A commit with more characters than this has a statement of its own. */
export const MAX_SHARED_SIZE = 2 ** 16;

/** With two statements under way, Node prepares one group while the database saves the other. */
const MAX_STATEMENTS = 2;

/** How long a commit waits for one of those to end, so that a slow statement does not hold up other threads. */
const MAX_WAIT_MS = 10;

interface Waiting {
  readonly commit: Commit;
  resolve(saved?: Promise<void>): void;
  reject(error: unknown): void;
}

function sizeOf(rows: Rows): number {
  let size = 0;
  for (const table of CONTENT_TABLES) for (const { body } of rows[table]) size += body.length;
  return size;
}

/**
 * Saves the commits of many threads in one statement, and gives the places in `commits` of those that it saved. It leaves
 * out a thread whose lease is lost, or whose row is locked: it never waits for a row, so it cannot be part of a deadlock.
 */
function writeTogether(db: Database, commits: readonly Commit[]): Promise<{ place: number; steered: boolean }[]> {
  const threads = db.table("threads");
  const changes = commits.map(({ claim, change }, place) => ({
    place,
    key: claim.row.key,
    holder: claim.holder,
    ...change,
  }));
  const parameters: Parameter[] = [JSON.stringify(changes), commits.length];
  const inserts = CONTENT_TABLES.flatMap((table) => {
    const added = commits.flatMap(({ rows }, place) => rows[table].map((row) => ({ place, ...row })));
    if (added.length === 0) return [];
    const given = givenRows(table, parameters.push(JSON.stringify(added)), "place integer");
    return `new_${table} as (insert into ${db.table(table)} (thread, ${CONTENTS[table]})
      select key, ${CONTENTS[table]} from fence join ${given} using (place) ${onConflict(table)})`;
  });
  const steered = commits.some(({ inbox }) => inbox.onEmpty) ? isSteered(db, "fence.thread") : "true";
  // The limit cuts nothing off. It tells the planner how few rows there are, so that it does not scan every thread.
  const text = `with held as (
      select given.* from json_to_recordset($1::json) as given (
        place integer, key bigint, holder text, seq bigint, stamp text, graph text, run_id text, run_start bigint),
      lateral (select from ${threads} where key = given.key and holder = given.holder for update skip locked) as locked
      limit $2
    ), fence as (
      update ${threads} as t set seq = held.seq, stamp = held.stamp, graph = held.graph, run_id = held.run_id,
        run_start = held.run_start, held_until = ${leaseEnd(db)}, ${savedNow(db)}
      from held where t.key = held.key returning place, t.key, t.id as thread
    ), ${inserts} select place, ${steered} as steered from fence`;
  return db.write(text, parameters);
}

/** For PostgreSQL: lets the commits that are waiting at the same moment share a statement, and one wait for the disk. */
export class GroupCommit {
  readonly #db: Database;
  readonly #waiting: Waiting[] = [];
  #statements = 0;
  #scheduled = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Resolves once the commit is durable. It fails for reasons of its own, or if the database cannot be reached. */
  write(commit: Commit): Promise<void> {
    // Marking an inbox item as delivered may have to wait for its row, which a shared statement must never do.
    if (commit.inbox.taken.length > 0 || sizeOf(commit.rows) > MAX_SHARED_SIZE) return writeCommit(this.#db, commit);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ commit, resolve, reject });
      this.#schedule();
    });
  }

  /** The next tick comes after all pending promise callbacks and before any I/O, so runs that are ready can join at no cost. */
  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    process.nextTick(() => {
      this.#scheduled = false;
      this.#sendWaiting(MAX_STATEMENTS);
    });
  }

  #sendWaiting(maxStatements: number): void {
    while (this.#waiting.length > 0 && this.#statements < maxStatements) {
      this.#statements++;
      void this.#send(this.#waiting.splice(0, MAX_GROUP)).finally(() => {
        this.#statements--;
        this.#schedule();
      });
    }
    if (this.#waiting.length > 0) {
      this.#timer ??= setTimeout(() => this.#sendWaiting(Number.POSITIVE_INFINITY), MAX_WAIT_MS);
    } else {
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
  }

  async #send(group: readonly Waiting[]): Promise<void> {
    const [first] = group;
    if (first !== undefined && group.length === 1) {
      return writeCommit(this.#db, first.commit).then(() => first.resolve(), first.reject);
    }
    const unsaved = new Set(group);
    try {
      const commits = group.map(({ commit }) => commit);
      for (const { place, steered } of await writeTogether(this.#db, commits)) {
        const saved = group[place] as Waiting;
        unsaved.delete(saved);
        if (!steered) saved.commit.inbox.onEmpty?.();
        saved.resolve();
      }
    } catch (error) {
      // Without an answer the statement may have been saved, so it must not be repeated. Any other failure undid all of it.
      if ((error as DatabaseError).code === "DATABASE_UNAVAILABLE") {
        for (const { reject } of group) reject(error);
        return;
      }
    }
    // In a statement of its own, each waits for its row or gets its own error.
    for (const { commit, resolve } of unsaved) resolve(writeCommit(this.#db, commit));
  }
}
