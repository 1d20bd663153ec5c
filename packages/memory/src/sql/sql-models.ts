import type { Sql } from "@pawl/storage";
import type { ItemWrite } from "../backend/backend.ts";
import { encodeVectors, idOf, type SqlRow, type VectorColumn } from "./sql-rows.ts";

/** `StoreBackend.models`. It hops through the index from one tag to the next, where `distinct` would read every item. */
export async function listModels(sql: Sql, table: string): Promise<string[]> {
  const first = (bound: string): string => `(select model from ${table} where model ${bound} order by model limit 1)`;
  const rows = await sql.query<{ model: string }>(
    `with recursive found (model) as (
      select ${first("is not null")} union all select ${first("> found.model")} from found where found.model is not null
    ) select model from found where model is not null`,
  );
  return rows.map(({ model }) => model);
}

/** `StoreBackend.sample`. */
export function sampleRows(
  { sql, table, now }: { sql: Sql; table: string; now: number },
  columns: string,
  model: string,
  count: number,
): Promise<SqlRow[]> {
  const end = (order: string): string => `select seq from (
    select seq from ${table} where model = $1 and (expires_at is null or expires_at + 0 > $2) order by seq ${order} limit $3
  ) as ends`;
  const text = `select ${columns} from ${table} where seq in (${end("asc")} union ${end("desc")}) order by seq`;
  return sql.query<SqlRow>(text, [model, now, count]);
}

/** `StoreBackend.replaceVectors`. */
export async function updateVectors(
  sql: Sql,
  table: string,
  column: VectorColumn,
  items: readonly ItemWrite[],
): Promise<number> {
  const text = `update ${table} set model = $1, vectors = $2 where id = $3 and version = $4 returning seq`;
  let changed = 0;
  for (const item of items) {
    changed += (await sql.query(text, [item.model, encodeVectors(item, column), idOf(item), item.version])).length;
  }
  return changed;
}
