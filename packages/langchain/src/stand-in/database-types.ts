// The declarations of the database packages' stand-ins. Depending on the originals would install their drivers.

const IMPORTS = `import type { RunnableConfig } from "@langchain/core/runnables";
import { BaseCheckpointSaver, type CheckpointListOptions, type CheckpointTuple } from "@langchain/langgraph-checkpoint";
`;

const SAVER_METHODS = `  getTuple(config: RunnableConfig): Promise<CheckpointTuple | undefined>;
  list(config: RunnableConfig, options?: CheckpointListOptions): AsyncGenerator<CheckpointTuple>;
  /** Refused: use \`graph.updateState()\`. */
  put(...args: unknown[]): Promise<never>;
  /** Refused: use \`graph.updateState()\`. */
  putWrites(...args: unknown[]): Promise<never>;
  deleteThread(threadId: string): Promise<void>;
  setup(): Promise<void>;
  close(): Promise<void>;
  end(): Promise<void>;`;

/** By module. */
export const DATABASE_TYPES: Readonly<Record<string, string>> = {
  "@langchain/langgraph-checkpoint-sqlite": `${IMPORTS}
export declare class SqliteSaver extends BaseCheckpointSaver {
  /** Takes a better-sqlite3 database, and opens its file itself. */
  constructor(database: { name: string; memory: boolean });
  /** Refused: Pawl has a connection of its own. */
  db: any;
  static fromConnString(path: string): SqliteSaver;
${SAVER_METHODS}
}
`,
  "@langchain/langgraph-checkpoint-postgres": `${IMPORTS}
export declare class PostgresSaver extends BaseCheckpointSaver {
  /** Takes a \`pg\` pool. */
  constructor(pool: object, serializer?: undefined, options?: { schema?: string });
  static fromConnString(url: string, options?: { schema?: string }): PostgresSaver;
  prune(...args: unknown[]): Promise<number>;
${SAVER_METHODS}
}
export declare class DeltaChannelPruneError extends Error {}
`,
  "@langchain/langgraph-checkpoint-postgres/store": `import { BaseStore, type Operation, type OperationResults } from "@langchain/langgraph-checkpoint";
import type { PostgresStoreOptions } from "pawl/postgres";

type Index = NonNullable<PostgresStoreOptions["index"]>;

export interface PostgresStoreConfig extends Omit<PostgresStoreOptions, "index"> {
  index?: Omit<Index, "embeddings"> & { embed: Index["embeddings"]; distanceMetric?: "cosine"; indexType?: "hnsw" };
  connectionOptions: string | { connectionString: string };
  ensureTables?: true;
}
export declare class PostgresStore extends BaseStore {
  constructor(config: PostgresStoreConfig);
  static fromConnString(url: string, options?: Omit<PostgresStoreConfig, "connectionOptions">): PostgresStore;
  batch<Op extends Operation[]>(operations: Op): Promise<OperationResults<Op>>;
  put(namespace: string[], key: string, value: object, index?: false | string[], options?: { ttl?: number }): Promise<void>;
  setup(): Promise<void>;
  /** Refused. */
  getStats(): Promise<never>;
  sweepExpiredItems(): Promise<number>;
}
`,
};
