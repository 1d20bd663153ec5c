import { Client } from "@langchain/langgraph-sdk";
import { START, StateGraph } from "pawl";
import { reconnectingFetch } from "pawl/server";
import { describe, expect, test } from "vitest";
import { Log, oneNode } from "./graphs.ts";
import {
  collect,
  DATABASES,
  databaseForTest,
  dataOf,
  eventually,
  newThread,
  type Part,
  serverForTest,
  startSlow,
} from "./harness.ts";
import { startProcess } from "./start-process.ts";

/** A client whose waits reconnect, and a promise that its first response has begun. */
function reconnecting(apiUrl: string, timeoutMs?: number) {
  let begin: (value?: unknown) => void;
  const begun = new Promise((resolve) => {
    begin = resolve;
  });
  const send = reconnectingFetch({ timeoutMs, fetch: (...request) => fetch(...request).finally(begin) });
  return { begun, client: new Client({ apiUrl, apiKey: "key", callerOptions: { fetch: send } }) };
}

test("a wait that finds no server in time says where to join its run", async () => {
  const server = await serverForTest();
  const { client, begun } = reconnecting(server.url, 1);
  const waiting = client.runs.wait(null, "slow", { input: { log: [] } }).catch((error: unknown) => error);
  await begun;
  await server.close({ graceMs: 0 });
  expect(await waiting).toMatchObject({ code: "SERVER_UNREACHABLE", message: expect.stringMatching(/runs\/.+\/join/) });
});

describe.each(DATABASES)("restarts on %s", (kind) => {
  test("after SIGKILL, accepted runs go on in order, and a streaming client misses and repeats no event", async () => {
    const db = await databaseForTest(kind);
    const first = await startProcess(db, { holdMs: 600_000 });
    const { client } = first;
    const thread = await newThread(client);
    const parts: Part[] = [];
    const streaming = (async () => {
      const payload = { input: { log: ["one"] }, streamMode: ["updates", "custom"] as never };
      for await (const part of client.runs.stream(thread, "chain", payload)) parts.push(part);
    })();
    await eventually(() => dataOf(parts, "custom")).toEqual(["a", "b"]);
    const queued = await client.runs.create(thread, "echo", { input: { log: ["two"] } });

    first.child.kill("SIGKILL");
    await first.exited;
    const second = await startProcess(db, { port: first.port });
    await streaming;

    expect(await client.runs.join(thread, queued.run_id)).toEqual({ log: ["one", "a", "b", "c", "two", "echo"] });
    expect(second.ran()).toEqual(["b", "c"]);
    expect(dataOf(parts, "updates").flatMap(Object.keys)).toEqual(["a", "b", "c"]);
    expect(await collect(client.runs.joinStream(thread, parts[0]?.data.run_id))).toEqual(parts);
  });

  test("SIGTERM lets the step finish, starts no other, and exits cleanly", async () => {
    const db = await databaseForTest(kind);
    const first = await startProcess(db, { holdMs: 2000 });
    const thread = await newThread(first.client);
    const { run_id } = await first.client.runs.create(thread, "chain", { input: {} });
    await eventually(first.ran).toEqual(["a", "b"]);
    first.child.kill("SIGTERM");
    expect(await first.exited).toEqual([0, null]);

    const second = await startProcess(db);
    expect(await second.client.runs.join(thread, run_id)).toEqual({ log: ["a", "b", "c"] });
    expect([first.ran(), second.ran()]).toEqual([["a", "b"], ["c"]]);
  });

  test("a run that keeps killing its process is failed, and its thread goes on", { timeout: 120_000 }, async () => {
    const db = await databaseForTest(kind);
    const first = await startProcess(db);
    const thread = await newThread(first.client);
    const poison = await first.client.runs.create(thread, "crash", { input: {}, afterSeconds: 1 });
    const next = await first.client.runs.create(thread, "echo", { input: {} });
    await first.exited;
    await (await startProcess(db)).exited;

    const { client } = await startProcess(db);
    expect(await client.runs.join(thread, poison.run_id)).toMatchObject({ __error__: { code: "TOO_MANY_ATTEMPTS" } });
    expect(await client.runs.join(thread, next.run_id)).toEqual({ log: ["echo"] });
  });

  test("a wait and a join outlive a killed server, and the run is not started twice", async () => {
    const db = await databaseForTest(kind);
    const first = await startProcess(db, { holdMs: 600_000 });
    const thread = await newThread(first.client);
    const { client, begun } = reconnecting(`http://127.0.0.1:${first.port}`);
    const waiting = client.runs.wait(thread, "chain", { input: { log: [] } });
    await begun;
    await eventually(first.ran).toEqual(["a", "b"]);
    const [run] = await first.client.runs.list(thread);
    const joining = first.client.runs.join(thread, run?.run_id as string);
    first.child.kill("SIGKILL");
    await first.exited;

    const second = await startProcess(db, { port: first.port });
    expect(await Promise.all([waiting, joining])).toEqual(Array(2).fill({ log: ["a", "b", "c"] }));
    expect(await second.client.runs.list(thread)).toHaveLength(1);
  });

  test("a wait without a thread outlives a server that closes", async () => {
    const options = { db: await databaseForTest(kind), apiKey: "key" };
    const first = await serverForTest(options);
    const { client, begun } = reconnecting(first.url);
    const waiting = client.runs.wait(null, "slow", { input: { log: [] } });
    await begun;
    await first.close({ graceMs: 0 });
    const slow = new StateGraph(Log)
      .addSequence({ first: () => ({ log: ["first"] }), second: () => ({ log: ["elsewhere"] }) })
      .addEdge(START, "first")
      .compile();
    await serverForTest({ ...options, port: Number(new URL(first.url).port), graphs: { slow } });
    expect(await waiting).toEqual({ log: ["first", "elsewhere"] });
  });

  test("a quick close neither cancels a run nor counts against it", async () => {
    const db = await databaseForTest(kind);
    const limits = { maxAttempts: 1 };
    let joining = false;
    const auth = ({ url }: Request) => {
      joining ||= url.includes("/join");
      return { identity: "ada" };
    };
    const first = await serverForTest({ db, limits, auth });
    const thread = await newThread(first.client);
    const runId = await startSlow(first.client, thread);
    const waiting = fetch(`${first.url}/threads/${thread}/runs/${runId}/join?cancel_on_disconnect=1`);
    await eventually(() => joining).toBe(true);
    await first.close({ graceMs: 0 });
    expect((await waiting).status).toBe(503);
    expect(await (await waiting).json()).toMatchObject({ code: "SERVER_CLOSING" });

    const { client } = await serverForTest({
      db,
      limits,
      graphs: { slow: oneNode(() => ({ log: ["reloaded"] }), "second") },
    });
    expect(await client.runs.join(thread, runId)).toEqual({ log: ["slow", "first", "reloaded"] });
  });
});
