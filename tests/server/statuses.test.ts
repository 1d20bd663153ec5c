import { expect, test } from "vitest";
import { foldAll, settle } from "../../apps/viewer/src/model/fold.ts";
import { locate, statusOf } from "../../apps/viewer/src/model/steps.ts";
import { databaseForTest, eventually, newThread, serverForTest, startSlow } from "./harness.ts";
import { startProcess } from "./start-process.ts";

/** How a thread stands by its trace, and how each start of a task ended. */
async function traced(url: string, id: string): Promise<{ status: string; tasks: string[] }> {
  const { events } = await (await fetch(`${url}/threads/${id}/trace`)).json();
  const thread = settle(foldAll(events));
  const tasks = locate(thread, {}).branch.flatMap((step) => step.tasks.map(({ name, status }) => `${name} ${status}`));
  return { status: statusOf(thread, thread.head), tasks };
}

test("a cancelled thread is interrupted, as the SDK expects, and its outcome is stopped", async () => {
  const { client, url } = await serverForTest();
  const thread = await newThread(client);
  const read = () => client.threads.get(thread, { include: ["outcome"] });
  const runId = await startSlow(client, thread);
  expect(await read()).toMatchObject({ status: "busy", outcome: null });
  await client.runs.cancel(thread, runId, true);
  expect(await read()).toMatchObject({ status: "interrupted", outcome: "stopped" });
  expect(await traced(url, thread)).toMatchObject({ status: "stopped" });
});

test.each([
  [2, "done", ["a done", "b stopped", "b done", "c done"]],
  [1, "failed", ["a done", "b stopped"]],
])("after SIGKILL with maxAttempts %i, the task was stopped and the run is %s", async (maxAttempts, status, tasks) => {
  const db = await databaseForTest("SQLite");
  const first = await startProcess(db, { holdMs: 600_000 });
  const thread = await newThread(first.client);
  const { run_id } = await first.client.runs.create(thread, "chain", { input: {} });
  await eventually(async () => (await traced(first.url, thread).catch(() => undefined))?.tasks.length).toBe(2);
  first.child.kill("SIGKILL");
  await first.exited;

  const second = await startProcess(db, { options: { limits: { maxAttempts } } });
  await second.client.runs.join(thread, run_id);
  expect(await traced(second.url, thread)).toEqual({ status, tasks });
});
