import { type Database, openDatabase, type Parameter } from "@pawl/storage";
import { SERVER_FORMAT } from "./format.ts";

/** The tables of format 3, with the rows that are copied. Of the events, the viewer needs only the trace. */
const COPIED = {
  server_assistants: "true",
  server_threads: "true",
  server_runs: "true",
  server_requests: "true",
  server_crons: "true",
  server_events: "mode = 'trace'",
};

/** Whether the server's tables in a database are of the format before this one. */
export async function isOutdated(db: Database): Promise<boolean> {
  const text = `select 1 from ${db.table("formats")} where component = $1 and version = $2`;
  return (await db.query(text, [SERVER_FORMAT.name, 3])).length > 0;
}

/** A copy in memory of outdated tables, upgraded. A read-only server shows that, since it may not upgrade the original. */
export async function upgradedCopy(original: Database): Promise<Database> {
  const tables = await original.transaction("read", async (sql) => {
    const read = new Map<string, Record<string, Parameter>[]>();
    for (const [name, wanted] of Object.entries(COPIED)) {
      read.set(name, await sql.query(`select * from ${original.table(name)} where ${wanted}`));
    }
    return read;
  });
  const copy = openDatabase(":memory:");
  const [first = [], ...later] = SERVER_FORMAT.migrations(copy);
  await copy.transaction("write", async (tx) => {
    for (const statement of first) await tx.query(statement);
    for (const [name, rows] of tables) {
      const columns = Object.keys(rows[0] ?? {});
      const text = `insert into ${copy.table(name)} (${columns}) values (${columns.map((_, at) => `$${at + 1}`)})`;
      for (const row of rows) await tx.query(text, Object.values(row));
    }
    for (const statement of later.flat()) await tx.query(statement);
  });
  return copy;
}
