import { serve } from "pawl/server";
import { describe, expect, test } from "vitest";
import { databaseForTest, eventually, newThread, serverForTest, startSlow } from "../server/harness.ts";
import { connect, gatedChain, HAS_POSTGRES, KINDS, listLogger } from "./cluster.ts";

async function metricsAt(url: string | undefined): Promise<Record<string, number>> {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split("\n").filter((line) => line.startsWith("pawl_"));
  return Object.fromEntries(lines.map((line) => line.split(" ")).map(([name, value]) => [name, Number(value)]));
}

const readyAt = async (url: string | undefined): Promise<number> => (await fetch(`${url}/ready`)).status;

describe.each(KINDS)("monitoring on %s", (kind) => {
  test("metrics give the depth of the queue, run times and failures", async () => {
    const { client, metricsUrl } = await serverForTest({ db: await databaseForTest(kind), metricsPort: 0 });
    expect(await metricsAt(metricsUrl)).toMatchObject({ 'pawl_runs_total{graph="fail",status="error"}': 0 });
    await client.runs.wait(null, "echo", { input: {} });
    await client.runs.wait(null, "fail", { input: {}, raiseError: false });
    const thread = await newThread(client);
    await startSlow(client, thread);
    for (const afterSeconds of [0, 0, 600]) await client.runs.create(thread, "echo", { input: {}, afterSeconds });

    await eventually(() => metricsAt(metricsUrl)).toMatchObject({
      'pawl_queue_depth{state="running"}': 1,
      'pawl_queue_depth{state="waiting"}': 2,
      'pawl_queue_depth{state="delayed"}': 1,
      pawl_runs_active: 1,
      'pawl_runs_total{graph="echo",status="success"}': 1,
      'pawl_runs_total{graph="fail",status="error"}': 1,
      'pawl_run_duration_seconds_count{graph="echo"}': 1,
    });
  });

  test("logs name each attempt and how it ended, and hold no input or error text", async () => {
    const { lines, logger } = listLogger();
    const { client } = await serverForTest({ db: await databaseForTest(kind), logger });
    const { run_id, thread_id } = await client.runs.create(null, "fail", { input: { log: ["private"] } });
    const attempt = { run_id, thread_id, graph: "fail", attempt: 1 };
    await eventually(() => lines).toEqual([
      { msg: "run started", ...attempt },
      { msg: "run stopped", ...attempt, status: "error", error: "RangeError", ms: expect.any(Number) },
    ]);
  });

  test("the log of a process that lacks a run's graph says so", async () => {
    const db = await databaseForTest(kind);
    const first = await serverForTest({ db });
    const run_id = await startSlow(first.client, await newThread(first.client));
    await first.close({ graceMs: 0 });

    const { lines, logger } = listLogger();
    await serverForTest({ db, logger, onError: undefined, graphs: { chain: gatedChain().graphs.chain } });
    await eventually(() => lines.at(-1)).toMatchObject({
      msg: "server fault",
      code: "GRAPH_NOT_FOUND",
      message: expect.stringContaining(run_id),
    });
  });

  test("readiness needs no key, and ends as soon as the server begins to close", async () => {
    const { graphs, ran, open } = gatedChain();
    const db = await databaseForTest(kind);
    const { url, metricsUrl, close } = await serverForTest({ db, graphs, metricsPort: 0, apiKey: "key" });
    for (const each of [url, metricsUrl]) await eventually(() => readyAt(each)).toBe(200);
    const headers = { "x-api-key": "key", "content-type": "application/json" };
    expect((await fetch(`${url}/metrics`, { headers })).status).toBe(404);
    await fetch(`${url}/runs`, { method: "POST", headers, body: '{ "assistant_id": "chain", "input": {} }' });
    await eventually(() => ran).toEqual(["a", "b"]);

    const closed = close({ graceMs: 60_000 });
    expect([await readyAt(metricsUrl), (await fetch(`${metricsUrl}/ok`)).status]).toEqual([503, 200]);
    open();
    await closed;
  });
});

test("a server whose metrics port is taken says so", async () => {
  const metricsPort = Number(new URL((await serverForTest()).url).port);
  await expect(serve({ db: ":memory:", port: 0, metricsPort })).rejects.toMatchObject({ code: "PORT_IN_USE" });
});

if (HAS_POSTGRES) {
  test("while its database is out a server is not ready, logs why, and still serves metrics", async () => {
    const db = await databaseForTest("Postgres");
    const name = new URL(db).pathname.slice(1);
    const admin = connect(process.env.PAWL_TEST_POSTGRES_URL as string);
    const { lines, logger } = listLogger();
    const { url, metricsUrl, client } = await serverForTest({ db, metricsPort: 0, logger, onError: undefined });

    await admin.query(`alter database ${name} allow_connections false`);
    const cutOff = "select pg_terminate_backend(pid) from pg_stat_activity where datname = $1";
    await eventually(() => admin.query(cutOff, [name])).toEqual([]);
    expect(await readyAt(url)).toBe(503);
    const metrics = await metricsAt(metricsUrl);
    expect([metrics.pawl_runs_active, metrics['pawl_queue_depth{state="waiting"}']]).toEqual([0, undefined]);
    await eventually(() => lines).toContainEqual(expect.objectContaining({ msg: "server fault" }));

    await admin.query(`alter database ${name} allow_connections true`);
    await eventually(() => readyAt(url)).toBe(200);
    expect(await client.runs.wait(null, "echo", { input: {} })).toEqual({ log: ["echo"] });
  });
}
