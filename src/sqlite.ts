export { SqliteSaver, type SqliteSaverOptions, SqliteStore, type SqliteStoreOptions } from "@pawl/memory";
