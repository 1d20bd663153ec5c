import { describe, expect, test } from "vitest";
import { KINDS } from "../cluster/cluster.ts";
import { graphs, oneNode } from "./graphs.ts";
import { databaseForTest, eventually, newThread, serverForTest, startSlow, statusOf } from "./harness.ts";

const slow = oneNode(() => ({ log: ["elsewhere"] }), "second");

describe.each(KINDS)("on %s, a process that lacks a graph", (kind) => {
  /** Two runs of `slow` that were under way when a server with only `echo` took over. */
  async function afterDeploy() {
    const db = await databaseForTest(kind);
    const first = await serverForTest({ db });
    const threads = [await newThread(first.client), await newThread(first.client)];
    const runs = await Promise.all(threads.map((id) => startSlow(first.client, id)));
    await first.close({ graceMs: 0 });
    const faults: unknown[] = [];
    const onError = (error: unknown) => void faults.push(error);
    const { client } = await serverForTest({ db, graphs: { echo: graphs.echo }, concurrency: 1, onError });
    const reports = runs.map((id) => ({ code: "GRAPH_NOT_FOUND", message: expect.stringContaining(id) }));
    await eventually(() => faults).toEqual(
      expect.arrayContaining(reports.map((each) => expect.objectContaining(each))),
    );
    return { db, client, threads, runs };
  }

  test("leaves its runs for one that has it, runs others meanwhile, and can cancel them", async () => {
    const { db, client, threads, runs } = await afterDeploy();
    expect(await client.runs.wait(null, "echo", { input: { log: [] } })).toEqual({ log: ["echo"] });
    await client.runs.cancel(threads[1], runs[1], true);
    expect(await Promise.all(threads.map((id) => statusOf(client, id)))).toEqual(["busy", "interrupted"]);
    await serverForTest({ db, graphs: { slow } });
    expect(await client.runs.join(threads[0], runs[0])).toEqual({ log: ["slow", "first", "elsewhere"] });
  });

  test("does not skip the time of its cron", async () => {
    const db = await databaseForTest(kind);
    const first = await serverForTest({ db });
    const thread = await newThread(first.client);
    const { cron_id } = await first.client.crons.createForThread(thread, "slow", { schedule: "@yearly", input: {} });
    const other = await serverForTest({ db, graphs: { echo: graphs.echo } });
    await first.client.crons.update(cron_id, { schedule: "*/2 * * * * *" });
    await first.close({ graceMs: 0 });
    const dueAt = async () => Date.parse((await other.client.crons.search({ threadId: thread }))[0].next_run_date);
    const left = await dueAt();
    // Once a cron of its own has fired after that time, it has looked at this one too.
    const probe = await newThread(other.client);
    await other.client.crons.createForThread(probe, "echo", { schedule: "* * * * * *", input: {} });
    await eventually(async () => Date.parse((await other.client.runs.list(probe))[0]?.created_at)).toBeGreaterThan(
      left + 1000,
    );
    expect(await dueAt()).toBe(left);
  });
});
