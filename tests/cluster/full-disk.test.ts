import { randomBytes } from "node:crypto";
import type { Runtime } from "pawl";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { SqliteDatabase } from "../../packages/storage/src/sql/sqlite.ts";
import { graphs, oneNode } from "../server/graphs.ts";
import { databaseForTest, eventually, newThread, serverForTest } from "../server/harness.ts";
import { connect, KINDS } from "./cluster.ts";

const LARGE = randomBytes(1_000_000).toString("hex");

/** Leaves room for small writes only, and gives the function that makes room. SQLite's limit is that of a connection. */
async function fillSqlite(db: SqliteDatabase): Promise<() => Promise<unknown>> {
  const [{ page_count: pages }] = (await db.query("pragma page_count")) as [{ page_count: number }];
  await db.query(`pragma max_page_count = ${pages + 200}`);
  return () => db.query("pragma max_page_count = 1000000");
}

/** PostgreSQL has no such limit, so a trigger refuses large rows with the code of a full disk. */
async function fillPostgres(url: string): Promise<() => Promise<unknown>> {
  const db = connect(url);
  await db.query(`create function refuse() returns trigger language plpgsql as $$ begin
    if length(new::text) > 1000000 then raise disk_full; end if; return new; end $$`);
  for (const table of ["blobs", "server_events", "store_items"]) {
    await db.query(`create trigger refuses before insert on pawl_${table} for each row execute function refuse()`);
  }
  return () =>
    db.query("create or replace function refuse() returns trigger language plpgsql as $$ begin return new; end $$");
}

const WRITES: Record<string, (runtime: Runtime) => Promise<string> | string> = {
  "a result": () => LARGE,
  "an event": ({ writer }) => {
    writer(LARGE);
    return "written";
  },
  "a store item": async ({ store }) => {
    await store?.put(["reports"], "large", { text: LARGE });
    return "stored";
  },
};

describe.each(KINDS)("on a %s disk with little room", (kind) => {
  async function stalledRun(write: (typeof WRITES)[string]) {
    const seen = { calls: 0, faults: [] as unknown[] };
    const large = oneNode(async (_, runtime) => {
      seen.calls++;
      return { log: [await write(runtime)] };
    });
    const db = await databaseForTest(kind);
    const opened = vi.spyOn(SqliteDatabase.prototype, "ensure");
    onTestFinished(() => opened.mockRestore());
    const onError = (error: unknown) => void seen.faults.push((error as { code: string }).code);
    const { client, url } = await serverForTest({ db, graphs: { ...graphs, large }, onError });
    const makeRoom = await (kind === "SQLite"
      ? fillSqlite(opened.mock.contexts[0] as SqliteDatabase)
      : fillPostgres(db));
    const thread = await newThread(client);
    const { run_id } = await client.runs.create(thread, "large", { input: {} });
    await eventually(() => seen.faults.length).toBeGreaterThan(1);
    const ready = async () => (await fetch(`${url}/ready`)).status;
    return { client, thread, run_id, seen, makeRoom, ready };
  }

  test.each(Object.entries(WRITES))("%s that does not fit waits for room, and is reported", async (_, write) => {
    const { client, thread, run_id, seen, makeRoom, ready } = await stalledRun(write);
    expect(await ready()).toBe(503);
    await eventually(() => client.runs.wait(null, "echo", { input: {} })).toEqual({ log: ["echo"] });
    await makeRoom();
    await client.runs.join(thread, run_id);
    expect(await client.runs.get(thread, run_id)).toMatchObject({ status: "success" });
    expect([seen.calls, new Set(seen.faults)]).toEqual([1, new Set(["DATABASE_FULL"])]);
    await eventually(ready).toBe(200);
  });

  test("a run that waits for room can be cancelled, and the server is ready again", async () => {
    const { client, thread, run_id, ready } = await stalledRun(() => LARGE);
    await client.runs.cancel(thread, run_id, true);
    expect(await client.runs.get(thread, run_id)).toMatchObject({ status: "interrupted" });
    expect(await ready()).toBe(200);
  });
});
