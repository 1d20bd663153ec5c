import { existsSync, statSync } from "node:fs";
import { type Checkpoint, isImmutable } from "@pawl/graph";
import type { Database } from "@pawl/storage";
import { describe, expect, test, vi } from "vitest";
import { checkpointOf, save } from "../conformance/checkpoints.ts";
import { chat, MESSAGE_LENGTH, REPLIES, textOf } from "../saver/chat.fixture.ts";
import { inPostgres, inSqlite, SQL_PLACES, usePlaces } from "../saver/places.fixture.ts";
import { SqlSaver } from "./sql-saver.ts";
import { SqliteSaver } from "./sqlite-saver.ts";
import { CONTENT_TABLES } from "./tables.ts";

usePlaces();

const rowsOf = (db: Database, table: string) => db.query<{ body: string }>(`select * from ${db.table(table)}`);

describe.each(SQL_PLACES)("%s", (_, newPlace) => {
  test("keeps each large text and each drawing once", async () => {
    const place = newPlace();
    await chat(place.open(), "t", 3, "calling a subgraph");
    await chat(place.open(), "t", 1, "calling a subgraph");
    const db = place.database();
    const rows = (await Promise.all(CONTENT_TABLES.map((table) => rowsOf(db, table)))).flat();
    expect(rows.filter(({ body }) => body.includes(textOf("question 0")))).toHaveLength(1);
    expect(await rowsOf(db, "graphs")).toHaveLength(1);
  });

  test("leaves nothing of a pruned value or a deleted thread", async () => {
    const place = newPlace();
    const [saver, db] = [place.open(), place.database()];
    const first = checkpointOf({ list: [textOf("stays"), textOf("goes"), "short secret"] });
    await save(saver, "t", first, checkpointOf({ list: [textOf("stays")] }, first));
    await saver.prune({ keepLast: 1 });
    expect(await rowsOf(db, "blobs")).toMatchObject([{ body: JSON.stringify(textOf("stays")) }]);
    expect(JSON.stringify(await rowsOf(db, "versions"))).not.toContain("secret");

    await save(saver, "t", checkpointOf({ again: textOf("goes") }));
    expect((await place.open().get("t", ""))?.checkpoint.values).toEqual({ again: textOf("goes") });
    await saver.deleteThread("t");
    for (const table of ["threads", ...CONTENT_TABLES]) expect(await rowsOf(db, table)).toEqual([]);
  });

  test("writes a value whole once its chain costs more to read", async () => {
    const place = newPlace();
    const chain: Checkpoint[] = [];
    for (let n = 0; n < 300; n++) chain.push(checkpointOf({ plan: { title: "x".repeat(100), n } }, chain.at(-1)));
    await save(place.open(), "t", ...chain);
    const whole = (await rowsOf(place.database(), "versions")).filter(({ body }) => body.includes("title"));
    expect(whole.length).toBeGreaterThan(10);
    expect(whole.length).toBeLessThan(40);
  });

  test("hands out frozen values, and notices when another saver has moved the thread on", async () => {
    const place = newPlace();
    const saver = place.open();
    const messages = async () => (await saver.get("t", ""))?.checkpoint.values.messages;
    await chat(place.open(), "t", 1);
    expect(isImmutable(await messages())).toBe(true);
    expect(await messages()).toBe(await messages());
    await chat(place.open(), "t", 1);
    expect(await messages()).toHaveLength(4);
  });

  test("says so when a row is missing", async () => {
    const place = newPlace();
    await chat(place.open(), "t", 3);
    const db = place.database();
    await db.write(`delete from ${db.table("versions")} where base is null`);
    await expect(place.open().get("t", "")).rejects.toMatchObject({ code: "UNREADABLE_VALUE" });
  });

  test("refuses a newer format", async () => {
    const place = newPlace();
    await place.open().setup();
    const db = place.database();
    await db.write(`update ${db.table("formats")} set version = version + 1`);
    await expect(chat(place.open(), "t", 1)).rejects.toMatchObject({ code: "DATABASE_TOO_NEW" });
    expect(await rowsOf(db, "threads")).toEqual([]);
  });
});

test("a turn on PostgreSQL is four statements: the lease, two commits and the release", async () => {
  const db = inPostgres().database();
  const saver = new SqlSaver(db);
  await chat(saver, "t", 1);
  const [statements, transactions] = [vi.spyOn(db, "query"), vi.spyOn(db, "transaction")];
  await chat(saver, "t", 10);
  // One more saves the drawing, and the leases' heartbeat is left out.
  expect(statements.mock.calls.filter(([text]) => !text.includes("renewed"))).toHaveLength(10 * 4 + 1);
  expect(transactions).not.toHaveBeenCalled();
});

async function bytesPerCharacter(turns: number, style: keyof typeof REPLIES): Promise<number> {
  const { address } = inSqlite();
  const saver = SqliteSaver.fromConnString(address, { synchronous: "normal" });
  await chat(saver, "5f0c1c1e-7b1d-4c55-9d0e-3a4f6b8c9d21", turns, style);
  await saver.close();
  expect(existsSync(`${address}-locks`)).toBe(false);
  return statSync(address).size / (turns * 2 * MESSAGE_LENGTH);
}

test.each([200, 2000])("a chat of %i turns takes at most four times its text on SQLite", async (turns) => {
  expect(await bytesPerCharacter(turns, "appending")).toBeLessThanOrEqual(4);
});

test.each(Object.keys(REPLIES) as (keyof typeof REPLIES)[])(
  "a chat that replies by %s grows linearly",
  async (style) => {
    expect(await bytesPerCharacter(200, style)).toBeLessThanOrEqual(await bytesPerCharacter(50, style));
  },
);
