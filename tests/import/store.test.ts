import { PostgresStore } from "@langchain/langgraph-checkpoint-postgres/store";
import { PostgresStore as PawlStore, PostgresSaver } from "pawl/postgres";
import { expect, onTestFinished, test, vi } from "vitest";
import { openDatabase } from "../../packages/storage/src/index.ts";
import { databaseForTest } from "../server/harness.ts";
import { ours, runImport } from "./databases.ts";

async function theirStore(url: string, options = {}) {
  const store = PostgresStore.fromConnString(url, options);
  store.core.pool.on("error", () => {});
  onTestFinished(() => store.stop());
  await store.setup();
  return store;
}

test("LangGraph.js's items are refused with their schema until they are imported, and keep their times", async () => {
  const url = await databaseForTest("Postgres");
  const schema = "Agent-memory";
  const old = await theirStore(url, { schema });
  await old.put(["users", "ada lovelace"], "tea", { cups: 1 });
  await old.put(["users", "ada lovelace"], "tea", { cups: 2, tagged: { $Date: 0 } });
  await old.put(["users"], "brief", { a: 1 }, undefined, { ttl: 60 });
  await old.put(["users"], "expired", { a: 1 }, undefined, { ttl: -1 });
  for (let n = 0; n < 120; n++) await old.put(["many"], `item ${n}`, { n });
  const [store, saver] = [PawlStore.fromConnString(url, { schema }), PostgresSaver.fromConnString(url, { schema })];
  onTestFinished(() => Promise.all([store.close(), saver.close()]).then(() => {}));
  await expect(store.setup()).rejects.toThrow("to copy its store items, run: pawl import URL --schema Agent-memory");
  await saver.setup();

  const place = { address: url, schema };
  expect((await runImport(url, url, { source: place, target: place })).items).toEqual({
    total: 122,
    imported: 122,
    unchanged: 0,
    failed: 0,
  });
  expect(await store.get(["users", "ada lovelace"], "tea")).toEqual({
    ...(await old.get(["users", "ada lovelace"], "tea")),
    version: expect.any(String),
  });
  const keys = async () => (await store.search(["users"], { refreshTtl: false })).map(({ key }) => key).sort();
  expect(await keys()).toEqual(["brief", "tea"]);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 61 * 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  expect(await keys()).toEqual(["tea"]);
});

test("a second import copies the items that changed in the source, and none that changed in the target", async () => {
  const [source, target] = [await databaseForTest("Postgres"), await databaseForTest("SQLite")];
  const old = await theirStore(source);
  const keys = ["both", "deleted", "source", "still", "target"];
  for (const key of keys) await old.put(["n"], key, { by: "first" });
  await runImport(source, target);
  const { store } = ours(target);
  for (const key of ["source", "both"]) await old.put(["n"], key, { by: "theirs" });
  for (const key of ["target", "both"]) await store.put(["n"], key, { by: "ours" });
  await store.delete(["n"], "deleted");
  expect(await runImport(source, target)).toMatchObject({
    items: { imported: 1, unchanged: 3 },
    failures: [{ subject: 'item "both" in ["n"]' }],
  });
  const values = await Promise.all(keys.map(async (key) => (await store.get(["n"], key))?.value.by));
  expect(values).toEqual(["ours", undefined, "theirs", "first", "ours"]);
});

test("vectors are carried, so that a search by meaning embeds only its query", async ({ skip }) => {
  const [source, target] = [await databaseForTest("Postgres"), await databaseForTest("SQLite")];
  const db = openDatabase(source);
  const found = await db.query("select 1 from pg_available_extensions where name = 'vector'").finally(() => db.close());
  skip(found.length === 0, "LangGraph.js's store needs pgvector for vectors, and this PostgreSQL has none.");
  // A scripted embedding model: one number for tea, and one for trains.
  const embed = vi.fn(async (texts: string[]) =>
    texts.map((text) => [text.includes("tea") ? 3 : 0.5, text.includes("train") ? 4 : 0.5]),
  );
  const old = await theirStore(source, { index: { dims: 2, embed, fields: ["title", "body"] } });
  await old.put(["notes"], "drink", { title: "Morning", body: "Green tea" });
  await old.put(["notes"], "trip", { title: "By train", body: "To Oslo" });
  await old.put(["notes"], "hidden", { title: "tea" }, false);
  expect((await runImport(source, target)).notes).toEqual([expect.stringContaining("--embedding-model")]);
  expect((await runImport(source, target, { embeddingModel: "scripted" })).items).toMatchObject({
    imported: 2,
    unchanged: 1,
  });
  embed.mockClear();
  const { store } = ours(target, { index: { dims: 2, embeddings: embed, model: "scripted" } });
  const [first, second] = await store.search(["notes"], { query: "train" });
  expect([first?.key, second?.key]).toEqual(["trip", "drink"]);
  expect(first?.score).toBeCloseTo(1);
  expect(embed.mock.calls).toEqual([[["train"]]]);
});
