import { describe, expect, test } from "vitest";
import { oneNode } from "./graphs.ts";
import { DATABASES, databaseForTest, serverForTest } from "./harness.ts";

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
});
