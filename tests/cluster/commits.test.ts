import { END, START, StateGraph } from "pawl";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Sql } from "../../packages/storage/src/sql/database.ts";
import { Log } from "../server/graphs.ts";
import { databaseForTest, eventually, newThread, serverForTest } from "../server/harness.ts";
import { connect, HAS_POSTGRES } from "./cluster.ts";

/** Has the database note each transaction that changes a row of Pawl's, unless it only renews a claim. */
async function noteCommits(db: Sql): Promise<void> {
  await db.query(`create table commits (id bigint primary key);
    create function note() returns trigger language plpgsql as $$ begin
      if tg_op <> 'UPDATE' or to_jsonb(new) - 'held_until' <> to_jsonb(old) - 'held_until' then
        insert into commits values (txid_current()) on conflict do nothing;
      end if;
      return null;
    end $$`);
  const tables = await db.query<{ name: string }>(
    "select tablename as name from pg_tables where tablename like 'pawl%'",
  );
  for (const { name } of [...tables, { name: "pawl_queue.job" }]) {
    await db.query(
      `create trigger noted after insert or update or delete on ${name} for each row execute function note()`,
    );
  }
}

test.runIf(HAS_POSTGRES)("each further step makes two commits on PostgreSQL", async () => {
  // Events stop waiting for a commit that is slow. With this clock still, none is.
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const url = await databaseForTest("Postgres");
  const db = connect(url);
  const counts: number[] = [];
  let heard = 0;
  // A step waits until the client has heard of the one before, so that no two share a write.
  async function step({ log }: typeof Log.State) {
    await eventually(() => heard).toBe(log.length + 1);
    counts.push((await db.query("select id from commits")).length);
    return { log: ["step"] };
  }
  const loop = new StateGraph(Log)
    .addNode("step", step)
    .addEdge(START, "step")
    .addConditionalEdges("step", ({ log }) => (log.length < 8 ? "step" : END))
    .compile();
  const { client } = await serverForTest({ db: url, graphs: { loop } });
  await noteCommits(db);
  const stream = client.runs.stream(await newThread(client), "loop", { input: { log: [] }, streamMode: "tasks" });
  for await (const { event, data } of stream) if (event === "tasks" && "input" in data) heard++;
  expect(counts.slice(1).map((count, nth) => count - (counts[nth] as number))).toEqual(Array(7).fill(2));
});
