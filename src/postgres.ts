export { PostgresSaver, type PostgresSaverOptions, PostgresStore, type PostgresStoreOptions } from "@pawl/memory";
