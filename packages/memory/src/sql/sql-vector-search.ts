import { type Database, PostgresDatabase } from "@pawl/storage";
import type { Embedding } from "../backend/backend.ts";
import { InvalidStoreArgumentError } from "../items/errors.ts";
import { EXACT_SEARCH_LIMIT, HnswSearch } from "./hnsw.ts";
import { findPgvector, shortlistRows } from "./pgvector.ts";
import type { SqlShortlist } from "./sql-rows.ts";
import type { Range } from "./sql-scan.ts";
import { SqliteVectors } from "./sqlite-vectors.ts";

const searches = new WeakMap<Database, SqlVectorSearch>();

/** The one search of a database, which all views of its store share. The first call sets the limit. */
export function vectorSearchOf(database: Database, exactSearchLimit?: number): SqlVectorSearch {
  const search = searches.get(database) ?? new SqlVectorSearch(database, exactSearchLimit);
  searches.set(database, search);
  return search;
}

/** Makes the shortlists of one store, and keeps what they need from one search to the next. */
export class SqlVectorSearch {
  readonly #database: Database;
  readonly #faster: HnswSearch | SqliteVectors;

  constructor(database: Database, exactSearchLimit: number = EXACT_SEARCH_LIMIT) {
    if (
      !(
        exactSearchLimit >= 1 &&
        (Number.isSafeInteger(exactSearchLimit) || exactSearchLimit === Number.POSITIVE_INFINITY)
      )
    ) {
      throw new InvalidStoreArgumentError(
        "exactSearchLimit",
        "must be a whole number of items, 1 or more, or Infinity",
      );
    }
    this.#database = database;
    this.#faster =
      database instanceof PostgresDatabase ? new HnswSearch(database, exactSearchLimit) : new SqliteVectors(database);
  }

  /** With `isCurrent`, the tables are of today's format. */
  async shortlist(
    range: Range,
    columns: string,
    query: Embedding,
    count: number,
    isCurrent: boolean,
  ): Promise<SqlShortlist | undefined> {
    // Neither the cache nor another connection sees what an open transaction has written.
    const faster = isCurrent && range.sql === this.#database ? this.#faster : undefined;
    if (faster instanceof SqliteVectors) return faster.shortlist(range, columns, query, count);
    const pgvector = range.postgres && (await findPgvector(range.sql));
    if (!pgvector) return undefined;
    const approximate = await faster?.shortlist(range, columns, pgvector, query, count);
    return approximate ?? shortlistRows(range, columns, pgvector, query, count);
  }

  /** Frees the cache. */
  close(): void {
    if (this.#faster instanceof SqliteVectors) this.#faster.clear();
  }
}
