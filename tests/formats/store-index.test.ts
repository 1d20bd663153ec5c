import { spawn } from "node:child_process";
import { once } from "node:events";
import { InMemoryStore } from "pawl";
import { describe, expect, onTestFinished, test } from "vitest";
import { bundledProgram } from "../../packages/base/src/program.fixture.ts";
import { itemIdOf, putCopy, readCopies, SqlStore } from "../../packages/memory/src/index.ts";
import type { Database } from "../../packages/storage/src/index.ts";
import { openDatabase } from "../../packages/storage/src/sql/open.ts";
import { copyOf } from "./copy.ts";

const SEARCHER = await bundledProgram(new URL("../../packages/memory/src/sql/searcher.fixture.ts", import.meta.url));

const VALUES = Array.from({ length: 700 }, (_, n) => ({ n, text: `${"tea ".repeat(n % 4)} 서울에 note` }));

function connect(address: string, readOnly = false): Database {
  const db = openDatabase(address, { readOnly });
  onTestFinished(() => db.close());
  return db;
}

/** A copy of a fixture, with more rows of format 1. */
async function releasedStore(file: string, values: object[] = VALUES): Promise<string> {
  const address = await copyOf(file);
  const rows = values.map((value, n) => {
    const id = itemIdOf({ path: "notes ", key: `${n}` });
    return `('${id}', 'notes ', 'notes ', 0, 0, '"${n}"', '${JSON.stringify(value)}')`;
  });
  await connect(address).write(
    `insert into pawl_store_items (id, head, path, created_at, updated_at, item_key, value) values ${rows}`,
  );
  return address;
}

async function answersOf(store: Pick<InMemoryStore, "search">): Promise<unknown[]> {
  const found = [
    ...(await store.search(["notes"], { query: "서울 tea 699" })),
    ...(await store.search(["notes"], { filter: { n: 650 } })),
  ];
  return found.map(({ key, score }) => [key, score]);
}

const model = new InMemoryStore();
await model.batch(VALUES.map((value, n) => ({ namespace: ["notes"], key: `${n}`, value })));
const expected = await answersOf(model);

const unindexed = async (db: Database): Promise<number> =>
  (await db.query("select seq from pawl_store_unindexed where head = 'notes '")).length;

describe.each(["format-1.db", "format-1.sql"])("the store of %s", { timeout: 120_000 }, (file) => {
  test("gives the same scores before its upgrade, after a process was killed while indexing it, and at the end", async () => {
    const address = await releasedStore(file);
    expect(await answersOf(new SqlStore(connect(address, true)))).toEqual(expected);

    const child = spawn(process.execPath, [SEARCHER, address], { stdio: "ignore" });
    expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
    const db = connect(address);
    expect(await answersOf(new SqlStore(connect(address, true)))).toEqual(expected);
    expect(await unindexed(db)).toBe(200);

    expect(await answersOf(new SqlStore(db))).toEqual(expected);
    expect(await unindexed(db)).toBe(0);
  });

  test("finds what is written, deleted or imported before and after its items are indexed", async () => {
    const db = connect(await releasedStore(file, [{ text: "old" }, { text: "old" }, { text: "old" }]));
    const store = new SqlStore(db);
    const keysOf = async (query: string) => (await store.search(["notes"], { query })).map(({ key }) => key);
    await store.put(["notes"], "0", { text: "new" });
    await store.delete(["notes"], "1");
    expect([await keysOf("old"), await keysOf("new")]).toEqual([["2"], ["0"]]);

    const { item } = (await readCopies(db, 0, 100)).at(-1) ?? expect.unreachable();
    await db.transaction("write", (sql) => putCopy(db, sql, { ...item, text: '"imported"' }, item.updatedAt));
    expect([await keysOf("old"), await keysOf("imported")]).toEqual([[], ["2"]]);
  });

  test("indexes an instance of a class only once that class is registered", async () => {
    class Note {
      constructor(readonly text: string) {}
    }
    const db = connect(await releasedStore(file, [{ "$:Note": "tea" }]));
    const without = new SqlStore(db);
    await expect(without.search(["notes"], { query: "tea" })).rejects.toMatchObject({ code: "UNREADABLE_VALUE" });
    expect(await without.search(["users"], { query: "ratchets" })).toHaveLength(1);
    const classes = [
      { name: "Note", class: Note, encode: ({ text }: Note) => text, decode: (text: string) => new Note(text) },
    ];
    expect(await new SqlStore(db, { classes }).search(["notes"], { filter: { text: "tea" } })).toHaveLength(1);
    expect(await unindexed(db)).toBe(0);
  });
});
