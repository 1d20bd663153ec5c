export type { StoredClass } from "./codec/codec.ts";
// For the other packages.
export { Codec } from "./codec/codec.ts";
export { InvalidStoredClassError, UnreadableValueError, UnstorableValueError } from "./codec/errors.ts";
export type { ConformanceCase, StoreFactory } from "./conformance/case.ts";
export { storeConformance } from "./conformance/stores.ts";
export type { IndexConfig } from "./store/embedder.ts";
export { EmbeddingError, InvalidNamespaceError, InvalidStoreArgumentError } from "./store/errors.ts";
export { InMemoryStore } from "./store/in-memory.ts";
export type { StoreOptions, TtlConfig } from "./store/store.ts";
