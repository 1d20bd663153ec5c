export { SqliteStore, type SqliteStoreOptions } from "@pawl/memory";
