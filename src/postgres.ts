export { PostgresStore, type PostgresStoreOptions } from "@pawl/memory";
