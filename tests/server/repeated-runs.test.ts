import { describe, expect, test } from "vitest";
import { oneNode } from "./graphs.ts";
import { DATABASES, databaseForTest, serverForTest } from "./harness.ts";
import { post as postJson } from "./waiting-graphs.ts";

describe.each(DATABASES)("on %s", (kind) => {
  test("requests with one idempotency_key start one run on a thread, at the same moment or later", async () => {
    let ran = 0;
    const graphs = { count: oneNode(() => ({ log: [++ran] })) };
    const { client, url } = await serverForTest({ graphs, db: await databaseForTest(kind) });
    async function post(path: string, idempotency_key: string): Promise<{ run_id: string; code?: string }> {
      const asked = { assistant_id: "count", input: {}, if_not_exists: "create", multitask_strategy: "reject" };
      const body = JSON.stringify({ ...asked, idempotency_key });
      const reply = await fetch(url + path, { method: "POST", body, headers: { "content-type": "application/json" } });
      return reply.json() as never;
    }

    const runs = await Promise.all([1, 2, 3].map(() => post("/threads/a/runs", "k")));
    const first = runs[0]?.run_id as string;
    expect(runs.map(({ run_id }) => run_id)).toEqual([first, first, first]);
    await client.runs.join("a", first);
    const before = await client.threads.get("a");
    expect(await post("/threads/a/runs/wait", "k")).toEqual({ log: [1] });
    expect(await client.threads.get("a")).toEqual(before);

    expect(await post("/threads/a/runs/wait", "other")).toEqual({ log: [1, 2] });
    expect(await post("/threads/b/runs/wait", "k")).toEqual({ log: [3] });
    expect(await post("/runs", "k")).toMatchObject({ code: "INVALID_REQUEST" });
  });

  test("of two answers to an older branch with one if_latest_run, the second is refused and forks nothing", async () => {
    const { client, url } = await serverForTest({ db: await databaseForTest(kind) });
    const send = (body: object) =>
      postJson(`${url}/threads/t/runs`, { assistant_id: "ask", if_not_exists: "create", ...body });
    const finished = async (body: object) => {
      const { run_id } = await send(body);
      await client.runs.join("t", run_id);
      return run_id;
    };
    await finished({ input: { log: [] }, if_latest_run: null });
    const { checkpoint, parent_checkpoint, tasks } = await client.threads.getState("t");
    const if_latest_run = await finished({ checkpoint: parent_checkpoint });
    const answer = (text: string) => ({
      checkpoint,
      command: { resume: { [tasks[0].interrupts[0].id]: text } },
      if_latest_run,
    });

    await finished(answer("yes"));
    const history = await client.threads.getHistory("t", { limit: 100 });
    expect(history[0].values).toMatchObject({ log: expect.arrayContaining([expect.stringContaining("yes")]) });
    expect(await send(answer("no"))).toMatchObject({ status: 409, code: "THREAD_MOVED_ON" });
    expect(await send({ input: {}, if_latest_run: null })).toMatchObject({ status: 409 });
    expect(await client.threads.getHistory("t", { limit: 100 })).toEqual(history);
  });
});
