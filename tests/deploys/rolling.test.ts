import { interrupt, MigrationError } from "pawl";
import { describe, expect, test } from "vitest";
import {
  collect,
  DATABASES,
  databaseForTest,
  dataOf,
  eventually,
  newThread,
  refusal,
  serverForTest,
  statusOf,
} from "../server/harness.ts";
import { chain } from "../threads/graphs.ts";
import { toV2 } from "./watched.ts";

const twice = (by) => () => ({ log: [interrupt("one"), interrupt("two"), by] });
const v1 = chain({ old: twice("v1") }).compile();
const v2 = (state = (old) => ({ ...old, data: old.data * 100 })) =>
  chain({ new: twice("v2") }).compile(toV2({ nodes: { old: "new" }, state }));

const answer = (resume) => ({ command: { resume } });

describe.each(DATABASES)("a rolling deploy on %s", (kind) => {
  /** A server with the old code, and a thread that the new code has migrated and left waiting. */
  async function migrated() {
    const db = await databaseForTest(kind);
    const serveOld = (options) => serverForTest({ db, graphs: { order: v1 }, limits: { maxAttempts: 1 }, ...options });
    const serveNew = () => serverForTest({ db, graphs: { order: v2() } });
    const first = await serveOld();
    const id = await newThread(first.client);
    await first.client.runs.wait(id, "order", { input: { data: 5 } });
    await first.close();
    const second = await serveNew();
    const parts = await collect(second.client.runs.stream(id, "order", { ...answer("a"), streamMode: "values" }));
    expect(dataOf(parts, "values")[0]).toEqual({ data: 500, log: [] });
    await second.close();
    const errors = [];
    const { client } = await serveOld({ onError: (error) => errors.push(error.code) });
    return { id, client, errors, serveNew };
  }

  test("an older worker hands a run back, and a newer one that starts later finishes it", async () => {
    const { id, client, errors, serveNew } = await migrated();
    const { run_id } = await client.runs.create(id, "order", answer("b"));
    const streamed = collect(client.runs.joinStream(id, run_id, { streamMode: "values" }));
    await eventually(() => errors).toEqual(["NEWER_THREAD"]);
    await eventually(async () => (await client.runs.get(id, run_id)).status).toBe("pending");
    await serveNew();
    const parts = await streamed;
    expect(dataOf(parts, "error")).toEqual([]);
    expect(dataOf(parts, "values").at(-1)).toEqual({ data: 500, log: ["a", "b", "v2"] });
    expect([(await client.runs.get(id, run_id)).status, errors]).toEqual(["success", ["NEWER_THREAD"]]);
  });

  test("an older server reads the thread, refuses to update it, and cancels a run that it has handed back", async () => {
    const { id, client, errors } = await migrated();
    const before = await client.threads.getState(id);
    expect(before).toMatchObject({ values: { data: 500 }, next: ["new"] });
    await expect(client.threads.updateState(id, { values: { data: 1 } })).rejects.toMatchObject(
      refusal(503, "NEWER_THREAD"),
    );
    const { run_id } = await client.runs.create(id, "order", answer("b"));
    await eventually(() => errors).toEqual(["NEWER_THREAD"]);
    await client.runs.cancel(id, run_id, true);
    expect([(await client.runs.get(id, run_id)).status, await statusOf(client, id)]).toEqual([
      "interrupted",
      "interrupted",
    ]);
    expect(await client.threads.getState(id)).toEqual(before);
  });
});

test("a run whose migration fails ends with that error, and its thread goes on waiting", async () => {
  const db = await databaseForTest("SQLite");
  const old = await serverForTest({ db, graphs: { order: v1 } });
  const id = await newThread(old.client);
  await old.client.runs.wait(id, "order", { input: { data: 5 } });
  await old.close();
  const { client } = await serverForTest({ db, graphs: { order: v2(() => null) } });
  const parts = await collect(client.runs.stream(id, "order", answer("a")));
  expect(dataOf(parts, "error")).toMatchObject([{ error: MigrationError.name, code: "MIGRATION_FAILED" }]);
  await expect(client.threads.updateState(id, { values: {} })).rejects.toMatchObject(refusal(422, "MIGRATION_FAILED"));
  expect(await client.threads.get(id)).toMatchObject({ status: "interrupted", values: { data: 5 } });
});
