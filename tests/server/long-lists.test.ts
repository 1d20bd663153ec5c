import { createServer } from "pawl/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { contains } from "../../packages/server/src/protocol/json.ts";
import { openDatabase, PostgresDatabase, SqliteDatabase } from "../../packages/storage/src/index.ts";
import { copyOf } from "../formats/copy.ts";
import { graphs } from "./graphs.ts";
import { clientOf, DATABASES, databaseForTest, serverForTest } from "./harness.ts";

const VALUES = [1, "1", true, null, "a\0\ud800", [1, { x: 1, y: 2 }], [1], {}, { n: 1 }, { n: { m: 2 }, o: 3 }];

describe.each(DATABASES)("on %s", (kind) => {
  /** Records each statement that is sent outside a transaction. */
  function spyOnQueries() {
    const spy = vi.spyOn((kind === "SQLite" ? SqliteDatabase : PostgresDatabase).prototype, "query");
    onTestFinished(() => spy.mockRestore());
    return spy;
  }

  test("a search by metadata finds exactly the owner's threads that contain the filter, after any change", async () => {
    const auth = ({ headers }: Request) => ({ identity: headers.get("x-user") ?? "" });
    const { url } = await serverForTest({ db: await databaseForTest(kind), auth });
    const [ada, bob] = [clientOf(url, { "x-user": "ada" }).threads, clientOf(url, { "x-user": "bob" }).threads];
    await bob.create({ metadata: { a: 1 } });
    for (const [at, a] of VALUES.entries()) {
      await ada.create({ threadId: `t${at}`, metadata: { a: VALUES.at(at - 1), b: at % 2 } });
      await ada.update(`t${at}`, { metadata: { a } });
    }
    await ada.copy("t9");
    await ada.delete("t0");
    await ada.create({ threadId: "t0" });
    const filters = [...VALUES, { n: {} }, { o: 3 }, [1, { y: 2, x: 1 }]].flatMap((a) => [{ a }, { a, b: 1 }]);
    const query = { select: ["thread_id" as const, "metadata" as const], limit: 100 };
    const all = await ada.search(query);
    for (const metadata of [...filters, { n: 1 }, { b: 0 }]) {
      const expected = all.filter((thread) => contains(thread.metadata, metadata));
      expect([metadata, await ada.search({ ...query, metadata })]).toEqual([metadata, expected]);
      expect(await ada.count({ metadata })).toBe(expected.length);
    }
  });

  test("threads of the released format are indexed at the start, and a page reads only its own rows", async () => {
    const db = await copyOf(kind === "SQLite" ? "server-3.db" : "server-3.sql");
    const database = openDatabase(db);
    onTestFinished(() => database.close());
    await database.write(`with recursive n (i) as (select 1 union all select i + 1 from n where i < 3000)
      insert into pawl_server_threads (id, status, transient, created_at, updated_at, metadata)
      select 't' || i, 'idle', 0, i, 9000 - i, '{"odd":' || (i % 2) || ',"team":' || (i % 100) || '}' from n`);
    const { client } = await serverForTest({ db, graphs: {}, readOnly: true });
    expect(await client.threads.count({ metadata: { odd: 1 } })).toBe(1500);

    // The fixture has an unfinished run of this graph.
    const options = { db, graphs: { chat: graphs.echo } };
    const [{ client: upgraded }] = await Promise.all([serverForTest(options), serverForTest(options)]);
    const spy = spyOnQueries();
    async function page(query: Parameters<typeof upgraded.threads.search>[0]): Promise<string[]> {
      const found = await upgraded.threads.search({ ...query, select: ["thread_id"], limit: 2, offset: 1 });
      return found.map(({ thread_id }) => thread_id);
    }
    expect(await page({ metadata: { odd: 1, team: 7 } })).toEqual(["t2807", "t2707"]);
    expect(await page({ metadata: { odd: 1 }, sortBy: "updated_at" })).toEqual(["t3", "t5"]);
    expect(await page({ metadata: { team: 7 }, sortBy: "updated_at" })).toEqual(["t107", "t207"]);
    expect(await page({ metadata: { odd: 0 }, ids: ["t1", "t2", "t4"] })).toEqual(["t2"]);
    expect(await page({ metadata: { odd: 1 } })).toEqual(["t2997", "t2995"]);

    const [text, parameters] = spy.mock.calls.findLast(([sql]) => sql.includes("order by m.created_at")) ?? [];
    const explain = kind === "SQLite" ? "explain query plan" : "explain";
    const plan = JSON.stringify(await database.query(`${explain} ${text}`, parameters));
    expect(plan).not.toMatch(/SCAN [mt]\b|TEMP B-TREE|Sort|Seq Scan on pawl_server_thread/);
  });

  test("a long history is read only as fast as the client takes it, and arrives whole", async () => {
    const server = await createServer({ graphs, db: await databaseForTest(kind) });
    onTestFinished(() => server.close());
    const post = (path: string, body: object) =>
      server.fetch(
        new Request(`http://localhost${path}`, {
          method: "POST",
          headers: { "content-type": "application/json" },
          body: JSON.stringify(body),
        }),
      );
    const step = (entry: unknown) => ({ updates: [{ values: { log: [entry] }, as_node: "only" }] });
    const supersteps = [step("x".repeat(100_000)), ...Array.from({ length: 249 }, (_, nth) => step(nth))];
    await post("/threads", { thread_id: "t", metadata: { graph_id: "echo" }, supersteps });

    const { SqlSaver } = await import("../../packages/savers/src/index.ts");
    const list = vi.spyOn(SqlSaver.prototype, "list");
    onTestFinished(() => list.mockRestore());
    const response = await post("/threads/t/history", { limit: 1000 });
    const reader = (response.body as ReadableStream<Uint8Array>).getReader();
    const chunks = [(await reader.read()).value as Uint8Array];
    expect(list).toHaveBeenCalledTimes(1);
    for (let next = await reader.read(); !next.done; next = await reader.read()) chunks.push(next.value);
    expect(list.mock.calls.length).toBeGreaterThan(2);
    expect(Math.max(...chunks.map(({ length }) => length))).toBeLessThan(500_000);
    const states: { values: { log: unknown[] } }[] = JSON.parse(Buffer.concat(chunks).toString());
    expect(states.map(({ values }) => values.log.length)).toEqual(Array.from({ length: 250 }, (_, nth) => 250 - nth));
  });
});
