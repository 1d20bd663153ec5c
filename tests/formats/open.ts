import type { StoreOptions } from "pawl";
import { PostgresSaver, PostgresStore } from "pawl/postgres";
import { SqliteSaver, SqliteStore } from "pawl/sqlite";

/** The saver and the store of a SQLite path or a PostgreSQL URL. */
export function openStorage(db: string, storeOptions?: StoreOptions) {
  const [Saver, Store] = db.startsWith("postgres://") ? [PostgresSaver, PostgresStore] : [SqliteSaver, SqliteStore];
  return { saver: Saver.fromConnString(db), store: Store.fromConnString(db, storeOptions) };
}
