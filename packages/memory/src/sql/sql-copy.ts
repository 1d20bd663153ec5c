import { newId } from "@pawl/base";
import type { Database, Sql } from "@pawl/storage";
import type { Address, ItemRow } from "../backend/backend.ts";
import { markUnindexed } from "./sql-index-writer.ts";
import { idOf, READ_COLUMNS, type SqlRow, toItemRow, toValues, VECTOR_COLUMNS, WRITE_COLUMNS } from "./sql-rows.ts";

/** An item with all its times, as it goes from one database to another. */
export interface CopiedItem extends Omit<ItemRow, "version"> {
  readonly expiresAt: number | null;
}

/** The first `limit` items after the one numbered `after`, in the order in which they were made. */
export async function readCopies(
  db: Database,
  after: number,
  limit: number,
): Promise<{ seq: number; item: CopiedItem }[]> {
  const vectors = VECTOR_COLUMNS[db.dialect.name];
  const rows = await db.query<SqlRow & { expires_at: number | null }>(
    `select ${READ_COLUMNS}, expires_at, ${vectors.select} from ${db.table("store_items")}
    where seq > $1 and (expires_at is null or expires_at + 0 > $2) order by seq limit $3`,
    [after, Date.now(), limit],
  );
  return rows.map((row) => ({ seq: row.seq, item: { ...toItemRow(row, vectors), expiresAt: row.expires_at } }));
}

/** What a database has at some addresses, by `idOf`. */
export async function presentItems(
  db: Database,
  addresses: readonly Address[],
): Promise<Map<string, Pick<ItemRow, "text" | "updatedAt">>> {
  const rows = await db.query<SqlRow & { id: string }>(
    `select id, value, updated_at from ${db.table("store_items")} where id ${db.dialect.among("$1", "text")}`,
    [JSON.stringify(addresses.map(idOf))],
  );
  return new Map(rows.map((row) => [row.id, { text: row.value, updatedAt: row.updated_at }]));
}

/** Writes an item with its original timestamps. A live item is replaced only if its `updatedAt` equals `replaces`. */
export async function putCopy(db: Database, sql: Sql, item: CopiedItem, replaces?: number): Promise<boolean> {
  const values = toValues(idOf(item), { ...item, version: newId() }, VECTOR_COLUMNS[db.dialect.name], item.updatedAt);
  values[WRITE_COLUMNS.indexOf("created_at")] = item.createdAt;
  values[WRITE_COLUMNS.indexOf("expires_at")] = item.expiresAt;
  const [written] = await sql.query<{ seq: number }>(
    `insert into ${db.table("store_items")} as old (${WRITE_COLUMNS}) values (${values.map((_, at) => `$${at + 3}`)})
    on conflict (id) do update set ${WRITE_COLUMNS.slice(1).map((column) => `${column} = excluded.${column}`)}
    where old.updated_at = $1 or old.expires_at <= $2 returning seq`,
    [replaces ?? null, Date.now(), ...values],
  );
  if (written) await markUnindexed(db, sql, written.seq);
  return written !== undefined;
}
