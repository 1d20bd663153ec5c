import { checkOptions, type Fields, type Loose } from "@pawl/base";
import type { PostgresStore } from "@pawl/memory";
import type { PostgresSaver, PruneOptions, SqliteSaver } from "@pawl/savers";
import { NotInPawlError } from "./refusals.ts";
import { checkNoSerializer, withTuples } from "./savers.ts";

/** `pawl/sqlite` or `pawl/postgres`. A stand-in hands it over, so that only those which need a driver load one. */
export interface DatabaseEntry {
  SqliteSaver: typeof SqliteSaver;
  PostgresSaver: typeof PostgresSaver;
  PostgresStore: typeof PostgresStore;
}

/** LangGraph.js's SqliteSaver, which takes a better-sqlite3 database. */
export function sqliteSaver({ SqliteSaver: Base }: DatabaseEntry): unknown {
  return class SqliteSaver extends withTuples(Base) {
    constructor(database: string | { name: string; memory: boolean }, serializer?: unknown) {
      checkNoSerializer(serializer);
      super(typeof database === "string" ? database : database.memory ? ":memory:" : database.name);
    }

    static override fromConnString(path: string): SqliteSaver {
      return new SqliteSaver(path);
    }
  };
}

/** LangGraph.js's PostgresSaver. */
export function postgresSaver({ PostgresSaver: Base }: DatabaseEntry): unknown {
  return class PostgresSaver extends withTuples(Base) {
    constructor(pool: Loose[string], serializer?: unknown, options: Fields = {}) {
      checkNoSerializer(serializer);
      super(pool, undefined, options);
    }

    static override fromConnString(url: string, options?: Loose): PostgresSaver {
      return new PostgresSaver(url, undefined, options);
    }

    override async prune(options?: PruneOptions): Promise<number> {
      if (!Array.isArray(options)) return super.prune(options);
      throw new NotInPawlError("PostgresSaver.prune() with a list", "Call prune({ threadId, keepLast: 1 }) for each.");
    }
  };
}

function urlOf(connection: string | Fields): string {
  if (typeof connection === "string") return connection;
  const { connectionString, ...others } = connection;
  if (typeof connectionString === "string" && Object.keys(others).length === 0) return connectionString;
  throw new NotInPawlError("A PostgresStore with pool settings as connectionOptions", "Give a postgres:// URL.");
}

/** LangGraph.js's PostgresStore calls its model `embed`. Of its other settings, the store takes only the defaults. */
function indexOf({ embed, distanceMetric = "cosine", indexType = "hnsw", ...others }: Loose): Loose {
  if (distanceMetric === "cosine" && indexType === "hnsw") return { embeddings: embed, ...others };
  const advice = "Leave it out: Pawl ranks by cosine similarity, and builds an HNSW index when it needs one.";
  throw new NotInPawlError("Another distanceMetric or indexType", advice);
}

/** LangGraph.js's PostgresStore, which takes its URL among its options. */
export function postgresStore({ PostgresStore: Base }: DatabaseEntry): unknown {
  return class PostgresStore extends Base {
    constructor(config: Loose) {
      checkOptions(config, ["connectionOptions", "schema", "ensureTables", "ttl", "index"], "PostgresStore");
      const { connectionOptions, ensureTables, index, ...options } = config;
      if (ensureTables === false) {
        throw new NotInPawlError("ensureTables: false", "Leave it out: Pawl makes only the tables that are missing.");
      }
      super(urlOf(connectionOptions), { ...options, index: index && indexOf(index) });
    }

    static override fromConnString(url: string, options?: Loose): PostgresStore {
      return new PostgresStore({ ...options, connectionOptions: url });
    }

    getStats(): never {
      throw new NotInPawlError("PostgresStore.getStats()", "Use listNamespaces() and search().");
    }
  };
}
