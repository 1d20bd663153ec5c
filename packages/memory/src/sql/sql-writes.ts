import type { Database, Parameter, Sql } from "@pawl/storage";
import type { Change, ItemWrite } from "../backend/backend.ts";
import { StoreConflictError } from "../items/errors.ts";
import { idOf, REPLACED_COLUMNS, toValues, VECTOR_COLUMNS, WRITE_COLUMNS } from "./sql-rows.ts";

/** A transaction that writes items, and its time. */
type Target = { database: Database; sql: Sql; now: number };

/** A row that now holds `item`, or without one was deleted. */
type Written = { seq: number; path: string; item?: ItemWrite };

/** Rows in one insert. There are few sizes, because each is prepared and kept. */
const INSERT_SIZES = [64, 8, 1];

const REPLACE = `do update set ${REPLACED_COLUMNS.map((column) => `${column} = excluded.${column}`)}`;

/** Applies changes that have no conditions. */
export async function writeAll(target: Target, changes: readonly Change[]): Promise<Written[]> {
  // One statement may not change a row twice. A Map gives each row the place that it would have had.
  const items = new Map<string, ItemWrite>();
  const deleted: string[] = [];
  for (const change of changes) {
    const id = idOf(change);
    if (change.text !== null) items.set(id, change);
    else {
      items.delete(id);
      deleted.push(id);
    }
  }
  const among = target.database.dialect.among("$1", "text");
  const written = deleted.length > 0 ? await remove(target, `id ${among}`, [JSON.stringify(deleted)]) : [];
  const entries = [...items];
  let done = 0;
  for (const size of INSERT_SIZES) {
    for (; done + size <= entries.length; done += size)
      written.push(...(await insert(target, new Map(entries.slice(done, done + size)), REPLACE)));
  }
  return written;
}

/** Applies changes of distinct items. Each statement checks and writes at once, so no other writer can come between. */
export async function writeIf(target: Target, changes: readonly Change[]): Promise<Written[]> {
  const written: Written[] = [];
  for (const change of changes) {
    const { ifVersion } = change;
    const rows = await (ifVersion === undefined ? writeAll(target, [change]) : tryWrite(target, change, ifVersion));
    if (!rows) throw new StoreConflictError(change);
    written.push(...rows);
  }
  return written;
}

/** Gives `undefined` if the row does not have that version. */
async function tryWrite(target: Target, change: Change, ifVersion: string | null): Promise<Written[] | undefined> {
  const { database, sql, now } = target;
  const table = database.table("store_items");
  const id = idOf(change);
  const live = "id = $1 and (expires_at is null or expires_at + 0 > $2)";
  if (ifVersion === null) {
    if (change.text === null) {
      return (await sql.query(`select seq from ${table} where ${live}`, [id, now])).length === 0 ? [] : undefined;
    }
    const rows = await insert(target, new Map([[id, change]]), "do nothing");
    return rows.some(({ item }) => item) ? rows : undefined;
  }
  const matched = `${live} and version = $3`;
  const address = [id, now, ifVersion];
  if (change.text === null) {
    const rows = await remove(target, matched, address);
    return rows.length > 0 ? rows : undefined;
  }
  const all = toValues(id, change, VECTOR_COLUMNS[database.dialect.name], now);
  const columns = REPLACED_COLUMNS.filter((column) => !(change.keepSettings && column === "expires_at"));
  const values = columns.map((column) => all[WRITE_COLUMNS.indexOf(column)] ?? null);
  const [row] = await sql.query<{ seq: number }>(
    `update ${table} set ${columns.map((column, at) => `${column} = $${at + 4}`)} where ${matched} returning seq`,
    [...address, ...values],
  );
  return row && [{ seq: row.seq, path: change.path, item: change }];
}

function remove({ database, sql }: Target, condition: string, parameters: Parameter[]): Promise<Written[]> {
  return sql.query(`delete from ${database.table("store_items")} where ${condition} returning seq, path`, parameters);
}

/** `items` are by their ids. */
async function insert(target: Target, items: Map<string, ItemWrite>, onConflict: string): Promise<Written[]> {
  const { database, sql, now } = target;
  const { name, among } = database.dialect;
  // An item that replaces an expired one is new, with its own place and createdAt. `+ 0` keeps the planner from using the expiry index.
  const ids = JSON.stringify([...items.keys()]);
  const written = await remove(target, `id ${among("$2", "text")} and expires_at + 0 <= $1`, [now, ids]);
  let place = 0;
  const rows = Array.from(items, () => `(${WRITE_COLUMNS.map(() => `$${++place}`)})`);
  const inserted = await sql.query<{ seq: number; id: string }>(
    `insert into ${database.table("store_items")} (${WRITE_COLUMNS}) values ${rows}
    on conflict (id) ${onConflict} returning seq, id`,
    [...items].flatMap(([id, item]) => toValues(id, item, VECTOR_COLUMNS[name], now)),
  );
  for (const { seq, id } of inserted) {
    const item = items.get(id) as ItemWrite;
    written.push({ seq, path: item.path, item });
  }
  return written;
}
