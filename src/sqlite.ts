export { SqliteStore, type SqliteStoreOptions } from "@pawl/memory";
export { SqliteSaver, type SqliteSaverOptions } from "@pawl/savers";
