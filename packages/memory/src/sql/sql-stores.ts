import type { Operation, OperationResults } from "@pawl/graph";
import type { Database, Sql } from "@pawl/storage";
import {
  Codec,
  PostgresDatabase,
  type PostgresOptions,
  type PostgresPool,
  SqliteDatabase,
  type SqliteOptions,
} from "@pawl/storage";
import { checkStoreOptions } from "../requests/requests.ts";
import { STORE_OPTIONS, Store, type StoreOptions } from "../store/store.ts";
import { SqlBackend } from "./sql-backend.ts";
import { vectorSearchOf } from "./sql-vector-search.ts";

/** A store on a database handle. Whoever shares the handle closes it, and not the store. */
export class SqlStore extends Store {
  readonly #database: Database;
  readonly #codec: Codec;

  constructor(database: Database, options?: StoreOptions) {
    const codec = new Codec(options?.classes);
    super(new SqlBackend(database, codec), options);
    this.#codec = codec;
    this.#database = database;
  }

  /** For the server: a batch that writes nothing if `guard` throws. The guard runs in the transaction that writes. */
  guardedBatch<const Ops extends readonly Operation[]>(
    operations: Ops,
    guard: (transaction: Sql) => Promise<void>,
  ): Promise<OperationResults<Ops>> {
    return this.batchOn(new SqlBackend(this.#database, this.#codec, undefined, guard), operations);
  }

  /** Makes the tables now. Optional: they are also made on first use. */
  setup(): Promise<void> {
    return this.start();
  }

  /** Closes the database. The store cannot be used afterwards. */
  close(): Promise<void> {
    return this.stop();
  }
}

/** Options of `SqliteStore`. */
export type SqliteStoreOptions = StoreOptions & SqliteOptions;

/** A store in a SQLite file. */
export class SqliteStore extends SqlStore {
  constructor(path: string, options?: SqliteStoreOptions) {
    checkStoreOptions(options, [...STORE_OPTIONS, "synchronous", "readOnly"], "SqliteStore");
    super(new SqliteDatabase(path, options), options);
  }

  /** A store in the file at `path`, or in ":memory:". The file is opened on first use. */
  static fromConnString(path: string, options?: SqliteStoreOptions): SqliteStore {
    return new SqliteStore(path, options);
  }
}

/** Options of `PostgresStore`. */
export type PostgresStoreOptions = StoreOptions &
  PostgresOptions & {
    /** With more items than this under a prefix, search by meaning uses pgvector's approximate index. Defaults to 10,000. */
    exactSearchLimit?: number;
  };

/** A store in PostgreSQL. */
export class PostgresStore extends SqlStore {
  /** A `pg` pool that is passed in stays open when the store closes. */
  constructor(source: string | PostgresPool, options?: PostgresStoreOptions) {
    checkStoreOptions(options, [...STORE_OPTIONS, "schema", "exactSearchLimit"], "PostgresStore");
    const database = new PostgresDatabase(source, options);
    super(database, options);
    vectorSearchOf(database, options?.exactSearchLimit);
  }

  /** A store in the database at `url`. It connects on first use. */
  static fromConnString(url: string, options?: PostgresStoreOptions): PostgresStore {
    return new PostgresStore(url, options);
  }
}
