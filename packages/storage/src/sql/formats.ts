import type { Component, Database, Sql } from "./database.ts";
import { DatabaseError } from "./errors.ts";

/** What `Formats` needs to know of a database beyond `Database`. */
export interface Catalog {
  /** What errors call the database. */
  readonly label: string;
  hasFormats(sql: Sql): Promise<boolean>;
  /** Keeps other processes from making tables until the transaction ends, and makes what the tables go in. */
  prepare?(sql: Sql): Promise<void>;
}

/** Makes each component's tables once, and records their version in the table `pawl_formats`. */
export class Formats {
  readonly #database: Database;
  readonly #catalog: Catalog;
  readonly #ready = new Map<string, Promise<void>>();

  constructor(database: Database, catalog: Catalog) {
    this.#database = database;
    this.#catalog = catalog;
  }

  ensure(component: Component): Promise<void> {
    let ready = this.#ready.get(component.name);
    if (ready === undefined) {
      ready = this.#migrate(component.name, component.migrations(this.#database));
      this.#ready.set(component.name, ready);
      ready.catch(() => this.#ready.delete(component.name));
    }
    return ready;
  }

  async has(component: Component): Promise<boolean> {
    return (await this.#version(this.#database, component.name, component.migrations(this.#database).length)) > 0;
  }

  async #version(sql: Sql, name: string, latest: number): Promise<number> {
    if (!(await this.#catalog.hasFormats(sql))) return 0;
    const text = `select version from ${this.#database.table("formats")} where component = $1`;
    const version = (await sql.query<{ version: number }>(text, [name]))[0]?.version ?? 0;
    if (version <= latest) return version;
    const detail = `${name} format ${version}; this version reads up to ${latest}`;
    throw new DatabaseError("DATABASE_TOO_NEW", this.#catalog.label, detail);
  }

  async #migrate(name: string, migrations: readonly (readonly string[])[]): Promise<void> {
    const formats = this.#database.table("formats");
    const storedVersion = (sql: Sql): Promise<number> => this.#version(sql, name, migrations.length);
    // Looking first lets a role that may not make tables use those that exist.
    if ((await storedVersion(this.#database)) === migrations.length) return;
    await this.#database.transaction("write", async (sql) => {
      await this.#catalog.prepare?.(sql);
      await sql.query(`create table if not exists ${formats} (component text primary key, version integer not null)`);
      for (const statement of migrations.slice(await storedVersion(sql)).flat()) await sql.query(statement);
      await sql.query(
        `insert into ${formats} values ($1, $2) on conflict (component) do update set version = excluded.version`,
        [name, migrations.length],
      );
    });
  }
}
