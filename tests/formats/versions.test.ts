import { SqliteSaver } from "pawl/sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../../packages/storage/src/sql/open.ts";
import { databaseForTest, serverForTest } from "../server/harness.ts";
import { copyOf } from "./copy.ts";
import { openStorage } from "./open.ts";
import { on, program, textsOf } from "./program.ts";

async function query<Row>(address: string, text: string): Promise<Row[]> {
  const db = openDatabase(address, { readOnly: true });
  return db.query<Row>(text).finally(() => db.close());
}

async function versionsOf(address: string): Promise<Record<string, number>> {
  const rows = await query<{ component: string; version: number }>(address, "select * from pawl_formats");
  return Object.fromEntries(rows.map(({ component, version }) => [component, version]));
}

describe.each(["format-1.db", "format-1.sql"])("%s", (file) => {
  test("becomes format 2 on first use, which the release that wrote it refuses", async () => {
    const db = await copyOf(file);
    const { saver } = openStorage(db);
    await saver.setup().finally(() => saver.close());
    expect(await versionsOf(db)).toEqual({ threads: 2, inbox: 1, store: 1 });
  });
});

test("a read-only saver reads format 1, and leaves it so", async () => {
  const db = await copyOf("format-1.db");
  const saver = new SqliteSaver(db, { readOnly: true });
  onTestFinished(() => saver.close());
  expect(textsOf((await program(saver).chat.getState(on("chat"))).values)).toContain("Forked");
  expect(await versionsOf(db)).toMatchObject({ threads: 1 });
});

test.each(["format-1.db", "format-1.sql", "server-3.db", "server-3.sql"])(
  "a read-only server shows %s, and leaves its versions alone",
  async (file) => {
    const db = await copyOf(file);
    const before = await versionsOf(db);
    const { client } = await serverForTest({ db, readOnly: true, graphs: {} });
    const { tasks } = await client.threads.getState("paused");
    expect(tasks[0]?.interrupts).toMatchObject([{ value: "Refund 20?" }]);
    expect((await client.store.listNamespaces()).namespaces).toHaveLength(1);
    expect(await versionsOf(db)).toEqual(before);
  },
);

test("a new server database has the version, columns and indexes of an upgraded server-3", async () => {
  const layout = `select m.name, c.cid, c.name as field, c.type, c."notnull", c.dflt_value, c.pk
    from sqlite_master m left join pragma_table_info(m.name) c order by 1, 2`;
  const [db, released] = [await databaseForTest("SQLite"), await copyOf("server-3.db")];
  for (const each of [db, released]) {
    await (await serverForTest({ db: each })).close();
    expect(await versionsOf(each)).toMatchObject({ server: 4 });
  }
  expect(await query(db, layout)).toEqual(await query(released, layout));
});

test("savers that start together on an empty PostgreSQL database make its tables once", async () => {
  const db = await databaseForTest("Postgres");
  const savers = Array.from({ length: 6 }, () => openStorage(db).saver);
  await Promise.all(savers.map((saver) => saver.setup().finally(() => saver.close())));
  expect(await versionsOf(db)).toEqual({ threads: 2, inbox: 1 });
});

describe.each(["format-1.db", "format-1.sql"])("the store of %s", (file) => {
  test("is read as it is when read-only, and then upgraded so that its items can be written by version", async () => {
    const db = await copyOf(file);
    const reader = await serverForTest({ db, readOnly: true, graphs: {} });
    const { items } = await reader.client.store.searchItems([]);
    expect(items).not.toEqual([]);
    expect(await versionsOf(db)).toMatchObject({ store: 1 });

    const { store } = openStorage(db);
    onTestFinished(() => store.stop());
    const upgraded = await store.search([]);
    expect(await versionsOf(db)).toMatchObject({ store: 2 });
    expect(upgraded).toMatchObject(items.map(({ namespace, key, version }) => ({ namespace, key, version })));
    const [{ namespace, key, version }] = upgraded;
    const put = () => store.put(namespace, key, "new", undefined, { ifVersion: version });
    await put();
    await expect(put()).rejects.toMatchObject({ code: "STORE_CONFLICT" });
  });
});
