export { PostgresStore, type PostgresStoreOptions } from "@pawl/memory";
export { PostgresSaver, type PostgresSaverOptions } from "@pawl/savers";
