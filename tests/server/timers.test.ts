import { END, interrupt, START, StateGraph, sleep, waitFor } from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { testClock } from "pawl/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { KINDS } from "../cluster/cluster.ts";
import { Log, oneNode } from "./graphs.ts";
import { clientOf, collect, DATABASES, databaseForTest, dataOf, eventually, newThread, refusal } from "./harness.ts";
import { startProcess } from "./start-process.ts";
import { HOUR, headerAuth, waitingGraphs, waitingServer } from "./waiting-graphs.ts";

/** Long enough for a run to pause first, on a slow machine too. */
const SHORT = 700;

/** Long enough for the test to act as well. */
const SOON = 2000;

const input = { log: [] };

describe.each(DATABASES)("on %s", (kind) => {
  test("a sleeping thread holds no worker and no place in the queue, and shows what it waits for", async () => {
    const db = await databaseForTest(kind);
    const limits = { maxQueuedRuns: 1 };
    const { client, thread, start, threadJson, history } = await waitingServer({ db, concurrency: 1, limits });
    const { __waiting__: waiting } = await start("nestedNap");
    expect(waiting).toMatchObject({ wakeAt: expect.any(String), waits: [{ kind: "sleep", node: "only" }] });
    expect(await threadJson()).toMatchObject({ status: "interrupted", error: null, interrupts: {}, waiting });
    expect(await client.threads.getState(thread)).toMatchObject({ next: ["inner"], waiting });
    expect(await start("echo", 0, await newThread(client))).toEqual({ log: ["echo"] });
    expect(await history()).toEqual(["request success"]);
  });

  test.runIf(KINDS.includes(kind as never))(
    "after a restart, several servers wake each thread once, with the settings of the run that went to sleep",
    async () => {
      const db = await databaseForTest(kind);
      const seen: unknown[] = [];
      const twice = oneNode(async (_, { context, configurable, serverInfo, metadata }) => {
        await sleep(SOON);
        await sleep(100);
        seen.push([context, configurable?.tone, serverInfo?.user, serverInfo?.assistantId, metadata?.order]);
        return { log: ["woke"] };
      });
      const options = { db, graphs: { twice }, auth: headerAuth };
      const first = await waitingServer(options);
      const { assistant_id } = await first.client.assistants.create({ graphId: "twice", context: { shop: "old" } });
      const threads = await Promise.all([1, 2, 3, 4].map(() => newThread(first.client)));
      const settings = { context: { region: "eu" }, config: { configurable: { tone: "dry" } }, metadata: { order: 7 } };
      await Promise.all(threads.map((id) => first.client.runs.wait(id, assistant_id, { input, ...settings })));
      await first.client.assistants.update(assistant_id, { context: { shop: "new" } });
      await first.close();
      const [second] = await Promise.all([waitingServer(options), waitingServer(options)]);
      for (const id of threads) await second.ends(["woke"], id);
      const user = { identity: "ada", permissions: [] };
      expect(seen).toEqual(threads.map(() => [{ shop: "old", region: "eu" }, "dry", user, assistant_id, 7]));
      for (const id of threads) {
        expect((await second.history(id)).join()).toMatch(/^request success(,timer success){1,2}$/);
      }
    },
  );

  test("an interrupt takes its default answer at its deadline, and a late answer is refused", async () => {
    const { client, thread, start, ends, history } = await waitingServer({ db: await databaseForTest(kind) });
    const { __interrupt__: asked } = await start("deadline", SOON);
    await ends(["no"]);
    expect(await history()).toEqual(["request success", "timer success"]);
    const late = client.runs.wait(thread, "deadline", { command: { resume: { [asked[0].id]: "yes" } } });
    await expect(late).rejects.toThrow("InvalidResumeError");
    await ends(["no"]);
  });

  test("wakes have an allowance of their own, and wait for it in turn", async () => {
    const db = await databaseForTest(kind);
    const server = await waitingServer({ db, limits: { maxQueuedRuns: 1 }, auth: headerAuth });
    const { client, thread, start, hold, release, reaches, ends, history } = server;
    const other = await newThread(client);
    hold("nap");
    await start("nap", SHORT);
    await start("nap", SHORT, other);
    await reaches("nap");
    await start("echo", 0, await newThread(client));
    const bobs = clientOf(server.url, { "x-user": "bob" });
    const his = await newThread(bobs);
    await bobs.runs.wait(his, "pay", { input, context: { ms: SHORT } });
    await eventually(async () => (await bobs.threads.get(his)).status).toBe("idle");
    expect([await history(), await history(other)]).toEqual([
      ["request success", "timer running"],
      ["request success"],
    ]);
    release("nap");
    for (const id of [thread, other]) await ends(["woke"], id);
  });
});

test("an answer that was accepted before the deadline counts, though it runs after it", async () => {
  const { client, thread, start, ends, history } = await waitingServer();
  await start("deadline", SOON);
  await client.runs.wait(thread, "deadline", { command: { resume: "yes" }, afterSeconds: SOON / 1000 });
  await ends(["yes"]);
  expect(await history()).toEqual(["request success", "request success"]);
});

test("an answer does not wait for a sleep beside it, which keeps the context that the answer inherited", async () => {
  const both = new StateGraph(Log)
    .addNode("ask", () => ({ log: [interrupt("Go on?")] }))
    .addNode("wait", async (_, { context }) => ({ log: [await waitFor("go"), context?.ms] }))
    .addEdge(START, "ask")
    .addEdge(START, "wait")
    .compile();
  const { client, thread, start, signal, ends } = await waitingServer({ graphs: { both } });
  await start("both", 7);
  expect(await client.runs.wait(thread, "both", { command: { resume: "yes" } })).toMatchObject({ log: ["yes"] });
  await signal("go", "now");
  await ends(["yes", "now", 7]);
});

test("a wake passes no breakpoint, of a subgraph beside the sleep or of the run's own", async () => {
  const { graphs, ran } = waitingGraphs();
  const guarded = new StateGraph(Log)
    .addNode("charge", () => ({ log: [ran.push("charged")] }))
    .addEdge(START, "charge")
    .compile({ interruptBefore: ["charge"] });
  const beside = new StateGraph(Log)
    .addNode("guarded", guarded)
    .addNode("nap", graphs.nap)
    .addEdge(START, "guarded")
    .addEdge(START, "nap")
    .compile();
  const before = new StateGraph(Log)
    .addSequence({ nap: graphs.nap, charge: () => ({ log: [ran.push("charged")] }) })
    .addEdge(START, "nap")
    .compile();
  const { client, thread, start, history } = await waitingServer({ graphs: { beside, before } });
  const other = await newThread(client);
  await start("beside", SHORT);
  await client.runs.wait(other, "before", { input, context: { ms: SHORT }, interruptBefore: ["charge"] });
  for (const id of [thread, other]) await eventually(() => history(id)).toEqual(["request success", "timer success"]);
  expect(ran).toEqual(["woke", "woke"]);
  for (const id of [thread, other]) await client.runs.wait(id, id === thread ? "beside" : "before", { input: null });
  expect(ran).toEqual(["woke", "woke", "charged", "charged"]);
});

describe("cancelling", () => {
  test.each(["its run", "its thread"])("%s keeps a thread from waking, until it is continued", async (what) => {
    const { client, thread, start, runs, threadJson, signal, settle, ran } = await waitingServer();
    await start("pay");
    if (what === "its run") await client.runs.cancel(thread, (await runs())[0].run_id);
    else await client.runs.cancelMany({ threadId: thread });
    expect(await signal("payment", { cents: 5 })).toMatchObject({ status: 200, run_id: null });
    await settle();
    expect([ran, await threadJson()]).toMatchObject([[], { status: "interrupted", waiting: null }]);
    expect(await client.runs.wait(thread, "pay", { input: null })).toEqual({ log: ["paid 5"] });
  });

  test("the first run reaches the run that a wake has started", async () => {
    const { client, thread, start, runs, hold, reaches, history, settle } = await waitingServer();
    hold("nap");
    await start("nap", SHORT);
    await reaches("nap");
    await client.runs.cancel(thread, (await runs())[0].run_id);
    await settle(SOON);
    expect(await history()).toEqual(["request success", "timer interrupted"]);
  });

  test("another run that never began, a refused rollback and a refused answer leave the thread asleep", async () => {
    const { client, thread, start, runs, signal, ends } = await waitingServer();
    await start("pay");
    const { run_id } = await client.runs.create(thread, "pay", { input, afterSeconds: 3600 });
    await client.runs.cancel(thread, run_id);
    const rollback = client.runs.cancel(thread, (await runs())[0].run_id, false, "rollback");
    await expect(rollback).rejects.toMatchObject(refusal(409, "RUN_ENDED"));
    await expect(client.runs.wait(thread, "pay", { command: { resume: 1 } })).rejects.toThrow("No interrupt");
    await signal("payment", { cents: 5 });
    await ends(["paid 5"]);
  });

  test("new input with a rollback puts the thread back to sleep as it was", async () => {
    const { client, thread, start, hold, release, reaches, signal, ends } = await waitingServer();
    await start("pay");
    hold("nap");
    const { run_id } = await client.runs.create(thread, "nap", { input: { log: ["new"] }, context: { ms: 0 } });
    await reaches("nap");
    await signal("payment", { cents: 5 });
    await client.runs.cancel(thread, run_id, true, "rollback");
    release("nap");
    await ends(["paid 5"]);
  });
});

test('new input drops a sleep, unless its strategy is "reject", as that of a schedule may be', async () => {
  const { client, thread, start, signal, ends, settle, history } = await waitingServer();
  await start("pay");
  const rejected = client.runs.create(thread, "echo", { input, multitaskStrategy: "reject" });
  await expect(rejected).rejects.toMatchObject(refusal(422, "THREAD_BUSY"));
  await start("echo");
  await signal("payment", { cents: 5 });
  await settle();
  await ends(["echo"]);
  expect(await history()).toEqual(["request success", "request success"]);
});

test("a state update keeps the wait, and one that ends the thread ends it", async () => {
  const { client, thread, start, signal, ends, threadJson, settle, history } = await waitingServer();
  const ended = await newThread(client);
  await start("nap", SOON, ended);
  await client.threads.updateState(ended, { values: null, asNode: END });
  const { __waiting__: waiting } = await start("pay", HOUR);
  await client.threads.updateState(thread, { values: { log: ["note"] } });
  expect((await threadJson()).waiting).toEqual(waiting);
  await signal("payment", { cents: 5 });
  await ends(["note", "paid 5"]);
  await settle(SOON);
  expect(await history(ended)).toEqual(["request success"]);
});

test("a copy of a sleeping thread wakes only once it has been continued, and a deleted thread never", async () => {
  const { client, thread, start, ends, threadJson, settle, ran } = await waitingServer();
  await start("nap", SOON);
  const copy = (await client.threads.copy(thread)).thread_id;
  const gone = await newThread(client);
  await start("nap", SOON, gone);
  await client.threads.delete(gone);
  await ends(["woke"]);
  await settle();
  expect([ran, await threadJson(copy)]).toMatchObject([["woke"], { status: "interrupted", waiting: null }]);
  await client.runs.wait(copy, "nap", { input: null });
  await ends(["woke"], copy);
});

test("neither a TTL nor the sweep of temporary threads takes a thread that is to wake", async () => {
  const threadTtl = { sweepIntervalMinutes: 0.0005 };
  const { client, threadJson, ran, url } = await waitingServer({ threadTtl, limits: { eventTtlMs: 50 } });
  const kept = await newThread(client);
  await client.runs.wait(kept, "nap", { input, context: { ms: SOON } });
  await client.threads.update(kept, { ttl: 0.0005 });
  const temporary = (await client.runs.create(null, "nap", { input, context: { ms: SOON } })).thread_id;
  const { ttl } = (await (await fetch(`${url}/threads/${kept}?include=ttl`)).json()) as { ttl: unknown };
  expect(ttl).toMatchObject({ expires_at: null });
  await eventually(() => ran).toEqual(["woke", "woke"]);
  for (const id of [kept, temporary]) await eventually(() => threadJson(id).catch(({ status }) => status)).toBe(404);
});

test("a wake whose node fails is not repeated, though another wait is open", async () => {
  const failing = new StateGraph(Log)
    .addNode("fail", () => sleep(SHORT).then(() => Promise.reject(new Error("Broken."))))
    .addNode("wait", () => sleep(2 * SHORT).then(() => ({})))
    .addEdge(START, "fail")
    .addEdge(START, "wait")
    .compile();
  const { start, history, threadJson, settle } = await waitingServer({ graphs: { failing } });
  await start("failing");
  await eventually(history).toEqual(["request success", "timer error"]);
  await settle(SOON);
  expect(await history()).toEqual(["request success", "timer error"]);
  expect(await threadJson()).toMatchObject({ status: "error", error: { message: "Broken." }, waiting: null });
});

test("a wake that is turned down is tried again after longer and longer pauses", async () => {
  const { graphs } = waitingGraphs();
  let calls = 0;
  const flaky = () => ([2, 3].includes(++calls) ? Promise.reject(new Error("Not deployed.")) : graphs.nap);
  const { start, history, runs, ends } = await waitingServer({ graphs: { flaky } });
  await start("flaky", SHORT);
  await ends(["woke"]);
  expect(await history()).toEqual(["request success", "timer error", "timer error", "timer success"]);
  const [, first, second, third] = (await runs()).map(({ created_at }) => Date.parse(created_at)) as number[];
  expect([(second as number) - (first as number) > 900, (third as number) - (second as number) > 1900]).toEqual([
    true,
    true,
  ]);
});

test("a worker whose clock is behind does not make the server wake a thread again and again", async () => {
  const { start, runs, ends } = await waitingServer();
  const clock = testClock({ now: new Date(Date.now() - HOUR) });
  onTestFinished(() => clock.restore());
  await start("nap", 1);
  await eventually(async () => (await runs()).length).toBeGreaterThan(2);
  const [, first, second] = (await runs()).map(({ created_at }) => Date.parse(created_at));
  expect(Number(second) - Number(first)).toBeGreaterThan(900);
  clock.restore();
  await ends(["woke"]);
});

test("a woken run whose process is killed is continued, and the thread is not woken a second time", async () => {
  const db = await databaseForTest("SQLite");
  const first = await startProcess(db, { holdMs: HOUR });
  const thread = await newThread(first.client);
  await first.client.runs.wait(thread, "sleeper", { input, context: { ms: SHORT } });
  await eventually(first.ran).toEqual(["a", "b"]);
  first.child.kill("SIGKILL");
  await first.exited;
  const { client, ran } = await startProcess(db);
  await eventually(() => client.threads.get(thread)).toMatchObject({ status: "idle", values: { log: ["a", "b"] } });
  expect([ran(), await client.runs.list(thread)]).toMatchObject([["b"], [{ woken_by: "timer" }, { woken_by: null }]]);
});

test("a wake leaves alone a thread that a program has since taken to a failure", async () => {
  const db = await databaseForTest("SQLite");
  let tries = 0;
  const build = () =>
    new StateGraph(Log)
      .addNode("only", async ({ log }) =>
        log.length === 0 ? sleep(SOON).then(() => ({})) : Promise.reject(new Error(`Try ${++tries}`)),
      )
      .addEdge(START, "only");
  const { thread, start, history } = await waitingServer({ db, graphs: { own: build().compile() } });
  await start("own");
  const checkpointer = new SqliteSaver(db);
  onTestFinished(() => checkpointer.close());
  const failed = build()
    .compile({ checkpointer })
    .invoke({ log: [1] }, { configurable: { thread_id: thread } });
  await expect(failed).rejects.toThrow("Try 1");
  await eventually(history).toEqual(["request success", "timer success"]);
  expect(tries).toBe(1);
});

test("streams tell of the wait, and a function's output does too", async () => {
  const { client, thread, signal, threadJson } = await waitingServer();
  const streamMode = ["values", "updates", "events", "debug"] as never;
  const parts = await collect(client.runs.stream(thread, "napFunction", { input: {}, streamMode }));
  const waiting = { __waiting__: { waits: [expect.objectContaining({ signal: "go" })] } };
  expect([dataOf(parts, "updates"), dataOf(parts, "error")]).toEqual([[waiting], []]);
  expect(await client.runs.wait(thread, "napFunction", { input: null })).toEqual(waiting);
  const { run_id } = await signal("go", "it");
  expect(await client.runs.join(thread, run_id)).toBe("got it");
  expect((await threadJson()).status).toBe("idle");
});
