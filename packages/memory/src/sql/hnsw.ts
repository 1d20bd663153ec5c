import { warn } from "@pawl/base";
import type { PostgresDatabase, Sql } from "@pawl/storage";
import type { Embedding } from "../backend/backend.ts";
import { exactScore, type Pgvector } from "./pgvector.ts";
import { listModels } from "./sql-models.ts";
import { headOf, type SqlRow, type SqlShortlist } from "./sql-rows.ts";
import { boundsOf, type Range } from "./sql-scan.ts";

/** Up to this many items under a prefix, search is exact. */
export const EXACT_SEARCH_LIMIT = 10_000;

/** pgvector's limit for an index of `halfvec`. */
const MAX_DIMS = 4000;

/** An index holds one vector of a row, so an item's first, second and further vectors have one each, up to this many. */
const MAX_PARTS = 4;

/** The fewest rows to take from an index. Rows come only roughly in order, so more are taken than a page needs. */
const MIN_CANDIDATES = 400;

const RETRY_BUILD_AFTER_MS = 600_000;

/** The scan goes on until it has enough rows under the prefix. The planner may not sort them all instead. */
const SETTINGS = `set local hnsw.iterative_scan = relaxed_order; set local hnsw.ef_search = 800;
  set local hnsw.max_scan_tuples = 20000; set local hnsw.scan_mem_multiplier = 8; set local enable_sort = off; set local jit = off`;

/** Rows under the prefix, given `boundsOf` and the prefix's head as $1 to $4. */
const IN_RANGE =
  "(expires_at is null or expires_at + 0 > $1) and head >= $4 and head < $3 and path >= $2 and path < $3";

/** The rows that have more than `parts` vectors of this length. A query must repeat an index's condition to use it. */
const longerThan = (parts: number, dims: number): string =>
  `model like '${dims} %'${parts > 0 ? ` and cardinality(vectors) > ${parts * dims}` : ""}`;

const partOf = (part: number, dims: number, schema: string): string =>
  `cast(vectors[${part * dims + 1}:${(part + 1) * dims}] as ${schema}.halfvec(${dims}))`;

type Index = { name: string; definition: string };

/** Approximate search among many items, on HNSW indexes that are built in the background when a search first needs them. */
export class HnswSearch {
  readonly #database: PostgresDatabase;
  readonly #exactLimit: number;
  #buildAfter = 0;

  constructor(database: PostgresDatabase, exactLimit: number) {
    this.#database = database;
    this.#exactLimit = exactLimit;
  }

  /** `StoreBackend.shortlist`, except that it may miss a row. Gives none where the search should be exact. */
  async shortlist(
    range: Range,
    columns: string,
    { schema, scansIteratively }: Pgvector,
    query: Embedding,
    count: number,
  ): Promise<SqlShortlist | undefined> {
    const { sql, table } = range;
    const dims = query.vector.length;
    if (!scansIteratively || dims > MAX_DIMS || this.#exactLimit === Number.POSITIVE_INFINITY) return undefined;
    const bounds = [...boundsOf(range), headOf(range.prefix)];
    const exists = async (condition: string, skip: number, ...more: string[]): Promise<boolean> => {
      const text = `select 1 from ${table} where ${IN_RANGE} and ${condition} limit 1 offset ${skip}`;
      return (await sql.query(text, [...bounds, ...more])).length > 0;
    };
    if (!(await exists("model is not null", this.#exactLimit))) return undefined;
    for (const model of await listModels(sql, table)) {
      if (!query.comparable.has(model) && (await exists("model = $5", 0, model))) return undefined;
    }

    // Finds the items with several vectors, without reading the vectors of all.
    const long = {
      name: `pawl_store_parts_${dims}`,
      definition: `(head, cardinality(vectors)) where ${longerThan(1, dims)}`,
    };
    const graph = (part: number): Index => ({
      name: `pawl_store_hnsw_${dims}_${part + 1}`,
      definition: `using hnsw ((${partOf(part, dims, schema)}) ${schema}.halfvec_ip_ops)
        with (ef_construction = 128) where ${longerThan(part, dims)}`,
    });
    const indexes = [long, graph(0)];
    if (!(await this.#areReady(table, indexes))) return undefined;
    const moreThan = (parts: number): string => `${longerThan(1, dims)} and cardinality(vectors) > ${parts * dims}`;
    let parts = 1;
    while (parts < MAX_PARTS && (await exists(moreThan(parts), this.#exactLimit))) indexes.push(graph(parts++));
    if (parts > 1 && !(await this.#areReady(table, indexes))) return undefined;

    const wanted = Math.max(count, MIN_CANDIDATES);
    const values = [...bounds, `[${query.vector.join(",")}]`, wanted];
    const lists = [
      await sql.query<Scored>(
        `select seq, ${exactScore(schema, "$5", dims)} as score from ${table}
        where ${IN_RANGE} and ${moreThan(parts)} order by score desc limit $6`,
        values,
      ),
    ];
    const complete = await this.#database.transaction("read", async (snapshot: Sql) => {
      await snapshot.query(SETTINGS);
      for (let part = 0; part < parts; part++) {
        const distance = `${partOf(part, dims, schema)} operator(${schema}.<#>) cast($5 as ${schema}.halfvec(${dims}))`;
        const list = await snapshot.query<Scored>(
          `select seq, -(${distance}) as score from ${table}
          where ${IN_RANGE} and ${longerThan(part, dims)} order by ${distance} limit $6`,
          values,
        );
        // The scan gave up, as it does when the query is nearer to many items of other namespaces.
        if (list.length < Math.min(wanted, this.#exactLimit)) return false;
        lists.push(list);
      }
      return true;
    });
    if (!complete) return undefined;
    const best = lists.flat().sort((left, right) => right.score - left.score);
    const seqs = new Set<number>();
    const cut = best.find(({ seq }) => seqs.add(seq).size >= count) ?? best.at(-1);
    const rows = await sql.query<SqlRow>(
      `select ${columns} from ${table} where seq ${this.#database.dialect.among("$1", "bigint")} order by path, seq`,
      [JSON.stringify([...seqs])],
    );
    return { rows, ceiling: cut?.score ?? 1 };
  }

  /** Whether all these indexes can be used. If not, starts to build the others, unless the table is being worked on. */
  async #areReady(table: string, indexes: readonly Index[]): Promise<boolean> {
    const found = await this.#database.query<{ name: string; valid: boolean }>(
      `select relname as name, indisvalid as valid
      from pg_index join pg_class on pg_class.oid = indexrelid where indrelid = cast($1 as regclass)`,
      [table],
    );
    const missing = indexes.filter(({ name }) => !found.some((index) => index.name === name && index.valid));
    if (missing.length === 0) return true;
    if (Date.now() < this.#buildAfter || this.#database.isReadOnly()) return false;
    this.#buildAfter = Number.POSITIVE_INFINITY;
    this.#build(table, missing).then(
      () => {
        this.#buildAfter = 0;
      },
      (error: Error & { code?: string }) => {
        this.#buildAfter = Date.now() + RETRY_BUILD_AFTER_MS;
        if (error.code === "DATABASE_CLOSED") return;
        warn(`The store could not build its vector index, so search by meaning stays exact. ${error.message}`);
      },
    );
    return false;
  }

  async #build(table: string, indexes: readonly Index[]): Promise<void> {
    for (const { name, definition } of indexes) {
      // A build or a vacuum holds this lock. Waiting behind another process's build would deadlock with it.
      const [state] = await this.#database.query<{ busy: boolean; broken: string | null }>(
        `select exists (
          select from pg_locks where relation = cast($1 as regclass) and mode = 'ShareUpdateExclusiveLock'
          and database = (select oid from pg_database where datname = current_database())
        ) as busy, (
          select cast(cast(indexrelid as regclass) as text) from pg_index join pg_class on pg_class.oid = indexrelid
          where indrelid = cast($1 as regclass) and relname = $2 and not indisvalid
        ) as broken`,
        [table, name],
      );
      if (state?.busy) return;
      // A build that was cut off leaves an index that is not valid.
      if (state?.broken) await this.#database.runLong(`drop index concurrently if exists ${state.broken}`);
      await this.#database.runLong(`create index concurrently if not exists ${name} on ${table} ${definition}`);
    }
  }
}

type Scored = { seq: number; score: number };
