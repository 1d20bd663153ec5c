export type { StoredClass } from "./codec/codec.ts";
export { InvalidStoredClassError, UnreadableValueError, UnstorableValueError } from "./codec/errors.ts";
export type { ConformanceCase, StoreFactory } from "./conformance/case.ts";
export { checkpointerConformance } from "./conformance/checkpointers.ts";
export type { CheckpointerFactory } from "./conformance/checkpoints.ts";
export { storeConformance } from "./conformance/stores.ts";
export { InvalidSaverArgumentError, LeaseLostError } from "./saver/errors.ts";
export { MemorySaver } from "./saver/memory-saver.ts";
export type { ListThreadsOptions, PruneOptions, SaverOptions, ThreadInfo } from "./saver/saver.ts";
export { DatabaseError } from "./sql/errors.ts";
export { PostgresSaver, type PostgresSaverOptions } from "./sql-saver/postgres-saver.ts";
export { SqliteSaver, type SqliteSaverOptions } from "./sql-saver/sqlite-saver.ts";
export type { IndexConfig } from "./store/embedder.ts";
export {
  EmbeddingError,
  EmbeddingMismatchError,
  InvalidNamespaceError,
  InvalidStoreArgumentError,
} from "./store/errors.ts";
export { InMemoryStore } from "./store/in-memory.ts";
export { PostgresStore, type PostgresStoreOptions, SqliteStore, type SqliteStoreOptions } from "./store/sql-stores.ts";
export type { StoreOptions, TtlConfig } from "./store/store.ts";

// For the other packages.
export { Codec } from "./codec/codec.ts";
export { Saver } from "./saver/saver.ts";
export { type Component, type Database, fromColumn, type Parameter, type Sql, toColumn } from "./sql/database.ts";
export { isPostgresUrl, openDatabase } from "./sql/open.ts";
export { SqlSaver } from "./sql-saver/sql-saver.ts";
export { THREAD_FORMAT } from "./sql-saver/tables.ts";
export { STORE_FORMAT } from "./store/sql-backend.ts";
export { SqlStore } from "./store/sql-stores.ts";
