import { serve } from "pawl/server";
import { describe, expect, test } from "vitest";
import { startProxy } from "../crashes/proxy.ts";
import { databaseForTest, eventually, newThread, serverForTest } from "../server/harness.ts";
import { connect, gatedChain, HAS_POSTGRES, workerForTest } from "./cluster.ts";

describe.runIf(HAS_POSTGRES)("a cluster", () => {
  test("worker whose connections hang makes new ones, and goes on taking runs", { timeout: 180_000 }, async () => {
    const db = await databaseForTest("Postgres");
    const proxy = await startProxy(db);
    const { client } = await serverForTest({ db, execute: false });
    await workerForTest({ db: proxy.url, onError() {} });
    await client.runs.wait(null, "echo", { input: {} });
    proxy.hang("open");
    expect(await client.runs.wait(null, "echo", { input: {} })).toEqual({ log: ["echo"] });
  });

  test("worker whose database hangs still serves metrics, and closes", async () => {
    const proxy = await startProxy(await databaseForTest("Postgres"));
    const worker = await workerForTest({ db: proxy.url, metricsPort: 0, onError() {} });
    proxy.hang("all");
    expect(await (await fetch(`${worker.metricsUrl}/metrics`)).text()).toContain("pawl_runs_active 0");
    await worker.close({ graceMs: 0 });
    await expect(fetch(`${worker.metricsUrl}/ok`)).rejects.toThrow();
  });

  test("server that is closing still answers a client whose run ends within the grace period", async () => {
    const db = await databaseForTest("Postgres");
    const { graphs, ran, open } = gatedChain();
    const server = await serverForTest({ db, graphs, execute: false, metricsPort: 0 });
    await workerForTest({ db, graphs });
    const output = server.client.runs.wait(await newThread(server.client), "chain", { input: {} });
    await eventually(() => ran).toContain("b");
    const closed = server.close({ graceMs: 50_000 });
    await eventually(async () => (await fetch(`${server.metricsUrl}/ready`)).status).toBe(503);
    open();
    expect(await output).toEqual({ log: ["a", "b", "c"] });
    await closed;
  });

  test.each(["server", "threads", "store"])("process does not start on newer tables of the %s", async (component) => {
    const db = await databaseForTest("Postgres");
    await (await serverForTest({ db })).close();
    await connect(db).query("update pawl_formats set version = version + 1 where component = $1", [component]);
    await expect(serve({ db, port: 0 })).rejects.toMatchObject({ code: "DATABASE_TOO_NEW" });
  });
});
