import type { ServeOptions } from "pawl/server";
import { describe, expect, test } from "vitest";
import { graphs, oneNode } from "./graphs.ts";
import {
  clientOf,
  collect,
  DATABASES,
  databaseForTest,
  dataOf,
  newThread,
  refusal,
  serverForTest,
  startSlow,
} from "./harness.ts";

const input = { log: [] };

const model = oneNode((_, { configurable }) => ({ log: [configurable.model] }));

describe.each(DATABASES)("on %s", (kind) => {
  async function start(options: ServeOptions = {}) {
    const { url, close } = await serverForTest({
      graphs: { ...graphs, model },
      auth: ({ headers }) => ({ identity: headers.get("x-user") ?? "" }),
      ...options,
      db: options.db ?? (await databaseForTest(kind)),
    });
    return { ada: clientOf(url, { "x-user": "ada" }), bob: clientOf(url, { "x-user": "bob" }), close };
  }

  test("checkpointDuring, strictResume and LangSmith's fields take effect or are refused", async () => {
    const { ada } = await start();
    const [brief, thread] = [await newThread(ada), await newThread(ada)];
    await ada.runs.wait(brief, "slow", { input, context: { ms: 0 }, checkpointDuring: false });
    expect(await ada.threads.getHistory(brief)).toHaveLength(1);

    await ada.runs.wait(thread, "ask", { input });
    const stale = { command: { resume: { ["0".repeat(32)]: "yes" } }, strictResume: true, raiseError: false };
    expect(await ada.runs.wait(thread, "ask", stale)).toMatchObject({ __error__: { code: "UNKNOWN_INTERRUPT" } });
    expect((await ada.threads.get(thread)).status).toBe("interrupted");
    for (const [field, payload] of Object.entries({
      strict_resume: { strictResume: false },
      feedback_keys: { feedbackKeys: ["score"] },
      langsmith_tracer: { _langsmithTracer: { projectName: "p" } as never },
    })) {
      await expect(ada.runs.create(thread, "echo", payload)).rejects.toMatchObject(refusal(422, field));
    }
  });

  test("a batch starts runs with the SDK's options, for their owner", async () => {
    const { ada, bob } = await start();
    const [now, stopped, later] = await ada.runs.createBatch([
      { assistantId: "echo", input: { log: ["a"] } },
      { assistantId: "slow", input, interruptBefore: ["second"] },
      { assistantId: "echo", input, afterSeconds: 3600, metadata: { myKey: 1 } },
    ]);
    const at = (run: typeof now) => [run?.thread_id, run?.run_id] as [string, string];
    expect(await ada.runs.join(...at(now))).toEqual({ log: ["a", "echo"] });
    expect(await ada.runs.join(...at(stopped))).toMatchObject({ log: ["first"] });
    expect(await ada.runs.get(...at(later))).toMatchObject({ status: "pending", metadata: { myKey: 1 } });
    await expect(bob.runs.get(...at(now))).rejects.toMatchObject(refusal(404, "RUN_NOT_FOUND"));
  });

  test("a batch with one refused run starts none", async () => {
    const { ada } = await start({ limits: { maxQueuedRuns: 2 } });
    const run = { assistantId: "echo", input, afterSeconds: 3600 };
    const jump = { assistantId: "slow", command: { goto: "second" } };
    await expect(ada.runs.createBatch([run, jump])).rejects.toMatchObject(refusal(403, "runs:goto"));
    await expect(ada.runs.createBatch([run, run, run])).rejects.toMatchObject(refusal(429, "TOO_MANY_RUNS"));
    await expect(ada.runs.createBatch(Array(101).fill(run))).rejects.toMatchObject(refusal(422, "100"));
    expect(await ada.runs.createBatch([run, run])).toHaveLength(2);
  });

  test("cancelMany stops the caller's runs by status, thread or id", async () => {
    const { ada, bob } = await start();
    const [one, two, bobs] = [await newThread(ada), await newThread(ada), await newThread(bob)];
    const [running, rolledBack, foreign] = [
      await startSlow(ada, one),
      await startSlow(ada, two),
      await startSlow(bob, bobs),
    ];
    await ada.runs.create(one, "slow", { input });
    const statuses = async (thread: string) => (await ada.runs.list(thread)).map(({ status }) => status);

    await expect(ada.runs.cancelMany({})).rejects.toMatchObject(refusal(422, "thread_id, run_ids or status"));
    await expect(ada.runs.cancelMany({ threadId: bobs })).rejects.toMatchObject(refusal(404, "THREAD_NOT_FOUND"));
    await expect(ada.runs.cancelMany({ runIds: [running, foreign] })).rejects.toMatchObject(refusal(404, foreign));
    await ada.runs.cancelMany({ status: "pending" });
    expect(await statuses(one)).toEqual(["interrupted", "running"]);

    await ada.runs.cancelMany({ threadId: two, runIds: [rolledBack], action: "rollback" });
    await ada.runs.join(two, rolledBack).catch(() => undefined);
    expect([await statuses(two), await ada.threads.getHistory(two)]).toEqual([[], []]);

    await ada.runs.cancelMany({ status: "all" });
    await ada.runs.join(one, running);
    expect(await statuses(one)).toEqual(["interrupted", "interrupted"]);
    expect((await bob.runs.get(bobs, foreign)).status).toBe("running");
  });

  test("a cancelled run keeps the reason", async () => {
    const { ada } = await start();
    const thread = await newThread(ada);
    const { run_id } = await ada.runs.create(thread, "echo", { input, afterSeconds: 3600 });
    const reason = { reason: "taken" } as const;
    await expect(ada.runs.cancel(thread, run_id, true, "rollback", reason)).rejects.toMatchObject({ status: 422 });
    await ada.runs.cancel(thread, run_id, true, "interrupt", reason);
    expect(await ada.runs.list(thread, { select: ["cancel_reason"] })).toEqual([
      { cancel_reason: expect.stringMatching(/^taken:/) },
    ]);
  });

  test("an assistant keeps its latest versions, and runs the one that is chosen", async () => {
    const options = { db: await databaseForTest(kind), limits: { maxAssistantVersions: 3 } };
    const first = await start(options);
    const withModel = (name: string) => ({ config: { configurable: { model: name } }, metadata: { name } });
    const { assistant_id: id } = await first.ada.assistants.create({ graphId: "model", ...withModel("one") });
    expect(await first.ada.assistants.getVersions(id)).toMatchObject([{ version: 1 }]);
    for (const name of ["two", "three"]) await first.ada.assistants.update(id, withModel(name));
    await first.close();

    const { ada, bob } = await start(options);
    const versions = async (query = {}) => (await ada.assistants.getVersions(id, query)).map(({ version }) => version);
    expect(await ada.assistants.setLatest(id, 1)).toMatchObject({ version: 1, metadata: { name: "one" } });
    expect(await ada.runs.wait(null, id, { input })).toEqual({ log: ["one"] });
    expect(await versions()).toEqual([3, 2, 1]);
    expect(await ada.assistants.update(id, { name: "Renamed" })).toMatchObject({ version: 4, ...withModel("one") });
    expect(await versions()).toEqual([4, 3, 2]);
    expect(await versions({ offset: 1, limit: 1 })).toEqual([3]);
    expect(await versions({ metadata: { name: "two" } })).toEqual([2]);
    await expect(ada.assistants.setLatest(id, 1)).rejects.toMatchObject(refusal(404, "VERSION_NOT_FOUND"));
    await expect(bob.assistants.getVersions(id)).rejects.toMatchObject(refusal(404, "ASSISTANT_NOT_FOUND"));
    await expect(bob.assistants.setLatest(id, 2)).rejects.toMatchObject(refusal(404, "ASSISTANT_NOT_FOUND"));

    await ada.assistants.delete(id);
    await bob.assistants.create({ graphId: "model", assistantId: id });
    expect(await bob.assistants.getVersions(id)).toMatchObject([{ version: 1, config: {} }]);
  });

  test("an assistant takes its owner's threads with it, if asked", async () => {
    const { ada, bob } = await start({ limits: { maxAssistants: 1 } });
    const { assistant_id } = await ada.assistants.create({ graphId: "echo" });
    await expect(ada.assistants.create({ graphId: "echo" })).rejects.toMatchObject(refusal(429, "maxAssistants"));
    await bob.assistants.create({ graphId: "echo" });
    await ada.runs.wait(await newThread(ada), assistant_id, { input });
    const other = await newThread(ada);
    await bob.threads.create({ metadata: { assistant_id } });
    await ada.assistants.delete(assistant_id, { deleteThreads: true });
    expect(await ada.threads.search()).toMatchObject([{ thread_id: other }]);
    expect(await bob.threads.count()).toBe(1);
  });
});

test("a join that names one of its run's checkpoints gets what came after it, and with another the whole run", async () => {
  const { client } = await serverForTest();
  const thread = await newThread(client);
  await client.runs.wait(thread, "echo", { input: { log: [] } });
  const headOf = async () => (await client.threads.getState(thread)).checkpoint.checkpoint_id as string;
  const earlier = await headOf();
  const run = await startSlow(client, thread, 1);
  const [, midway] = await client.runs.join(thread, run).then(() => client.threads.getHistory(thread));
  async function updates(checkpointId: string, lastEventId = "-1") {
    const parts = await collect(
      client.runs.joinStream(thread, run, { checkpointId, lastEventId, streamMode: "updates" }),
    );
    return dataOf(parts, "updates").flatMap(Object.keys);
  }
  expect(await updates(midway.checkpoint.checkpoint_id as string)).toEqual(["second"]);
  expect(await updates(await headOf())).toEqual([]);
  for (const all of [updates(earlier), updates("unknown"), updates(await headOf(), "1")]) {
    expect(await all).toEqual(["first", "second"]);
  }
});
