import type { Runtime } from "pawl";
import { PostgresSaver } from "pawl/postgres";
import { SqliteSaver } from "pawl/sqlite";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { graphs, oneNode } from "../server/graphs.ts";
import {
  collect,
  databaseForTest,
  dataOf,
  eventually,
  newThread,
  serverForTest,
  startSlow,
} from "../server/harness.ts";
import { connect, gatedChain, HAS_POSTGRES, KINDS, listLogger } from "./cluster.ts";

const REJECT = { onBusy: "reject" } as const;

/** The saver of a program that uses the server's database. */
function programOn(db: string) {
  const saver = db.startsWith("postgres") ? new PostgresSaver(db) : new SqliteSaver(db);
  onTestFinished(() => saver.close());
  return saver;
}

describe.each(KINDS)("a server and a program on one %s database", (kind) => {
  test("the program is kept out of a run's thread until the run has ended", async () => {
    const db = await databaseForTest(kind);
    const { graphs, ran, open } = gatedChain();
    const { client } = await serverForTest({ db, graphs });
    const [program, thread] = [programOn(db), await newThread(client)];
    const output = client.runs.wait(thread, "chain", { input: {} });
    await eventually(() => ran).toContain("b");
    await expect(program.acquire(thread, REJECT)).rejects.toMatchObject({ code: "THREAD_BUSY" });
    open();
    await output;
    await (await program.acquire(thread, REJECT)).release();
  });

  test("a run is pending while the program has its thread, and frees its worker if it is cancelled", async () => {
    const db = await databaseForTest(kind);
    const { client } = await serverForTest({ db, concurrency: 2 });
    const [program, thread, other] = [programOn(db), await newThread(client), await newThread(client)];
    const [lease] = await Promise.all([program.acquire(thread, REJECT), program.acquire(other, REJECT)]);
    const kept = await client.runs.create(thread, "echo", { input: {} });
    const dropped = await client.runs.create(other, "echo", { input: {} });
    const third = client.runs.wait(null, "echo", { input: {} });
    await client.runs.cancel(other, dropped.run_id);
    expect(await third).toEqual({ log: ["echo"] });
    expect(await client.runs.get(thread, kept.run_id)).toMatchObject({ status: "pending" });
    await lease.release();
    expect(await client.runs.join(thread, kept.run_id)).toEqual({ log: ["echo"] });
  });
});

test("a second server on a SQLite file follows and cancels a run of the first", async () => {
  const db = await databaseForTest("SQLite");
  const first = await serverForTest({ db });
  const thread = await newThread(first.client);
  const runId = await startSlow(first.client, thread);
  const { client } = await serverForTest({ db });
  await client.runs.cancel(thread, runId, true);
  expect(await client.runs.get(thread, runId)).toMatchObject({ status: "interrupted" });
});

describe.runIf(HAS_POSTGRES)("the claim on a run", () => {
  const WRITES: Record<string, (runtime: Runtime) => unknown> = {
    "a step": () => undefined,
    "an event": ({ writer, signal }) => {
      writer("late");
      return new Promise((resolve) => signal.addEventListener("abort", resolve));
    },
    "a store item": ({ store }) => store?.put(["notes"], "late", {}),
  };

  test.each(Object.entries(WRITES))("keeps out %s once it has gone to another", async (_, write) => {
    // Without its heartbeat the worker learns of the loss only from the write.
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => void vi.useRealTimers());
    let wake: (() => void) | undefined;
    const frozen = oneNode(async (_, runtime) => {
      if (wake !== undefined) return { log: ["next attempt"] };
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
      await write(runtime);
      return { log: ["late"] };
    });
    const db = await databaseForTest("Postgres");
    const { lines, logger } = listLogger();
    const { client } = await serverForTest({ db, logger, graphs: { frozen } });
    const thread = await newThread(client);
    const { run_id } = await client.runs.create(thread, "frozen", { input: {}, streamMode: "custom" });
    await vi.waitUntil(() => wake, { timeout: 30_000 });
    await connect(db).query("update pawl_threads set held_until = 0");
    const lease = await programOn(db).acquire(thread, REJECT);
    wake?.();
    await eventually(() => lines.at(-1)).toMatchObject({ msg: "run stopped", status: "suspended" });
    await lease.release();

    expect(await client.runs.join(thread, run_id)).toEqual({ log: ["next attempt"] });
    expect(dataOf(await collect(client.runs.joinStream(thread, run_id)), "custom")).toEqual([]);
    expect((await client.store.searchItems(["notes"])).items).toEqual([]);
  });

  test("decides which jobs are delivered again, whatever the thread's id", async () => {
    const db = await databaseForTest("Postgres");
    const sql = connect(db);
    const { client } = await serverForTest({ db, graphs });
    const { thread_id } = await client.threads.create({ threadId: 'a "quoted" é' });
    const live = await startSlow(client, thread_id);
    const lost = await client.runs.create(null, "echo", { input: {}, afterSeconds: 600 });
    // Both jobs were fetched long ago, and the second by a process that died before it claimed the run.
    await sql.query(
      "update pawl_queue.job set state = 'active', started_on = now() - interval '1 hour', start_after = now()",
    );
    expect(await client.runs.join(lost.thread_id, lost.run_id)).toEqual({ log: ["echo"] });
    const job = await sql.query("select state, retry_count, heartbeat_seconds from pawl_queue.job where id = $1", [
      live,
    ]);
    expect(job).toEqual([{ state: "active", retry_count: 0, heartbeat_seconds: null }]);
  });

  test("replaces the heartbeat of a queue that an earlier release made", async () => {
    const db = await databaseForTest("Postgres");
    const sql = connect(db);
    await (await serverForTest({ db, execute: false })).client.runs.create(null, "echo", { input: {} });
    for (const table of ["queue", "job"]) await sql.query(`update pawl_queue.${table} set heartbeat_seconds = 10`);
    await serverForTest({ db, execute: false });
    const left = "select heartbeat_seconds from pawl_queue.queue union select heartbeat_seconds from pawl_queue.job";
    expect(await sql.query(left)).toEqual([{ heartbeat_seconds: null }]);
  });
});
