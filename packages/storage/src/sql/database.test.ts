import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import type { Component, Database } from "./database.ts";
import { freshName, startPostgres } from "./postgres.fixture.ts";
import { PostgresDatabase } from "./postgres.ts";
import { SqliteDatabase } from "./sqlite.ts";
import { SqliteConnection } from "./sqlite-connection.ts";

const folder = mkdtempSync(join(tmpdir(), "pawl-sql-"));
const postgres = await startPostgres();
afterAll(async () => {
  rmSync(folder, { recursive: true });
  await postgres.close();
});

const notes = (versions = 1): Component => ({
  name: "notes",
  migrations: (db) =>
    [
      [`create table ${db.table("notes")} (id bigint primary key, data ${db.dialect.bytes})`],
      [`alter table ${db.table("notes")} add column extra text`],
    ].slice(0, versions),
});

function closing<T extends Database>(db: T): T {
  onTestFinished(() => db.close());
  return db;
}

const sqlite = (name: string) => closing(new SqliteDatabase(join(folder, name)));

describe.each([
  ["SQLite", sqlite],
  ["PostgreSQL", (schema: string) => closing(new PostgresDatabase(postgres.url, { schema }))],
])("%s", (_, open: (name: string) => Database) => {
  test("makes tables once when many connections start together", async () => {
    const name = freshName();
    await Promise.all(Array.from({ length: 6 }, () => open(name).ensure(notes())));
    const db = open(name);
    expect(await db.query(`select * from ${db.table("formats")}`)).toEqual([{ component: "notes", version: 1 }]);
  });

  test("gives back numbers and bytes, and finds members of a list", async () => {
    const db = open(freshName());
    await db.ensure(notes());
    await db.write(`insert into ${db.table("notes")} values ($2, $1)`, [new Uint8Array([0, 255]), 2 ** 50]);
    const text = `select * from ${db.table("notes")} where id ${db.dialect.among("$1", "bigint")}`;
    const rows = await db.query<{ id: number; data: Uint8Array }>(text, [JSON.stringify([1, 2 ** 50])]);
    expect(rows.map(({ id, data }) => [id, ...data])).toEqual([[2 ** 50, 0, 255]]);
  });

  test("undoes a transaction that fails, and goes on working", async () => {
    const db = open(freshName());
    await db.ensure(notes());
    const insert = `insert into ${db.table("notes")} (id) values ($1)`;
    const twice = db.transaction("write", async (sql) => [await sql.query(insert, [1]), await sql.query(insert, [1])]);
    await expect(twice).rejects.toMatchObject({ code: "DATABASE_FAILED" });
    await db.write(insert, [2]);
    expect(await db.query(`select id from ${db.table("notes")}`)).toEqual([{ id: 2 }]);
  });

  test("numbers versions from the first that was released, and refuses one before it", async () => {
    const [name, unreleased] = [freshName(), freshName()];
    const fromThree = { ...notes(), firstVersion: 3 };
    const db = open(name);
    await db.ensure(fromThree);
    expect(await db.query(`select version from ${db.table("formats")}`)).toEqual([{ version: 3 }]);
    await open(name).ensure({ ...notes(2), firstVersion: 3 });
    expect(await db.query(`select version from ${db.table("formats")}`)).toEqual([{ version: 4 }]);
    await open(unreleased).ensure(notes());
    await expect(open(unreleased).ensure(fromThree)).rejects.toMatchObject({ code: "DATABASE_TOO_OLD" });
  });

  test("upgrades an older format and refuses a newer one", async () => {
    const name = freshName();
    await open(name).ensure(notes());
    const db = open(name);
    await db.ensure(notes(2));
    expect(await db.query(`select extra from ${db.table("notes")}`)).toEqual([]);
    await expect(open(name).ensure(notes())).rejects.toMatchObject({ code: "DATABASE_TOO_NEW" });
  });

  test("says so when it is used after closing", async () => {
    const db = open(freshName());
    await db.close();
    await expect(db.query("select 1")).rejects.toMatchObject({ code: "DATABASE_CLOSED" });
  });
});

describe("a SQLite file", () => {
  test.each([
    "postgress://ada:secret@127.0.0.1/app",
    "postgresql+psycopg://ada:secret@127.0.0.1/app",
    '"postgres://ada:secret@127.0.0.1/app"',
    "host=127.0.0.1 password=secret",
    "sqlite:///secret.db",
  ])("is not made of %s", (address) => {
    const refusal = { code: "INVALID_DATABASE", message: expect.not.stringContaining("secret") };
    expect(() => new SqliteDatabase(address)).toThrow(expect.objectContaining(refusal));
  });

  async function written(path: string, versions: number): Promise<void> {
    const db = new SqliteDatabase(path);
    await db.ensure(notes(versions));
    await db.close();
  }

  test.each<[string, string, (path: string) => unknown]>([
    ["is text", "DATABASE_DAMAGED", (path) => writeFileSync(path, "not a database\n".repeat(100))],
    ["is another program's", "DATABASE_FOREIGN", (path) => new SqliteConnection(path).exec("create table mine (a)")],
    ["is newer", "DATABASE_TOO_NEW", (path) => written(path, 2)],
    [
      "is damaged",
      "DATABASE_DAMAGED",
      async (path) => {
        await written(`${path}-whole`, 1);
        writeFileSync(path, readFileSync(`${path}-whole`).fill(7, 4096));
      },
    ],
  ])("that %s is refused and left untouched", async (_, code, make) => {
    const path = join(folder, freshName());
    await make(path);
    const before = readFileSync(path);
    const db = new SqliteDatabase(path);
    await expect(db.ensure(notes())).rejects.toMatchObject({ code });
    await db.close();
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  test("that is opened read-only is read, but neither made nor changed", async () => {
    const path = join(folder, freshName());
    const db = closing(new SqliteDatabase(path, { readOnly: true }));
    await expect(db.has(notes())).rejects.toMatchObject({ code: "DATABASE_UNAVAILABLE" });
    await written(path, 1);
    expect([await db.has(notes()), await db.has({ ...notes(), name: "other" })]).toEqual([true, false]);
    await expect(db.write("delete from pawl_notes")).rejects.toMatchObject({ code: "DATABASE_UNAVAILABLE" });
  });

  test("that is full gives a clear error and keeps what it had", async () => {
    const db = sqlite(freshName());
    await db.ensure(notes());
    const insert = "insert into pawl_notes values ($1, $2)";
    await db.write(insert, [1, null]);
    await db.query("pragma max_page_count = 10");
    await expect(db.write(insert, [2, new Uint8Array(1e6)])).rejects.toMatchObject({ code: "DATABASE_FULL" });
    await db.write(insert, [3, null]);
    expect(await db.query("select id from pawl_notes")).toEqual([{ id: 1 }, { id: 3 }]);
  });

  test("commits waiting writes together, as surely as any of them asks, and undoes only the one that fails", async () => {
    const db = sqlite(freshName());
    await db.ensure(notes());
    const insert = (mode: "write" | "volatile", ...ids: number[]) =>
      db.transaction(mode, async (sql) => {
        for (const id of ids) await sql.query("insert into pawl_notes (id) values ($1)", [id]);
        return sql.query("pragma synchronous");
      });
    const synced = { status: "fulfilled", value: [{ synchronous: 2 }] };
    const outcomes = await Promise.allSettled([insert("volatile", 1), insert("write", 2, 1), insert("volatile", 3)]);
    expect(outcomes).toMatchObject([synced, { reason: { code: "DATABASE_FAILED" } }, synced]);
    expect(await db.query("select id from pawl_notes order by id")).toEqual([{ id: 1 }, { id: 3 }]);
  });

  test("that is locked is waited for while timers run", async () => {
    const db = sqlite(freshName());
    await db.ensure(notes());
    const other = new SqliteConnection(db.path);
    other.exec("begin immediate");
    const unlocked = setTimeout(50).then(() => other.exec("commit"));
    expect(await db.write("insert into pawl_notes (id) values (1) returning id")).toEqual([{ id: 1 }]);
    await unlocked;
    other.close();
  });

  test.each([
    [undefined, 2],
    ["normal", 1],
  ] as const)("with synchronous %s is written at level %i, also after a volatile write", async (synchronous, level) => {
    const db = closing(new SqliteDatabase(join(folder, freshName()), { synchronous }));
    await db.transaction("volatile", async () => undefined);
    expect(await db.write("pragma synchronous")).toEqual([{ synchronous: level }]);
    expect(await db.query("pragma journal_mode")).toEqual([{ journal_mode: "wal" }]);
  });
});

describe("a PostgreSQL connection", () => {
  test("makes a schema once when connections that have been used before ask for it together", async () => {
    const pool = new pg.Pool({ connectionString: postgres.url, max: 4 });
    onTestFinished(() => pool.end());
    for (const schema of Array.from({ length: 6 }, freshName)) {
      await Promise.all(Array.from({ length: 4 }, () => new PostgresDatabase(pool, { schema }).ensure(notes())));
      expect((await pool.query(`select component from ${schema}.pawl_formats`)).rows).toEqual([{ component: "notes" }]);
    }
  });

  test("that is dropped gives a clear error without the password", async () => {
    const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await new Promise((resolve) => server.once("listening", resolve));
    const { port } = server.address() as { port: number };
    const db = closing(new PostgresDatabase(`postgres://ada:hunter2@127.0.0.1:${port}/db`));
    const error = await db.query("select 1").catch((thrown) => thrown);
    expect(error.code).toBe("DATABASE_UNAVAILABLE");
    expect(error.message).not.toContain("hunter2");
  });

  test("from the user's pool stays open", async () => {
    const pool = new pg.Pool({ connectionString: postgres.url });
    const db = new PostgresDatabase(pool, { schema: freshName() });
    await db.ensure(notes());
    await db.close();
    expect((await pool.query("select 1 as one")).rows).toEqual([{ one: 1 }]);
    await pool.end();
  });

  test("refuses a schema name that is not plain", () => {
    expect(() => new PostgresDatabase(postgres.url, { schema: 'a"b' })).toThrow(/schema must be/);
  });
});
