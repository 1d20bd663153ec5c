import { expect, test } from "vitest";
import { databaseForTest, logOf, newThread, serverForTest, startSlow } from "../server/harness.ts";
import { HAS_POSTGRES, workerForTest } from "./cluster.ts";
import { poolerForTest } from "./pgbouncer.ts";

const program = process.env.PAWL_PGBOUNCER;

test.runIf(HAS_POSTGRES && program).each(["session", "transaction"])(
  "behind PgBouncer in %s mode, processes that start together on an empty database stream, cancel and finish runs",
  async (mode) => {
    const db = await poolerForTest(program as string, await databaseForTest("Postgres"), mode);
    const server = () => serverForTest({ db, execute: false });
    const [one, two] = await Promise.all([server(), server(), workerForTest({ db }), workerForTest({ db })]);
    const thread = await newThread(one.client);
    const runId = await startSlow(one.client, thread);
    await two.client.runs.cancel(thread, runId, true, "rollback");
    await two.client.runs.wait(thread, "echo", { input: {} });
    expect(await logOf(one.client, thread)).toEqual(["echo"]);
  },
);
