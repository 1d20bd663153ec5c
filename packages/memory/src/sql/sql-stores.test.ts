import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { bundledProgram } from "@pawl/base/program.fixture";
import type { BaseStore, Operation } from "@pawl/graph";
import { PostgresDatabase } from "@pawl/storage";
import { freshName, startPostgres } from "@pawl/storage/postgres.fixture";
import fc from "fast-check";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { storeConformance } from "../conformance/stores.ts";
import { InMemoryStore } from "../in-memory/in-memory-store.ts";
import type { StoreOptions } from "../store/store.ts";
import { SqlBackend } from "./sql-backend.ts";
import { PostgresStore, SqliteStore, type SqlStore } from "./sql-stores.ts";

vi.setConfig({ testTimeout: 120_000 });

const folder = mkdtempSync(join(tmpdir(), "pawl-store-"));
const [plain, extended] = await Promise.all([startPostgres(), startPostgres()]);
const admin = new PostgresDatabase(extended.url);
const hasPgvector = (await admin.query("select 1 from pg_available_extensions where name = 'vector'")).length > 0;
if (hasPgvector) {
  await admin.write('create schema "Extensions"');
  await admin.write('create extension vector schema "Extensions"');
}
await admin.close();

afterAll(async () => {
  rmSync(folder, { recursive: true });
  await Promise.all([plain.close(), extended.close()]);
}, 60_000);

const BACK_ENDS = [
  { title: "SQLite", url: undefined },
  { title: "PostgreSQL", url: plain.url },
  ...(hasPgvector ? [{ title: "PostgreSQL with pgvector", url: extended.url }] : []),
];

/** A stand-in for an embedding model: the same text always gives the same, arbitrary, vector. */
function scatter(texts: string[]): number[][] {
  return texts.map((text) => {
    const seed = [...text].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 99_991, 7);
    return [1, 2, 3, 4, 5].map((axis) => Math.sin(seed * axis));
  });
}

// Han characters take three bytes each and these do not compress, so the label is past PostgreSQL's index limit.
const LONG = Array.from({ length: 1500 }, (_, n) => String.fromCharCode(0x4e00 + ((n * n * 7919) % 20_000))).join("");
const LABELS = [
  "a",
  "ab",
  "a b",
  "%",
  "_",
  "\0",
  "\ud83d",
  "😀",
  "$1",
  LONG,
  `${LONG}x`,
  ...[597, 599, 600].map((n) => LONG.slice(0, n)),
];

const label = fc.oneof(fc.constantFrom("a", LONG), fc.constantFrom(...LABELS));
const prefix = fc.array(label, { maxLength: 2 });
const address = {
  namespace: fc.array(label, { minLength: 1, maxLength: 2 }),
  key: fc.constantFrom("", "\0", "\ud83d", LONG),
};
const words = fc.constantFrom("cat", "dog", "cat dog", "\0\ud83e");
const page = { limit: fc.nat(6), offset: fc.nat(2) };
const maybe = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 2 });

const put = fc.record({
  ...address,
  value: fc.oneof(words, fc.record({ n: fc.nat(3), texts: fc.array(words, { maxLength: 2 }) })),
  index: maybe(fc.constantFrom<false | string[]>(false, ["texts[*]"])),
  options: fc.record({ ttl: fc.constantFrom(null, 1, 3, 1e300) }),
});
const operation: fc.Arbitrary<Operation> = fc.oneof(
  { weight: 4, arbitrary: put },
  fc.record({ ...address, value: fc.constant(null) }),
  fc.record(address),
  fc.record({ namespacePrefix: prefix, ...page, query: maybe(words), filter: maybe(fc.constant({ n: { $gt: 0 } })) }),
  fc.record({
    matchConditions: fc.array(fc.record({ matchType: fc.constantFrom("prefix", "suffix"), path: prefix }), {
      maxLength: 1,
    }),
    maxDepth: maybe(fc.constantFrom(1, 2)),
    ...page,
  }),
);
const steps = fc.array(fc.tuple(fc.nat(20_000), fc.array(operation, { maxLength: 12 })), {
  minLength: 10,
  maxLength: 20,
});

/** No two writes have one version, so only its presence can be compared. */
async function resultsOf(store: BaseStore, operations: readonly Operation[]): Promise<unknown[]> {
  const results = await store.batch(operations);
  for (const found of results.flat()) if (found && "version" in found) found.version = typeof found.version;
  return results;
}

describe.each(BACK_ENDS)("on $title", ({ url }) => {
  function open(options: StoreOptions = {}, name = freshName()): SqlStore {
    const store = url
      ? PostgresStore.fromConnString(url, { ...options, schema: name })
      : SqliteStore.fromConnString(join(folder, name), options);
    onTestFinished(() => store.close());
    return store;
  }

  for (const { name, run } of storeConformance(open)) test(name, run);

  test.each([
    ["words", undefined],
    ["meaning", { dims: 5, embeddings: scatter }],
  ])("answers any sequence of operations as InMemoryStore does, searching by %s", async (_, index) => {
    const agrees = fc.asyncProperty(steps, async (batches) => {
      let now = 0;
      const options = { index, clock: () => now, ttl: { sweepIntervalMinutes: 2 } };
      const [store, model] = [open(options), new InMemoryStore(options)];
      for (const [wait, operations] of [...batches, [0, [{ namespacePrefix: [], limit: 1000 }]] as const]) {
        now += wait;
        expect(await resultsOf(store, operations)).toEqual(await resultsOf(model, operations));
      }
      await store.close();
    });
    await fc.assert(agrees, { seed: 3, numRuns: 10, endOnFailure: true });
  });

  test("answers as InMemoryStore does across many pages", async () => {
    const index = { dims: 5, embeddings: scatter, fields: ["text"] };
    const [store, model] = [open({ index, clock: () => 0 }), new InMemoryStore({ index, clock: () => 0 })];
    const namespaceOf = (n: number): string[] => (n % 2 ? [LONG.slice(0, 600), `${n % 450}`] : ["short", `${n % 450}`]);
    const operations: Operation[] = [
      ...Array.from({ length: 2300 }, (_, n) => ({
        namespace: namespaceOf(n),
        key: `${n}`,
        value: { n, text: n % 9 ? `text ${n}` : "same" },
      })),
      { namespacePrefix: [], limit: 2300 },
      { namespacePrefix: [], query: "other" },
      { namespacePrefix: [], query: "same" },
      { namespacePrefix: ["short"], query: "other", offset: 20, filter: { n: { $lt: 100 } } },
      { namespacePrefix: [], query: "other", filter: { n: 7 } },
      { namespacePrefix: namespaceOf(1), query: "other" },
      { limit: 1000, offset: 0 },
    ];
    expect(await resultsOf(store, operations)).toEqual(await resultsOf(model, operations));
  });

  test("keeps its items when it is opened again, and refuses use after closing", async () => {
    const name = freshName();
    const first = open({}, name);
    await first.setup();
    await first.put(["n"], "k", "kept");
    await first.close();
    await expect(first.get(["n"], "k")).rejects.toMatchObject({ code: "DATABASE_CLOSED" });
    expect((await open({}, name).get(["n"], "k"))?.value).toBe("kept");
  });

  test("sweeps every expired item and no other", async () => {
    let now = 0;
    const store = open({ clock: () => now, ttl: { defaultTtl: 1 } });
    await store.batch(Array.from({ length: 1100 }, (_, n) => ({ namespace: ["n"], key: `${n}`, value: n })));
    await store.put(["n"], "longer", 0, false, { ttl: 2 });
    now = 60_000;
    expect([await store.sweepExpiredItems(), await store.sweepExpiredItems()]).toEqual([1100, 0]);
    expect(await store.search([])).toMatchObject([{ key: "longer" }]);
  });

  test.each([
    ["dims", { dims: 1, model: "old", embeddings: (texts: string[]) => texts.map(() => [1]) }],
    ["index.model", { dims: 5, model: "new", embeddings: scatter }],
    [
      "the model's id",
      {
        dims: 5,
        embeddings: {
          modelId: "new",
          doEmbed: async ({ values }: { values: string[] }) => ({ embeddings: scatter(values) }),
        },
      },
    ],
  ])("refuses to compare vectors after a change of %s, until the items are put again", async (_, index) => {
    const name = freshName();
    await open({ index: { dims: 5, model: "old", embeddings: scatter } }, name).put(["n"], "old", "cat");
    const store = open({ index }, name);
    await store.batch(Array.from({ length: 50 }, (_, n) => ({ namespace: ["n"], key: `${n}`, value: `text ${n}` })));
    const search = () => store.search([], { query: "cat", limit: 1 });
    await expect(search()).rejects.toMatchObject({ code: "EMBEDDING_MISMATCH", namespace: ["n"], key: "old" });
    await store.put(["n"], "old", "cat");
    expect((await search())[0]?.score).toBeCloseTo(1);
  });

  test("undoes the writes of a batch that fails part way", async () => {
    class Secret {}
    const name = freshName();
    const classes = [{ name: "Secret", class: Secret, encode: () => 0, decode: () => new Secret() }];
    await open({ classes }, name).put(["n"], "unreadable", new Secret());
    const store = open({}, name);
    const batch = store.batch([
      { namespace: ["n"], key: "k", value: 1 },
      { namespace: ["n"], key: "unreadable" },
    ]);
    await expect(batch).rejects.toMatchObject({ code: "UNREADABLE_VALUE" });
    expect(await store.get(["n"], "k")).toBeNull();
  });

  test("keeps every write of two processes, and their batches whole", async () => {
    const name = freshName();
    const script = await bundledProgram(new URL("writer.fixture.ts", import.meta.url));
    const write = (writer: string) =>
      promisify(execFile)(process.execPath, [script, writer, ...(url ? [url, name] : [join(folder, name)])]);
    await Promise.all([write("up"), write("down")]);
    const store = open({}, name);
    expect(await store.search(["own"], { limit: 1000 })).toHaveLength(80);
    expect(new Set((await store.search(["shared"], { limit: 100 })).map(({ value }) => value)).size).toBe(1);
    expect((await store.get(["counted"], "rounds"))?.value).toBe(80);
  });
});

test("hands over only a shortlist where pgvector is installed", async () => {
  const scan = vi.spyOn(SqlBackend.prototype, "scan");
  onTestFinished(() => scan.mockRestore());
  const store = PostgresStore.fromConnString(extended.url, { index: { dims: 5, embeddings: scatter } });
  onTestFinished(() => store.close());
  await store.batch(Array.from({ length: 200 }, (_, n) => ({ namespace: ["n"], key: `${n}`, value: `text ${n}` })));
  expect(await store.search(["n"], { query: "text 150", limit: 1 })).toMatchObject([{ key: "150" }]);
  expect(scan).toHaveBeenCalledTimes(hasPgvector ? 0 : 1);
});
