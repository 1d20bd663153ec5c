import type { Database } from "@pawl/storage";
import type { Embedding } from "../backend/backend.ts";
import { canCache, MIN_CACHED_ITEMS, VectorCache } from "../vector-cache/vector-cache.ts";
import type { Candidates, Vectors } from "../vector-cache/vector-table.ts";
import { headOf, type SqlRow, type SqlShortlist, toVectors, VECTOR_COLUMNS } from "./sql-rows.ts";
import { boundsOf, type Range, scanRows, within } from "./sql-scan.ts";

/** How many changes the log keeps. A process that is further behind reads the vectors again. */
const LOG_LENGTH = 10_000;

const PAGE_SIZE = 1000;

type VectorRow = Pick<SqlRow, "seq" | "path" | "model" | "vectors">;

/** The log of changed vectors, from which each process keeps its cache current. Triggers write it, whoever changes an item. */
export function createVectorLog(database: Database): string[] {
  if (database.dialect.name !== "sqlite") return [];
  const [items, log] = [database.table("store_items"), database.table("store_vector_log")];
  const trigger = (name: string, event: string, when: string, row: string): string =>
    `create trigger ${log}_${name} after ${event} on ${items} when ${when} begin
      insert into ${log} (seq, path) values (${row}.seq, ${row}.path);
      delete from ${log} where place <= (select max(place) from ${log}) - ${LOG_LENGTH};
    end`;
  return [
    `create table ${log} (place integer primary key, seq integer not null, path text not null)`,
    trigger("insert", "insert", "new.model is not null", "new"),
    trigger("update", "update of vectors", "coalesce(new.model, old.model) is not null", "new"),
    trigger("delete", "delete", "old.model is not null", "old"),
  ];
}

const vectorsOf = (row: VectorRow): Vectors => ({ model: row.model, vectors: toVectors(row, VECTOR_COLUMNS.sqlite) });

/** Finds the best rows of a SQLite store in a cache of its vectors. It must see only what is committed. */
export class SqliteVectors {
  readonly #database: Database;
  readonly #cache = new VectorCache<number>();
  /** The last entry of the log that the cache has seen. */
  #place: number | undefined;
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(database: Database) {
    this.#database = database;
  }

  /** `StoreBackend.shortlist`. */
  async shortlist(range: Range, columns: string, query: Embedding, count: number): Promise<SqlShortlist | undefined> {
    if (!this.#cache.has(range.prefix) && !((await isLarge(range)) && canCache(query.vector.length))) return undefined;
    const turn = this.#lastTurn.then(() => this.#candidates(range, query, count));
    // A failed read may have left a table half filled.
    this.#lastTurn = turn.catch(() => this.clear());
    const found = await turn;
    if (!found) return undefined;
    const rows = await this.#database.query<SqlRow>(
      `select ${columns} from ${range.table} where seq ${this.#database.dialect.among("$2", "bigint")}
      and (expires_at is null or expires_at + 0 > $1) order by path, seq`,
      [range.now, JSON.stringify(found.ids)],
    );
    return { rows, ceiling: found.ceiling };
  }

  clear(): void {
    this.#cache.clear();
    this.#place = undefined;
  }

  async #candidates(range: Range, query: Embedding, count: number): Promise<Candidates<number> | undefined> {
    const { prefix } = range;
    await this.#indexPending(range.table);
    if (!this.#cache.has(prefix)) {
      this.#cache.start(prefix, query.vector.length);
      // Cache expired rows too. A process whose clock is behind may still refresh one, and a refresh is not logged.
      for await (const page of scanRows({ ...range, now: -Number.MAX_VALUE }, "seq, path, model, vectors", PAGE_SIZE)) {
        const items = page.map((row) => [row.seq, vectorsOf(row)] as const);
        if (!this.#cache.add(prefix, items)) break;
      }
    }
    return this.#cache.get(prefix)?.candidates(query, count);
  }

  async #indexPending(table: string): Promise<void> {
    const log = this.#database.table("store_vector_log");
    while (this.#place !== undefined) {
      const changes = await this.#database.query<VectorRow & { place: number }>(
        `select place, seq, log.path, model, vectors from ${log} as log left join ${table} using (seq)
        where place > $1 order by place limit ${PAGE_SIZE}`,
        [this.#place],
      );
      if (changes[0] && changes[0].place - 1 !== this.#place) break;
      for (const change of changes) this.#cache.update(change.path, change.seq, vectorsOf(change));
      this.#place = changes.at(-1)?.place ?? this.#place;
      if (changes.length < PAGE_SIZE) return;
    }
    this.#cache.clear();
    const [last] = await this.#database.query<{ place: number | null }>(`select max(place) as place from ${log}`);
    this.#place = last?.place ?? 0;
  }
}

async function isLarge(range: Range): Promise<boolean> {
  const text = `select 1 ${within(range.table)} and head >= $2 limit 1 offset ${MIN_CACHED_ITEMS - 1}`;
  return (await range.sql.query(text, boundsOf(range, headOf(range.prefix)))).length > 0;
}
