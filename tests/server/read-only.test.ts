import { readFileSync } from "node:fs";
import { PostgresSaver } from "pawl/postgres";
import { SqliteSaver } from "pawl/sqlite";
import { describe, expect, test } from "vitest";
import { graphs } from "./graphs.ts";
import { collect, DATABASES, databaseForTest, logOf, refusal, serverForTest } from "./harness.ts";

const view = (db: string) => serverForTest({ db, readOnly: true, graphs: {} });

async function saveThreads(db: string): Promise<void> {
  const checkpointer = (db.startsWith("postgres") ? PostgresSaver : SqliteSaver).fromConnString(db);
  await graphs.echo.invoke({}, { checkpointer, configurable: { thread_id: "done" } });
  await graphs.ask.invoke({}, { checkpointer, configurable: { thread_id: "paused" } });
  await checkpointer.close();
}

describe.each(DATABASES)("a read-only server on %s", (kind) => {
  test("shows what a saver alone wrote, with no code", async () => {
    const db = await databaseForTest(kind);
    await saveThreads(db);
    const { client, url } = await view(db);

    expect(await (await fetch(`${url}/info`)).json()).toMatchObject({ read_only: true, graphs: [] });
    expect(await client.threads.search({ sortBy: "thread_id", sortOrder: "asc" })).toMatchObject([
      { thread_id: "done", status: "idle", values: { log: ["echo"] } },
      { thread_id: "paused", status: "interrupted" },
    ]);
    expect([await client.threads.count(), await client.threads.count({ status: "idle" })]).toEqual([2, 1]);
    expect(await client.threads.getHistory("done")).toHaveLength(3);
    expect(await client.runs.list("done")).toEqual([]);
    expect(await client.store.searchItems([])).toEqual({ items: [] });
    expect((await (await fetch(`${url}/threads/paused/trace`)).json()).graph).toEqual(graphs.ask.getGraph().toJSON());
    await expect(client.threads.delete("done")).rejects.toMatchObject(refusal(403, "READ_ONLY"));
  });

  test("shows what a server wrote, and starts none of its runs", async () => {
    const db = await databaseForTest(kind);
    const writer = await serverForTest({ db });
    await writer.client.threads.create({ threadId: "served", metadata: { team: "red" } });
    const parts = await collect(writer.client.runs.stream("served", "echo", { input: {} }));
    await writer.client.runs.create("served", "slow", { input: {}, afterSeconds: 3600 });
    await writer.client.store.putItem(["notes"], "a", { text: "hi" }, { ttl: 60 });
    await writer.close();
    const { client } = await view(db);

    expect(await client.threads.search()).toMatchObject([
      { thread_id: "served", status: "busy", metadata: { team: "red" } },
    ]);
    expect(await collect(client.runs.joinStream("served", parts[0]?.data.run_id))).toEqual(parts);
    expect(await client.store.getItem(["notes"], "a")).toMatchObject({ value: { text: "hi" } });
  });
});

test("viewing a file leaves it as it was", async () => {
  const db = await databaseForTest("SQLite");
  await saveThreads(db);
  const before = readFileSync(db);
  const server = await view(db);
  expect(await logOf(server.client, "done")).toEqual(["echo"]);
  await server.close();
  expect(readFileSync(db).equals(before)).toBe(true);
});

test("a file that does not exist is refused", async () => {
  await expect(view(await databaseForTest("SQLite"))).rejects.toMatchObject({ code: "DATABASE_UNAVAILABLE" });
});
