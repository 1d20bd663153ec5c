import type { Component, Database, Sql } from "./database.ts";
import { DatabaseError } from "./errors.ts";
import { IMPORT_FORMAT, refuseUnimported, type Whereabouts } from "./langgraph-tables.ts";

/** What `Formats` needs to know of a database beyond `Database`. */
export interface Catalog extends Whereabouts {
  readonly importing: boolean;
  /** A reader must leave the version alone, or it would lock out the older release that owns the database. */
  readonly readOnly: boolean;
  hasFormats(sql: Sql): Promise<boolean>;
  /** Keeps other processes from making tables until the transaction ends, and makes what the tables go in. */
  prepare?(sql: Sql): Promise<void>;
}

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

/** Makes each component's tables once, and records their version in the table `pawl_formats`. */
export class Formats {
  readonly #database: Database;
  readonly #catalog: Catalog;
  readonly #ready = new Map<string, Promise<void>>();
  readonly #outdated = new Set<string>();
  #threadsChecked = false;

  constructor(database: Database, catalog: Catalog) {
    this.#database = database;
    this.#catalog = catalog;
  }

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
    return (await this.#applied(this.#database, component)) > 0;
  }

  isOutdated({ name }: Component): boolean {
    return this.#outdated.has(name);
  }

  isReadOnly(): boolean {
    return this.#catalog.readOnly || keepsFormats;
  }

  /** Store items matter only to the store, as a program may keep LangGraph.js's store beside Pawl's saver. */
  async #checkImported({ name }: Component): Promise<void> {
    if (this.#catalog.importing || allowsUnimported) return;
    const hasImports = async (): Promise<boolean> => (await this.#applied(this.#database, IMPORT_FORMAT)) > 0;
    if (!this.#threadsChecked) await refuseUnimported(this.#database, this.#catalog, "threads", hasImports);
    this.#threadsChecked = true;
    if (name === "store") await refuseUnimported(this.#database, this.#catalog, "items", hasImports);
  }

  /** How many of a component's migrations the database has had. */
  async #applied(sql: Sql, component: Component): Promise<number> {
    const { name, firstVersion = 1 } = component;
    if (!(await this.#catalog.hasFormats(sql))) return 0;
    const text = `select version from ${this.#database.table("formats")} where component = $1`;
    const [row] = await sql.query<{ version: number }>(text, [name]);
    if (row === undefined) return 0;
    const latest = this.#latestVersion(component);
    const found = `${name} format ${row.version}; this version reads`;
    const { label } = this.#catalog;
    if (row.version > latest) throw new DatabaseError("DATABASE_TOO_NEW", label, `${found} up to ${latest}`);
    if (row.version < firstVersion) throw new DatabaseError("DATABASE_TOO_OLD", label, `${found} from ${firstVersion}`);
    return row.version - firstVersion + 1;
  }

  #latestVersion(component: Component): number {
    return (component.firstVersion ?? 1) + component.migrations(this.#database).length - 1;
  }

  async #migrate(component: Component): Promise<void> {
    const { label, readOnly } = this.#catalog;
    const formats = this.#database.table("formats");
    const migrations = component.migrations(this.#database);
    await this.#checkImported(component);
    // Looking first lets a role that may not make tables use those that exist.
    const pending = migrations.slice(await this.#applied(this.#database, component));
    if (pending.length === 0) return;
    if (readOnly || keepsFormats) {
      this.#outdated.add(component.name);
      const readable = pending.flat().length === 0 || (component.readsOlder && pending.length < migrations.length);
      if (readable || keepsFormats) return;
      const detail = `it is open read-only, and its ${component.name} tables must first be made or upgraded`;
      throw new DatabaseError("DATABASE_UNAVAILABLE", label, detail);
    }
    await this.#database.transaction("write", async (sql) => {
      await this.#catalog.prepare?.(sql);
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
