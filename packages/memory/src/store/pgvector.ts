import type { Sql } from "@pawl/storage";
import type { Embedding } from "./backend.ts";
import { headOf, type SqlRow } from "./sql-rows.ts";
import { boundsOf, type Range, within } from "./sql-scan.ts";

/** pgvector's own limit. */
const MAX_DIMS = 16_000;

/** Above any real score, so that a row from another model is always among the best and gets noticed. */
const FOREIGN_SCORE = 2;

/** The schema that pgvector is installed in, quoted. It is looked up each time, as it may be added or dropped. */
async function findPgvector(sql: Sql): Promise<string | undefined> {
  const [row] = await sql.query<{ name: string }>(
    `select cast(cast(extnamespace as regnamespace) as text) as name from pg_extension
      where extname = 'vector' and has_schema_privilege(extnamespace, 'usage')`,
  );
  return row?.name;
}

/** `StoreBackend.shortlist`, scored inside PostgreSQL. Without pgvector there is none. */
export async function shortlistRows(
  range: Range,
  columns: string,
  { vector, comparable }: Embedding,
  count: number,
): Promise<{ rows: SqlRow[]; ceiling: number } | undefined> {
  const schema = vector.length <= MAX_DIMS && (await findPgvector(range.sql));
  if (!schema) return undefined;
  const among = "in (select json_array_elements_text(cast($5 as json)))";
  const rows = await range.sql.query<SqlRow & { score: number }>(
    `select ${columns}, score from ${range.table} join (
      select seq, case when model is null then -2 when not (model ${among}) then ${FOREIGN_SCORE} else (
        select max(${schema}.inner_product(cast(vectors[at:at + $7 - 1] as ${schema}.vector), cast($6 as ${schema}.vector)))
        from generate_series(1, cardinality(vectors), cast($7 as integer)) as at
      ) end as score
      ${within(range.table)} and head >= $4 and path >= $2 and path < $3 order by score desc limit $8
    ) as best using (seq) order by path, seq`,
    [
      ...boundsOf(range),
      headOf(range.prefix),
      JSON.stringify([...comparable]),
      `[${vector.join(",")}]`,
      vector.length,
      count,
    ],
  );
  if (rows.length < count) return { rows, ceiling: Number.NEGATIVE_INFINITY };
  // pgvector adds up in 32 bits, which for unit vectors is off by less than this.
  const error = vector.length * 2 ** -23;
  return { rows, ceiling: Math.min(...rows.map(({ score }) => score)) + error };
}
