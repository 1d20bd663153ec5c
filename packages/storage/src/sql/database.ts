/** What a statement can be given. Text must hold no NUL and no lone surrogate: see `toColumn`. */
export type Parameter = string | number | Uint8Array | null;

/** Runs statements, whose parameters are `$1`, `$2` and so on. Integers come back as numbers, bytes as Uint8Array. */
export interface Sql {
  /** The text is prepared once and cached, so it must not vary with the data. */
  query<Row = Record<string, unknown>>(text: string, parameters?: readonly Parameter[]): Promise<Row[]>;
}

/** A "read" sees one moment of the database. A "volatile" write does not wait for the disk, so a power cut may undo it. */
export type TransactionMode = "read" | "write" | "volatile";

/** The pieces of SQL that differ between databases. */
export interface Dialect {
  readonly name: "sqlite" | "postgres";
  /** The column type of a primary key that numbers itself and never repeats. */
  readonly serialKey: string;
  /** The column type of text that sorts by its bytes. */
  readonly sortedText: string;
  readonly bytes: string;
  /** The database's clock, in milliseconds since 1970. */
  readonly now: string;
  /** Goes after a column: true if it is in the JSON array that `parameter` holds. */
  among(parameter: string, type: "text" | "bigint"): string;
}

/** How Pawl's own commands open a database. */
export interface OpenOptions {
  /** No table is made or upgraded. */
  readOnly?: boolean;
  /** For `pawl import`: data of LangGraph.js that has not been imported is no reason to refuse the database. */
  importing?: boolean;
}

/** A set of tables with a format version of its own. */
export interface Component {
  readonly name: string;
  /** The oldest version that was released. 1 by default. */
  readonly firstVersion?: number;
  /** Whether its code can read the older versions as they are, so that a read-only database needs no upgrade. */
  readonly readsOlder?: boolean;
  /**
   * The statements that make the first version, and then each version out of the one before. A version with no
   * statements changes only what rows may hold, and keeps older releases away from them.
   */
  migrations(database: Database): readonly (readonly string[])[];
}

/** A SQLite file or a PostgreSQL pool. It connects on first use, and fails only with `DatabaseError`. */
export interface Database extends Sql {
  readonly dialect: Dialect;
  /** Whether opening this path or URL gives the same tables. */
  isAt(address: string): boolean;
  /** A table's name in statements: with the prefix `pawl_`, and the schema if there is one. */
  table(name: string): string;
  /** Makes or upgrades a component's tables, unless read-only. Cheap after the first success, so await it before each use. */
  ensure(component: Component): Promise<void>;
  /** Whether a component's tables exist. Makes nothing. */
  has(component: Component): Promise<boolean>;
  /** Whether `ensure` has left a component's tables at an older version, as it does in a read-only database. */
  isOutdated(component: Component): boolean;
  /** Whether it was opened only to be read. */
  isReadOnly(): boolean;
  /** Runs one statement that changes something. `query` is only for those that do not. */
  write<Row = Record<string, unknown>>(text: string, parameters?: readonly Parameter[]): Promise<Row[]>;
  /** Commits if `work` resolves. `work` must await nothing but the `sql` that it is given. */
  transaction<T>(mode: TransactionMode, work: (sql: Sql) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** Any string as text that every column holds. Ordinary text is unchanged. */
export const toColumn = (text: string): string => JSON.stringify(text).slice(1, -1);

/** Undoes `toColumn`. */
export const fromColumn = (text: string): string => JSON.parse(`"${text}"`);
