import { type Database, type Parameter, type Sql, toColumn } from "@pawl/storage";
import { LeaseLostError } from "../saver/errors.ts";
import { type Claim, leaseEnd } from "./leases.ts";
import { type InboxChange, isSteered, markTaken } from "./sql-inbox.ts";
import { CONTENT_TABLES, CONTENTS, type ContentTable, type Rows, type ThreadRow } from "./tables.ts";

/** A thread's row after a write. A thread with `seq` 0 is empty, and is not listed. */
export type ThreadChange = Omit<ThreadRow, "key">;

/** What a run saves at once: rows to add to its thread, and the inbox items that they deliver. */
export interface Commit {
  readonly claim: Claim;
  readonly change: ThreadChange;
  readonly rows: Rows;
  readonly inbox: InboxChange;
}

/** The assignments that date a thread as saved just now. */
export const savedNow = ({ dialect: { now } }: Database): string =>
  `created_at = coalesce(created_at, ${now}), updated_at = ${now}`;

/** The update of a thread's row that every write starts with. It finds no row once the lease has gone to another. */
function fence(db: Database, { row, holder }: Claim, change: ThreadChange, saved: boolean): [string, Parameter[]] {
  let times = "";
  if (change.seq === 0) times = ", created_at = null, updated_at = null";
  else if (saved) times = `, ${savedNow(db)}`;
  return [
    `update ${db.table("threads")}
    set seq = $3, stamp = $4, graph = $5, run_id = $6, run_start = $7, held_until = ${leaseEnd(db)}${times}
    where key = $1 and holder = $2 returning key`,
    [row.key, holder, change.seq, change.stamp, change.graph, change.run_id, change.run_start],
  ];
}

/** A thread may already have a blob that is written again. */
export const onConflict = (table: ContentTable): string => (table === "blobs" ? "on conflict do nothing" : "");

/** For PostgreSQL: the rows of a table that a parameter holds as JSON. `extra` defines more columns. */
export function givenRows(table: ContentTable, parameter: number, ...extra: string[]): string {
  const types = CONTENTS[table].map((name) => `${name} ${name === "seq" || name === "base" ? "bigint" : "text"}`);
  return `json_to_recordset($${parameter}::json) as given (${[...types, ...extra]})`;
}

/** Inserts rows, inside a transaction. */
export async function insertRows(db: Database, sql: Sql, thread: number, rows: Rows): Promise<void> {
  for (const table of CONTENT_TABLES) {
    if (rows[table].length === 0) continue;
    const columns = CONTENTS[table];
    if (db.dialect.name === "postgres") {
      const all = `insert into ${db.table(table)} (thread, ${columns})
        select $1::bigint, ${columns} from ${givenRows(table, 2)} ${onConflict(table)}`;
      await sql.query(all, [thread, JSON.stringify(rows[table])]);
      continue;
    }
    const slots = columns.map((_, place) => `$${place + 2}`);
    const text = `insert into ${db.table(table)} (thread, ${columns}) values ($1, ${slots}) ${onConflict(table)}`;
    for (const row of rows[table]) await sql.query(text, [thread, ...columns.map((name) => Reflect.get(row, name))]);
  }
}

/** Changes a thread in one transaction, if the lease is still held. `saved` moves it to the top of the list. */
export function changeIfHeld(
  db: Database,
  claim: Claim,
  change: ThreadChange,
  saved: boolean,
  work: (sql: Sql) => Promise<unknown>,
): Promise<void> {
  return db.transaction("write", async (sql) => {
    if ((await sql.query(...fence(db, claim, change, saved))).length === 0) throw new LeaseLostError(claim.threadId);
    await work(sql);
  });
}

/** Saves a commit, if its lease is still held. On PostgreSQL it is one statement, and so one round trip. */
export async function writeCommit(db: Database, { claim, change, rows, inbox }: Commit): Promise<void> {
  const { taken, onEmpty } = inbox;
  const marks = taken.length === 0 ? undefined : [toColumn(claim.threadId), JSON.stringify(taken)];
  if (db.dialect.name === "sqlite") {
    return changeIfHeld(db, claim, change, true, async (sql) => {
      await insertRows(db, sql, claim.row.key, rows);
      if (marks !== undefined) await sql.query(markTaken(db, "$1", "$2", "$3"), [...marks, change.seq]);
    });
  }
  const [update, parameters] = fence(db, claim, change, true);
  const inserts = CONTENT_TABLES.filter((table) => rows[table].length > 0).map((table) => {
    const columns = CONTENTS[table];
    parameters.push(JSON.stringify(rows[table]));
    return `new_${table} as (insert into ${db.table(table)} (thread, ${columns})
      select key, ${columns} from fence, ${givenRows(table, parameters.length)}
      ${onConflict(table)})`;
  });
  if (marks !== undefined) {
    const last = parameters.push(...marks);
    inserts.push(`taken as (${markTaken(db, `$${last - 1}`, `$${last}`, "$3")} and exists (select from fence))`);
  }
  const steered = onEmpty ? isSteered(db, `$${parameters.push(toColumn(claim.threadId))}`) : "true";
  const text = `with fence as (${update}), ${inserts} select ${steered} as steered from fence`;
  const [passed] = await db.write<{ steered: boolean }>(text, parameters);
  if (passed === undefined) throw new LeaseLostError(claim.threadId);
  if (!passed.steered) onEmpty?.();
}
