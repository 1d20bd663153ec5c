import { expect, test } from "vitest";
import { counted, counter, onThread, openSaver, textsOf } from "../crashes/programs.ts";
import { databaseForTest, logOf, newThread, serverForTest, startSlow } from "../server/harness.ts";
import { closedAfterTest } from "../threads/databases.ts";
import { connect, HAS_POSTGRES, workerForTest } from "./cluster.ts";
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

test.runIf(HAS_POSTGRES && program)("behind PgBouncer in transaction mode, threads share commits", async () => {
  const direct = await databaseForTest("Postgres");
  const saver = closedAfterTest(openSaver(await poolerForTest(program as string, direct, "transaction")));
  const ids = Array.from({ length: 20 }, (_, nth) => `thread ${nth}`);
  const chat = counter(saver);
  for (const messages of ["one", "two"]) await Promise.all(ids.map((id) => chat.invoke({ messages }, onThread(id))));
  const reader = closedAfterTest(openSaver(direct));
  for (const id of ids) expect(await textsOf(reader, id)).toEqual(counted(["one", "two"]));
  const shared = "select from pawl_checkpoints group by xmin::text having count(distinct thread) > 1";
  expect(await connect(direct).query(shared)).not.toEqual([]);
});
