export type { StoreFactory } from "./conformance/case.ts";
export { storeConformance } from "./conformance/stores.ts";
export type { IndexConfig } from "./embeddings/embedder.ts";
export {
  EmbeddingError,
  EmbeddingMismatchError,
  InvalidNamespaceError,
  InvalidStoreArgumentError,
  StoreConflictError,
} from "./items/errors.ts";
export { InMemoryStore } from "./in-memory/in-memory-store.ts";
export { PostgresStore, type PostgresStoreOptions, SqliteStore, type SqliteStoreOptions } from "./sql/sql-stores.ts";
export type { StoreOptions, TtlConfig } from "./store/store.ts";
export type { ReindexOptions, ReindexProgress } from "./embeddings/reindex.ts";

// For the other packages.
export { STORE_FORMAT, lockStoreWrites } from "./sql/sql-backend.ts";
export { SqlStore } from "./sql/sql-stores.ts";
export { nameMatcher, toLabels, toPath } from "./items/namespace.ts";
export { type CopiedItem, presentItems, putCopy, readCopies } from "./sql/sql-copy.ts";
export { idOf as itemIdOf } from "./sql/sql-rows.ts";
export { Store } from "./store/store.ts";
