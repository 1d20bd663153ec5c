import { Annotation, START, StateGraph } from "pawl";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { graphs, Log, oneNode } from "./graphs.ts";
import {
  collect,
  DATABASES,
  dataOf,
  eventually,
  logOf,
  newDatabase,
  newThread,
  refusal,
  serverForTest,
  startSlow,
  statusOf,
  type TestDatabase,
} from "./harness.ts";

const question = { messages: [{ type: "human", content: "What is 2 + 3?" }] };

describe.each(DATABASES)("runs on %s", (kind) => {
  let database: TestDatabase;
  beforeAll(async () => {
    database = await newDatabase(kind);
  });
  afterAll(() => database.close());

  async function setUp(options: Parameters<typeof serverForTest>[0] = {}) {
    const server = await serverForTest({ db: database.url, ...options });
    return { ...server, thread: await newThread(server.client) };
  }

  test("a stream starts with metadata, and its token chunks have the final message's id", async () => {
    const { client, thread } = await setUp();
    let runId = "";
    const parts = await collect(
      client.runs.stream(thread, "agent", {
        input: question,
        streamMode: ["values", "updates", "messages-tuple", "tools"],
        onRunCreated: ({ run_id }) => {
          runId = run_id;
        },
      }),
    );

    expect(parts[0]).toEqual({ id: "0", event: "metadata", data: { run_id: runId, thread_id: thread } });
    const { messages } = dataOf(parts, "values").at(-1);
    expect(messages.map(({ type }: { type: string }) => type)).toEqual(["human", "ai", "tool", "ai"]);
    const chunks = dataOf(parts, "messages").filter(([chunk]) => chunk.id === messages[3].id);
    expect(chunks.map(([chunk]) => chunk.content).join("")).toBe("The sum is 5.");
    expect(dataOf(parts, "updates").flatMap(Object.keys)).toEqual(["agent", "tools", "agent"]);
    expect(dataOf(parts, "tools")).toMatchObject([
      { event: "on_tool_start", name: "add", input: { a: 2, b: 3 }, toolCallId: messages[2].tool_call_id },
      { event: "on_tool_end", name: "add" },
    ]);
    expect(await client.runs.get(thread, runId)).toMatchObject({ status: "success" });
    expect(await client.threads.get(thread)).toMatchObject({ status: "idle", values: { messages } });
  });

  test("checkpoints and debug events hold states in the protocol's form", async () => {
    const { client, thread } = await setUp();
    const parts = await collect(
      client.runs.stream(thread, "echo", { input: {}, streamMode: ["checkpoints", "debug"] }),
    );
    const state = await client.threads.getState(thread);
    expect(dataOf(parts, "checkpoints").at(-1)).toMatchObject(state);
    expect(dataOf(parts, "debug").at(-1)).toMatchObject({ type: "checkpoint", payload: state });
  });

  test("a subgraph's events carry its namespace, whatever its node is called", async () => {
    const name = "a\n\nevent: error";
    const outer = new StateGraph(Log).addNode(name, graphs.echo).addEdge(START, name).compile();
    const { client, thread } = await setUp({ graphs: { outer } });
    const parts = await collect(
      client.runs.stream(thread, "outer", { input: {}, streamMode: "updates", streamSubgraphs: true }),
    );
    expect(parts.map(({ event }) => event)).toEqual([
      "metadata",
      expect.stringMatching(/^updates\|a%0A%0A/),
      "updates",
    ]);
  });

  test("a client rejoins after any event, and ids go on through a thread's runs", async () => {
    const { client, thread } = await setUp();
    const streamMode = ["values", "messages-tuple"] as const;
    const parts = await collect(client.runs.stream(thread, "agent", { input: question, streamMode: [...streamMode] }));
    const runId = parts[0]?.data.run_id;

    expect(await collect(client.runs.joinStream(thread, runId, { lastEventId: "-1" }))).toEqual(parts);
    for (const [index, { id }] of parts.entries()) {
      expect(await collect(client.runs.joinStream(thread, runId, { lastEventId: id }))).toEqual(parts.slice(index + 1));
    }
    const later = await collect(client.runs.stream(thread, "agent", { input: question }));
    expect(Number(later[1]?.id)).toBeGreaterThan(Number(parts.at(-1)?.id));
  });

  test("a client that reads nothing does not hold a run back, and later gets every event", async () => {
    const text = "x".repeat(20_000);
    const flood = oneNode((_, { writer }) => {
      for (let n = 0; n < 600; n++) writer({ n, text });
      return {};
    });
    const { client, thread, url } = await setUp({ graphs: { flood }, trace: false });
    const response = await fetch(`${url}/threads/${thread}/runs/stream`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ assistant_id: "flood", input: {}, stream_mode: "custom" }),
    });
    await eventually(() => statusOf(client, thread)).toBe("idle");
    const numbers = [...(await response.text()).matchAll(/"n":(\d+)/g)].map(([, n]) => Number(n));
    expect(numbers).toEqual(Array.from({ length: 600 }, (_, n) => n));
  });

  test("a run that pauses succeeds, and a command resumes it", async () => {
    const { client, thread } = await setUp();
    expect(await client.runs.wait(thread, "ask", { input: {} })).toMatchObject({
      __interrupt__: [{ value: "Go on?" }],
    });
    expect(await client.runs.list(thread)).toMatchObject([{ status: "success" }]);
    const paused = await client.threads.get(thread);
    expect(paused.status).toBe("interrupted");
    expect(Object.values(paused.interrupts)).toMatchObject([[{ value: "Go on?" }]]);

    expect(await client.runs.wait(thread, "ask", { command: { resume: false } })).toEqual({ log: [false] });
    expect(await statusOf(client, thread)).toBe("idle");
  });

  test("a resume that is queued twice is applied once, and the thread stays idle", async () => {
    const { client, thread } = await setUp();
    await client.runs.wait(thread, "ask", { input: {} });
    const runs = await Promise.all([1, 2].map(() => client.runs.create(thread, "ask", { command: { resume: "yes" } })));
    const outputs = await Promise.all(runs.map(({ run_id }) => client.runs.join(thread, run_id)));

    expect(outputs).toContainEqual({ log: ["yes"] });
    expect(outputs).toContainEqual({ __error__: expect.objectContaining({ code: "NOTHING_TO_RESUME" }) });
    expect(await client.threads.get(thread)).toMatchObject({ status: "idle", values: { log: ["yes"] } });
  });

  test("breakpoints, Sends and forks from a checkpoint reach the graph", async () => {
    const { client, thread } = await setUp();
    const context = { ms: 0 };
    await client.runs.wait(thread, "slow", { input: {}, interruptBefore: ["second"] });
    const { next, checkpoint } = await client.threads.getState(thread);
    expect([next, await statusOf(client, thread)]).toEqual([["second"], "interrupted"]);
    expect(await client.runs.wait(thread, "slow", { context })).toEqual({ log: ["first", "second"] });

    const command = { update: { log: ["more"] }, goto: { node: "second", input: {} } };
    expect(await client.runs.wait(thread, "slow", { command, context })).toEqual({
      log: ["first", "second", "more", "second"],
    });
    expect(await client.runs.wait(thread, "slow", { checkpoint, context })).toEqual({ log: ["first", "second"] });
  });

  test("a failure reaches streams, waits, the run and the thread", async () => {
    const { client, thread } = await setUp();
    const parts = await collect(client.runs.stream(thread, "fail", { input: {} }));
    expect(parts.at(-1)).toMatchObject({ event: "error", data: { error: "RangeError", message: "Out of range." } });
    await expect(client.runs.wait(thread, "fail", { input: {} })).rejects.toThrow("RangeError: Out of range.");
    expect(await client.runs.list(thread, { status: "error" })).toHaveLength(2);
    expect(await statusOf(client, thread)).toBe("error");
    expect((await client.threads.getState(thread)).tasks[0]?.error).toContain("Out of range.");
  });

  test("enqueued runs go in order, and each gives its own output", async () => {
    const { client, thread } = await setUp();
    const ids: string[] = [];
    for (const n of [1, 2, 3]) {
      ids.push((await client.runs.create(thread, "slow", { input: { log: [n] }, context: { ms: 40 / n } })).run_id);
    }
    expect(await client.runs.join(thread, ids[2] as string)).toEqual({
      log: [1, 2, 3].flatMap((n) => [n, "first", "second"]),
    });
    expect(await client.runs.join(thread, ids[0] as string)).toEqual({ log: [1, "first", "second"] });
  });

  test("the strategy reject refuses a second run", async () => {
    const { client, thread } = await setUp();
    const first = await startSlow(client, thread);
    const second = client.runs.create(thread, "echo", { input: {}, multitaskStrategy: "reject" });
    await expect(second).rejects.toMatchObject(refusal(422, "THREAD_BUSY"));
    expect(await statusOf(client, thread)).toBe("busy");
    await client.runs.cancel(thread, first, true);
  });

  test("the strategy interrupt stops earlier runs and keeps their steps", async () => {
    const { client, thread } = await setUp();
    await startSlow(client, thread);
    await client.runs.create(thread, "echo", { input: { log: ["never"] } });
    const output = await client.runs.wait(thread, "echo", { input: {}, multitaskStrategy: "interrupt" });
    expect(output).toEqual({ log: ["slow", "first", "echo"] });
    expect((await client.runs.list(thread)).map(({ status }) => status)).toEqual([
      "success",
      "interrupted",
      "interrupted",
    ]);
  });

  test("the strategy rollback removes an earlier run and its steps", async () => {
    const { client, thread } = await setUp();
    await client.runs.wait(thread, "echo", { input: {} });
    const first = await startSlow(client, thread);
    const output = await client.runs.wait(thread, "echo", { input: {}, multitaskStrategy: "rollback" });
    expect(output).toEqual({ log: ["echo", "echo"] });
    await expect(client.runs.get(thread, first)).rejects.toMatchObject(refusal(404, "RUN_NOT_FOUND"));
  });

  test("a cancelled run can be continued, and cancelling again changes nothing", async () => {
    const { client, thread } = await setUp();
    const runId = await startSlow(client, thread);
    await expect(client.runs.delete(thread, runId)).rejects.toMatchObject(refusal(409, "RUN_UNFINISHED"));
    await client.runs.cancel(thread, runId, true);
    await client.runs.cancel(thread, runId, true);
    expect((await client.runs.get(thread, runId)).status).toBe("interrupted");
    await expect(client.runs.cancel(thread, runId, true, "rollback")).rejects.toMatchObject(refusal(409, "RUN_ENDED"));
    expect(await client.runs.wait(thread, "slow", { context: { ms: 0 } })).toEqual({
      log: ["slow", "first", "second"],
    });
    await client.runs.delete(thread, runId);
    expect(await client.runs.list(thread)).toHaveLength(1);
  });

  test("a node that ignores its signal does not keep a run from being cancelled", async () => {
    const slow = oneNode((_, { writer }) => new Promise(() => writer("stuck")));
    const { client, thread } = await setUp({ graphs: { slow } });
    await client.runs.cancel(thread, await startSlow(client, thread), true, "rollback");
    expect(await client.threads.get(thread)).toMatchObject({ status: "idle", values: {} });
  });

  test.each([
    ["cancel", "interrupted"],
    ["continue", "success"],
  ] as const)("with on_disconnect %s, a run whose client leaves ends as %s", async (onDisconnect, status) => {
    const { client, thread } = await setUp();
    const leaving = new AbortController();
    const context = { ms: onDisconnect === "cancel" ? undefined : 300 };
    const options = { input: {}, context, streamMode: "custom", onDisconnect, signal: leaving.signal } as const;
    for await (const { event } of client.runs.stream(thread, "slow", options)) if (event === "custom") break;
    leaving.abort();
    await eventually(() => client.runs.list(thread)).toMatchObject([{ status }]);
  });

  test("another server on the same database streams and cancels a run", async () => {
    const { client, thread } = await setUp();
    const runId = await startSlow(client, thread);
    const other = (await setUp()).client;
    const following = collect(other.runs.joinStream(thread, runId));
    await other.runs.cancel(thread, runId, true);
    expect(dataOf(await following, "custom")).toEqual(["waiting"]);
    expect((await client.runs.get(thread, runId)).status).toBe("interrupted");
  });

  test("a delayed run waits, and once cancelled is not in the way", async () => {
    const { client, thread } = await setUp();
    const delayed = await client.runs.create(thread, "echo", { input: { log: ["never"] }, afterSeconds: 3600 });
    const next = await client.runs.create(thread, "echo", { input: {}, afterSeconds: 0.1 });
    await client.runs.cancel(thread, delayed.run_id);
    expect(await client.runs.join(thread, next.run_id)).toEqual({ log: ["echo"] });
  });

  test("a run needs its thread to exist, unless it asks to create it or has none", async () => {
    const { client } = await setUp();
    const id = "a b/ü";
    await expect(client.runs.wait(id, "echo", { input: {} })).rejects.toMatchObject(refusal(404, "THREAD_NOT_FOUND"));
    await collect(client.runs.stream(id, "echo", { input: {}, ifNotExists: "create" }));
    expect(await logOf(client, id)).toEqual(["echo"]);

    const before = await client.threads.count();
    expect(await client.runs.wait(null, "echo", { input: {} })).toEqual({ log: ["echo"] });
    expect(await client.threads.count()).toBe(before);
  });

  test("too many unfinished runs are refused", async () => {
    const limits = { maxQueuedRunsPerThread: 2, maxQueuedRuns: 3 };
    const { client, thread } = await setUp({ limits });
    const other = await newThread(client);
    const start = (id: string) => client.runs.create(id, "slow", { input: {} });
    await Promise.all([start(thread), start(thread)]);
    await expect(start(thread)).rejects.toMatchObject(refusal(429, "limits.maxQueuedRunsPerThread"));
    await start(other);
    await expect(start(other)).rejects.toMatchObject(refusal(429, "limits.maxQueuedRuns)"));
    for (const id of [thread, other]) await client.threads.delete(id);
  });

  test("no more runs execute at once than concurrency allows", async () => {
    let running = 0;
    let most = 0;
    const count = oneNode(async () => {
      most = Math.max(most, ++running);
      await new Promise((resolve) => setTimeout(resolve, 100));
      running--;
      return {};
    });
    const { client } = await setUp({ graphs: { count }, concurrency: 2 });
    await Promise.all(Array.from({ length: 6 }, () => client.runs.wait(null, "count", { input: {} })));
    expect(most).toBe(2);
  });

  test("values that JSON lacks are rendered, and only output keys are waited for", async () => {
    const value = [10n, new Date(0), new Map([[1, "a"]]), new Set([1]), Buffer.from("hi"), Number.NaN, "a\0\ud83d"];
    const state = Annotation.Root({ value: Annotation<unknown>, secret: Annotation<string> });
    const odd = new StateGraph({ state, output: Annotation.Root({ value: Annotation<unknown> }) })
      .addNode("only", () => ({ value, secret: "kept" }))
      .addEdge(START, "only")
      .compile();
    const { client, thread } = await setUp({ graphs: { odd } });
    const rendered = ["10", "1970-01-01T00:00:00.000Z", [[1, "a"]], [1], "aGk=", "NaN", "a\0\ud83d"];
    expect(await client.runs.wait(thread, "odd", { input: {} })).toEqual({ value: rendered });
    expect(dataOf(await collect(client.runs.stream(thread, "odd", { input: {} })), "values").at(-1).value).toEqual(
      rendered,
    );
  });

  test("events expire with their temporary threads, and state does not", async () => {
    const { client, thread } = await setUp({ limits: { eventTtlMs: 200 } });
    const { run_id } = await client.runs.create(thread, "echo", { input: {} });
    const threadless = await client.runs.create(null, "echo", { input: {} });
    await eventually(async () => (await collect(client.runs.joinStream(thread, run_id))).at(-1)?.data.code).toBe(
      "EVENTS_EXPIRED",
    );
    await eventually(() => client.threads.get(threadless.thread_id).catch(({ status }) => status)).toBe(404);
    expect(await client.runs.join(thread, run_id)).toEqual({ log: ["echo"] });
  });
});
