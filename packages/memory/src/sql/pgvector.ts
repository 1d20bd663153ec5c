import type { Sql } from "@pawl/storage";
import type { Embedding } from "../backend/backend.ts";
import { headOf, type SqlRow, type SqlShortlist } from "./sql-rows.ts";
import { boundsOf, type Range, within } from "./sql-scan.ts";

/** pgvector's own limit. */
const MAX_DIMS = 16_000;

/** Above any real score, so that a row from another model is always among the best and gets noticed. */
const FOREIGN_SCORE = 2;

/** The schema that pgvector is installed in, quoted, and whether it is 0.8 or later. */
export type Pgvector = { schema: string; scansIteratively: boolean };

/** It is looked up each time, as it may be added or dropped. */
export async function findPgvector(sql: Sql): Promise<Pgvector | undefined> {
  const [row] = await sql.query<{ name: string; version: string }>(
    `select cast(cast(extnamespace as regnamespace) as text) as name, extversion as version from pg_extension
      where extname = 'vector' and has_schema_privilege(extnamespace, 'usage')`,
  );
  return row && { schema: row.name, scansIteratively: !/^0\.[0-7]\./.test(row.version) };
}

/** An expression for the best score among a row's vectors. */
export const exactScore = (schema: string, query: string, dims: number): string => `(
  select max(${schema}.inner_product(cast(vectors[at:at + ${dims - 1}] as ${schema}.vector), cast(${query} as ${schema}.vector)))
  from generate_series(1, cardinality(vectors), ${dims}) as at
)`;

/** `StoreBackend.shortlist`, scored inside PostgreSQL. */
export async function shortlistRows(
  range: Range,
  columns: string,
  { schema }: Pgvector,
  { vector, comparable }: Embedding,
  count: number,
): Promise<SqlShortlist | undefined> {
  if (vector.length > MAX_DIMS) return undefined;
  const among = "in (select json_array_elements_text(cast($5 as json)))";
  const rows = await range.sql.query<SqlRow & { score: number }>(
    `select ${columns}, score from ${range.table} join (
      select seq, case when model is null then -2 when not (model ${among}) then ${FOREIGN_SCORE} 
        else ${exactScore(schema, "$6", vector.length)} end as score
      ${within(range.table)} and head >= $4 and path >= $2 and path < $3 order by score desc limit $7
    ) as best using (seq) order by path, seq`,
    [...boundsOf(range), headOf(range.prefix), JSON.stringify([...comparable]), `[${vector.join(",")}]`, count],
  );
  if (rows.length < count) return { rows, ceiling: Number.NEGATIVE_INFINITY };
  // pgvector adds up in 32 bits, which for unit vectors is off by less than this.
  const error = vector.length * 2 ** -23;
  return { rows, ceiling: Math.min(...rows.map(({ score }) => score)) + error };
}
