import { describe, expect, test } from "vitest";
import { graphs, oneNode } from "../server/graphs.ts";
import {
  clientOf,
  collect,
  databaseForTest,
  dataOf,
  eventually,
  logOf,
  newThread,
  refusal,
  serverForTest,
  startSlow,
} from "../server/harness.ts";
import { KINDS } from "./cluster.ts";

const EVERY_SECOND = "* * * * * *";
const LEAP_DAYS = "0 0 29 2 *";

describe.each(KINDS)("on %s", (kind) => {
  const start = async (options = {}) => serverForTest({ db: await databaseForTest(kind), ...options });

  test("a run with afterSeconds waits, and later runs of its thread wait behind it", async () => {
    const { client } = await start({ graphs: { clock: oneNode(() => ({ log: [Date.now()] })) } });
    const thread = await newThread(client);
    const delayed = await client.runs.create(thread, "clock", { input: { log: ["delayed"] }, afterSeconds: 1 });
    await client.runs.wait(thread, "clock", { input: { log: ["next"] } });
    const log = await logOf(client, thread);
    expect(log).toEqual(["delayed", expect.any(Number), "next", expect.any(Number)]);
    expect(log[1]).toBeGreaterThanOrEqual(Date.parse(delayed.created_at) + 1000);
  });

  test("cancelling a delayed run lets the next one start", async () => {
    const { client } = await start();
    const thread = await newThread(client);
    const delayed = await client.runs.create(thread, "fail", { input: {}, afterSeconds: 30 * 86_400 });
    const next = await client.runs.create(thread, "echo", { input: {} });
    await client.runs.cancel(thread, delayed.run_id);
    expect(await client.runs.join(thread, next.run_id)).toEqual({ log: ["echo"] });
  });

  test("each time of a schedule gives one run, however many servers there are", async () => {
    const db = await databaseForTest(kind);
    const [{ client }] = await Promise.all([serverForTest({ db }), serverForTest({ db }), serverForTest({ db })]);
    const thread = await newThread(client);
    const payload = { schedule: EVERY_SECOND, input: { log: ["tick"] }, metadata: { job: "tick" } };
    const cron = await client.crons.createForThread(thread, "echo", payload);
    await eventually(async () => (await client.runs.list(thread, { status: "success" })).length).toBeGreaterThan(3);
    await client.crons.delete(cron.cron_id);
    const seconds = Math.floor(Date.now() / 1000) - Math.floor(Date.parse(cron.created_at) / 1000);

    const runs = await client.runs.list(thread, { limit: 1000 });
    expect(runs.length).toBeLessThanOrEqual(seconds);
    for (const { metadata } of runs) expect(metadata).toEqual({ job: "tick", cron_id: cron.cron_id });
    expect((await logOf(client, thread)).slice(0, 4)).toEqual(["tick", "echo", "tick", "echo"]);
  });

  test("a schedule outlives its server, and without a thread gives each run its own", async () => {
    const db = await databaseForTest(kind);
    const first = await serverForTest({ db });
    const payload = { schedule: EVERY_SECOND, input: {}, onRunCompleted: "keep", enabled: false } as const;
    const { cron_id } = await first.client.crons.create("echo", payload);
    await first.close();
    const { client } = await serverForTest({ db });
    expect(await client.threads.count()).toBe(0);
    await client.crons.update(cron_id, { enabled: true });
    await eventually(() => client.threads.count({ values: { log: ["echo"] } })).toBeGreaterThan(1);
  });

  test("a schedule that rejects skips its times while the thread is busy", async () => {
    const { client } = await start();
    const thread = await newThread(client);
    await startSlow(client, thread);
    const payload = { schedule: EVERY_SECOND, input: {}, multitaskStrategy: "reject" } as const;
    const cron = await client.crons.createForThread(thread, "echo", payload);
    await eventually(async () => (await client.crons.search())[0]?.next_run_date).not.toBe(cron.next_run_date);
    expect(await client.runs.list(thread)).toHaveLength(1);
  });

  test("schedules are searched, counted and changed, and go with their thread", async () => {
    const { client } = await start();
    const thread = await newThread(client);
    const tokyo = { schedule: "0 9 1 1 *", timezone: "Asia/Tokyo", metadata: { team: "a" } };
    const yearly = await client.crons.create("echo", tokyo);
    const rare = await client.crons.createForThread(thread, "ask", { schedule: LEAP_DAYS });
    expect(yearly.next_run_date).toMatch(/-01-01T00:00:00/);
    expect(await client.crons.search({ assistantId: "echo" })).toEqual([yearly]);
    expect(await client.crons.search({ threadId: thread })).toEqual([rare]);
    expect([await client.crons.count(), await client.crons.count({ metadata: { team: "a" } })]).toEqual([2, 1]);

    const ended = await client.crons.update(yearly.cron_id, { endTime: "2020-01-01T00:00:00Z", metadata: { b: 1 } });
    expect(ended).toMatchObject({ next_run_date: null, timezone: "Asia/Tokyo", metadata: { team: "a", b: 1 } });
    const endless = await client.crons.update(yearly.cron_id, { endTime: null });
    expect(endless.next_run_date).toMatch(/-01-01T00:00:00/);
    await client.threads.delete(thread);
    expect(await client.crons.search()).toEqual([endless]);
  });

  test("a schedule that cannot be kept is refused", async () => {
    const { client } = await start();
    for (const [payload, code] of [
      [{ schedule: "daily" }, "INVALID_REQUEST"],
      [{ schedule: "61 * * * *" }, "INVALID_SCHEDULE"],
      [{ schedule: LEAP_DAYS, timezone: "Mars/Olympus" }, "INVALID_SCHEDULE"],
    ] as const) {
      await expect(client.crons.create("echo", payload)).rejects.toMatchObject(refusal(422, code));
    }
    const schedule = { schedule: LEAP_DAYS };
    await expect(client.crons.create("absent", schedule)).rejects.toMatchObject(refusal(404, "ASSISTANT_NOT_FOUND"));
    const onNoThread = client.crons.createForThread("absent", "echo", schedule);
    await expect(onNoThread).rejects.toMatchObject(refusal(404, "THREAD_NOT_FOUND"));
    expect(await client.crons.count()).toBe(0);
  });

  test("a schedule and its runs belong to whoever made it", async () => {
    const who = oneNode((_, { serverInfo }) => ({ log: [serverInfo?.user?.identity] }));
    const auth = ({ headers }: Request) => ({ identity: headers.get("x-user") ?? "" });
    const { url } = await start({ graphs: { ...graphs, who }, auth });
    const [ada, bob] = [clientOf(url, { "x-user": "ada" }), clientOf(url, { "x-user": "bob" })];
    const { cron_id } = await ada.crons.create("who", { schedule: EVERY_SECOND, input: {}, onRunCompleted: "keep" });
    await eventually(() => ada.threads.count({ values: { log: ["ada"] } })).toBeGreaterThan(0);

    expect([await bob.crons.search(), await bob.crons.count(), await bob.threads.count()]).toEqual([[], 0, 0]);
    await expect(bob.crons.update(cron_id, { enabled: false })).rejects.toMatchObject(refusal(404, "CRON_NOT_FOUND"));
    await expect(bob.crons.delete(cron_id)).rejects.toMatchObject(refusal(404, "CRON_NOT_FOUND"));
    const onHers = bob.crons.createForThread(await newThread(ada), "who", { schedule: LEAP_DAYS });
    await expect(onHers).rejects.toMatchObject(refusal(404, "THREAD_NOT_FOUND"));
    expect(await ada.crons.search()).toMatchObject([{ cron_id, user_id: "ada", enabled: true }]);
  });

  test("old events expire for every server, and the thread's state stays", async () => {
    const db = await databaseForTest(kind);
    const { client } = await serverForTest({ db });
    const thread = await newThread(client);
    const [metadata] = await collect(client.runs.stream(thread, "echo", { input: {} }));
    await serverForTest({ db, limits: { eventTtlMs: 100 } });
    const errors = async () => dataOf(await collect(client.runs.joinStream(thread, metadata?.data.run_id)), "error");
    await eventually(errors).toMatchObject([{ code: "EVENTS_EXPIRED" }]);
    expect(await logOf(client, thread)).toEqual(["echo"]);
  });
});
