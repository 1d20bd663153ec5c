export type { StoreFactory } from "./conformance/case.ts";
export { storeConformance } from "./conformance/stores.ts";
export type { IndexConfig } from "./store/embedder.ts";
export {
  EmbeddingError,
  EmbeddingMismatchError,
  InvalidNamespaceError,
  InvalidStoreArgumentError,
  StoreConflictError,
} from "./store/errors.ts";
export { InMemoryStore } from "./store/in-memory.ts";
export { PostgresStore, type PostgresStoreOptions, SqliteStore, type SqliteStoreOptions } from "./store/sql-stores.ts";
export type { StoreOptions, TtlConfig } from "./store/store.ts";
export type { ReindexOptions, ReindexProgress } from "./store/reindex.ts";

// For the other packages.
export { STORE_FORMAT, takeTurn } from "./store/sql-backend.ts";
export { SqlStore } from "./store/sql-stores.ts";
export { nameMatcher, toLabels, toPath } from "./store/namespace.ts";
export { type CopiedItem, presentItems, putCopy, readCopies } from "./store/sql-copy.ts";
export { idOf as itemIdOf } from "./store/sql-rows.ts";
export { Store } from "./store/store.ts";
