import type { Component, Database, Dialect, OpenOptions, Parameter, Sql, TransactionMode } from "./database.ts";
import { DatabaseError } from "./errors.ts";
import { type DatabaseLocation, IMPORT_FORMAT, refuseUnimported } from "./langgraph-tables.ts";

/** How a database was opened, and how errors name it. */
type Settings = DatabaseLocation & Required<OpenOptions>;

let allowsUnimported = false;

/** Lets the rest of this process open a database that has not been imported. Only `pawl import` calls it. */
export function allowUnimported(): void {
  allowsUnimported = true;
}

let keepsFormats = false;

/** From now on this process makes and upgrades no table, for a command that only reads but loads the user's code. */
export function keepFormats(): void {
  keepsFormats = true;
}

/** What every database does alike: it makes each component's tables once, and records their version in `pawl_formats`. */
export abstract class VersionedDatabase implements Database {
  abstract readonly dialect: Dialect;
  readonly #settings: Settings;
  readonly #ready = new Map<string, Promise<void>>();
  readonly #outdated = new Set<string>();
  #threadsChecked = false;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  abstract isAt(address: string): boolean;
  abstract table(name: string): string;
  abstract query<Row = Record<string, unknown>>(text: string, parameters?: readonly Parameter[]): Promise<Row[]>;
  abstract write<Row = Record<string, unknown>>(text: string, parameters?: readonly Parameter[]): Promise<Row[]>;
  abstract transaction<T>(mode: TransactionMode, work: (sql: Sql) => Promise<T>): Promise<T>;
  abstract close(): Promise<void>;

  /** Whether the table `pawl_formats` exists. */
  protected abstract hasFormats(sql: Sql): Promise<boolean>;

  /** Keeps other processes from making tables until the transaction ends, and makes the schema that the tables go in. */
  protected prepareMigration?(sql: Sql): Promise<void>;

  ensure(component: Component): Promise<void> {
    let ready = this.#ready.get(component.name);
    if (ready === undefined) {
      ready = this.#migrate(component);
      this.#ready.set(component.name, ready);
      ready.catch(() => this.#ready.delete(component.name));
    }
    return ready;
  }

  async has(component: Component): Promise<boolean> {
    await this.#checkImported(component);
    return (await this.#applied(this, component)) > 0;
  }

  isOutdated({ name }: Component): boolean {
    return this.#outdated.has(name);
  }

  isReadOnly(): boolean {
    return this.#settings.readOnly || keepsFormats;
  }

  /** Store items matter only to the store, as a program may keep LangGraph.js's store beside Pawl's saver. */
  async #checkImported({ name }: Component): Promise<void> {
    if (this.#settings.importing || allowsUnimported) return;
    const hasImports = async (): Promise<boolean> => (await this.#applied(this, IMPORT_FORMAT)) > 0;
    if (!this.#threadsChecked) await refuseUnimported(this, this.#settings, "threads", hasImports);
    this.#threadsChecked = true;
    if (name === "store") await refuseUnimported(this, this.#settings, "items", hasImports);
  }

  /** How many of a component's migrations the database has had. */
  async #applied(sql: Sql, component: Component): Promise<number> {
    const { name, firstVersion = 1 } = component;
    if (!(await this.hasFormats(sql))) return 0;
    const text = `select version from ${this.table("formats")} where component = $1`;
    const [row] = await sql.query<{ version: number }>(text, [name]);
    if (row === undefined) return 0;
    const latest = this.#latestVersion(component);
    const found = `${name} format ${row.version}; this version reads`;
    const { label } = this.#settings;
    if (row.version > latest) throw new DatabaseError("DATABASE_TOO_NEW", label, `${found} up to ${latest}`);
    if (row.version < firstVersion) throw new DatabaseError("DATABASE_TOO_OLD", label, `${found} from ${firstVersion}`);
    return row.version - firstVersion + 1;
  }

  #latestVersion(component: Component): number {
    return (component.firstVersion ?? 1) + component.migrations(this).length - 1;
  }

  async #migrate(component: Component): Promise<void> {
    const { label, readOnly } = this.#settings;
    const formats = this.table("formats");
    const migrations = component.migrations(this);
    await this.#checkImported(component);
    // Looking first lets a role that may not make tables use those that exist.
    const pending = migrations.slice(await this.#applied(this, component));
    if (pending.length === 0) return;
    // A reader must leave the version alone, or it would lock out the older release that owns the database.
    if (readOnly || keepsFormats) {
      this.#outdated.add(component.name);
      const readable = pending.flat().length === 0 || (component.readsOlder && pending.length < migrations.length);
      if (readable || keepsFormats) return;
      const detail = `it is open read-only, and its ${component.name} tables must first be made or upgraded`;
      throw new DatabaseError("DATABASE_UNAVAILABLE", label, detail);
    }
    await this.transaction("write", async (sql) => {
      await this.prepareMigration?.(sql);
      // PostgreSQL wants the right to make tables even for "if not exists", and an upgrade may need no such right.
      if (pending.length === migrations.length) {
        await sql.query(`create table if not exists ${formats} (component text primary key, version integer not null)`);
      }
      // Another process may have come first. Ask only now: the statement above refreshes PostgreSQL's cache of tables.
      const applied = await this.#applied(sql, component);
      for (const statement of migrations.slice(applied).flat()) await sql.query(statement);
      await sql.query(
        `insert into ${formats} values ($1, $2) on conflict (component) do update set version = excluded.version`,
        [component.name, this.#latestVersion(component)],
      );
    });
  }
}
