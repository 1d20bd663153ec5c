import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { serve } from "pawl/server";
import { Webhook } from "standardwebhooks";
import { describe, expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../../packages/storage/src/sql/open.ts";
import { DATABASES, databaseForTest, eventually, newThread, refusal, serverForTest } from "./harness.ts";
import { startProcess } from "./start-process.ts";
import { waitingServer } from "./waiting-graphs.ts";

const secret = `whsec_${randomBytes(32).toString("base64")}`;

const input = { log: [] };

/** A receiver on loopback, which checks signatures with the specification's own library. */
async function receiver(answer: (response: ServerResponse, nth: number) => void = (response) => response.end()) {
  const received: { id: unknown; path: unknown; body: unknown }[] = [];
  const http = createServer(async (request, response) => {
    const body = new Webhook(secret).verify(await text(request), request.headers as Record<string, string>);
    answer(response, received.push({ id: request.headers["webhook-id"], path: request.url, body }));
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => http.close().closeAllConnections());
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  return { url, received, webhooks: { allowedHosts: [url], secret, retryDelaysMs: [0, 0] } };
}

/** Once none is left, nothing more can be sent. */
async function untilNoneLeft(address: string): Promise<void> {
  const db = openDatabase(address, { readOnly: true });
  await eventually(() => db.query("select * from pawl_server_webhooks")).toEqual([]);
  await db.close();
}

test.each([
  [[], "An error occurred."],
  [["threads:debug"], "Out of range."],
])("with auth and the permissions %j, a webhook gives a run's error as %j", async (permissions, message) => {
  const { url, received, webhooks } = await receiver();
  const { client } = await serverForTest({ webhooks, auth: () => ({ identity: "ada", permissions }) });
  await client.runs.create(await newThread(client), "fail", { input, webhook: url });
  await eventually(() => received).toMatchObject([{ body: { error: { error: "RangeError", message } } }]);
  expect(JSON.stringify(received).includes("Out of range.")).toBe(permissions.length > 0);
});

test.each([
  ["no refreshUser", undefined, "An error occurred."],
  ["a refreshUser that withdraws it", ({ identity }) => ({ identity }), "An error occurred."],
  ["a refreshUser that confirms it", (user) => user, "Out of range."],
])("a delayed run's webhook goes by threads:debug as it is then, with %s", async (_, refreshUser, message) => {
  const { url, received, webhooks } = await receiver();
  const auth = () => ({ identity: "ada", permissions: ["threads:debug"] });
  const { client } = await serverForTest({ webhooks, auth, refreshUser });
  await client.runs.create(await newThread(client), "fail", { input, webhook: url, afterSeconds: 0.01 });
  await eventually(() => received).not.toEqual([]);
  expect(received).toMatchObject([{ body: { error: { message } } }]);
});

describe.each(DATABASES)("on %s", (kind) => {
  test("a signed webhook tells of a run that succeeded, paused, failed or was cancelled before it began", async () => {
    const { url, received, webhooks } = await receiver();
    const db = await databaseForTest(kind);
    const { client } = await serverForTest({
      db,
      webhooks,
      auth: () => ({ identity: "ada", permissions: ["state:write"] }),
    });
    const thread = await newThread(client);
    const start = (graph: string, afterSeconds = 0) =>
      client.runs.create(thread, graph, { input, afterSeconds, webhook: `${url}/${graph}?token=1` });
    const [{ run_id }] = [await start("echo"), await start("nested"), await start("fail")];
    await client.runs.cancel(thread, (await start("slow", 3600)).run_id);
    await client.runs.cancel(thread, (await start("ask", 3600)).run_id, true, "rollback");
    await untilNoneLeft(db);

    expect(received).toHaveLength(4);
    expect(Object.fromEntries(received.map(({ path, body }) => [path, body]))).toMatchObject({
      "/echo?token=1": { run_id, thread_id: thread, user_id: "ada", status: "success", values: { log: ["echo"] } },
      "/nested?token=1": { status: "success", values: { __interrupt__: [{ value: "Go on?" }] } },
      "/fail?token=1": { status: "error", error: { message: "An error occurred." } },
      "/slow?token=1": { status: "interrupted", values: null },
    });
  });

  test("a webhook is tried again under the same id, follows no redirect, and is at last reported", async () => {
    const elsewhere = await receiver();
    const { url, received, webhooks } = await receiver((response, nth) => {
      if (nth === 1) response.destroy();
      else response.writeHead(nth === 2 ? 500 : 307, { location: elsewhere.url }).end();
    });
    const faults: unknown[] = [];
    const { client } = await serverForTest({
      db: await databaseForTest(kind),
      webhooks: { ...webhooks, allowedHosts: [url, elsewhere.url] },
      onError: (error) => faults.push(error),
      // The run's thread would go at once, were it not for the webhook.
      limits: { eventTtlMs: 10 },
    });
    const { run_id } = await client.runs.create(null, "echo", { input, webhook: `${url}/token` });
    const message = `The webhook of run ${run_id} to ${url} was not delivered: try 3 ended with the status 307.`;
    await eventually(() => faults).toMatchObject([{ code: "WEBHOOK_FAILED", message }]);
    expect(received.map(({ id }) => id)).toEqual([run_id, run_id, run_id]);
    expect(elsewhere.received).toEqual([]);
  });

  test("a webhook that a restart cuts off is sent by the next server", async () => {
    const { url, received, webhooks } = await receiver((response, nth) => nth > 1 && response.end());
    const options = { db: await databaseForTest(kind), webhooks: { ...webhooks, retryDelaysMs: [] } };
    const first = await serverForTest(options);
    await first.client.runs.wait(null, "echo", { input, webhook: url });
    await eventually(() => received).toHaveLength(1);
    await first.close({ graceMs: 0 });
    await serverForTest(options);
    await untilNoneLeft(options.db);
    expect(received.map(({ body }) => body)).toMatchObject(Array(2).fill({ values: { log: ["echo"] } }));
  });

  test("of several servers, one sends each webhook", async () => {
    const { url, received, webhooks } = await receiver();
    const options = { db: await databaseForTest(kind), webhooks };
    const [{ client }] = [await serverForTest(options), await serverForTest(options), await serverForTest(options)];
    const runs = await client.runs.createBatch(Array(40).fill({ assistantId: "echo", input, webhook: url }));
    await untilNoneLeft(options.db);
    expect(received.map(({ id }) => id).sort()).toEqual(runs.map(({ run_id }) => run_id).sort());
  });
});

test("a webhook whose sender is killed is sent again by another server", { timeout: 120_000 }, async () => {
  const { url, received, webhooks } = await receiver((response, nth) => nth > 1 && response.end());
  const db = await databaseForTest("SQLite");
  const sender = await startProcess(db, { options: { webhooks } });
  const { run_id } = await sender.client.runs.create(null, "echo", { input, webhook: url });
  await eventually(() => received).toHaveLength(1);
  sender.child.kill("SIGKILL");
  await sender.exited;
  await serverForTest({ db, webhooks });
  await expect
    .poll(() => received, { timeout: 60_000 })
    .toMatchObject(Array(2).fill({ id: run_id, body: { values: { log: ["echo"] } } }));
  await untilNoneLeft(db);
});

test("a schedule's runs send its webhook", async () => {
  const { url, received, webhooks } = await receiver();
  const { client } = await serverForTest({ webhooks });
  const { cron_id } = await client.crons.create("echo", { input, schedule: "* * * * * *", webhook: url });
  await eventually(() => received[0]?.body).toMatchObject({ metadata: { cron_id } });
});

test("a webhook goes only where the options allow, which by default is nowhere", async () => {
  const [{ url, webhooks }, other] = [await receiver(), await receiver()];
  const notAllowed = refusal(422, "WEBHOOK_NOT_ALLOWED");
  const plain = await serverForTest();
  await expect(plain.client.runs.create(null, "echo", { input, webhook: url })).rejects.toMatchObject(notAllowed);

  // A host without a scheme allows HTTPS only.
  const allowedHosts = [url, new URL(other.url).host];
  const { client } = await serverForTest({ webhooks: { ...webhooks, allowedHosts } });
  const payload = { input, webhook: other.url, schedule: "@yearly" };
  const { cron_id } = await client.crons.create("echo", { ...payload, webhook: url });
  await expect(client.runs.create(null, "echo", payload)).rejects.toMatchObject(notAllowed);
  await expect(client.runs.createBatch([{ assistantId: "echo", ...payload }])).rejects.toMatchObject(notAllowed);
  await expect(client.crons.create("echo", payload)).rejects.toMatchObject(notAllowed);
  await expect(client.crons.update(cron_id, payload)).rejects.toMatchObject(notAllowed);
  for (const webhook of ["/relative", url.replace("//", "//ada:pass@")]) {
    await expect(client.runs.create(null, "echo", { input, webhook })).rejects.toMatchObject(refusal(422, "webhook"));
  }
});

test("a webhook whose host has since been taken off the list is reported, not sent", async () => {
  const { url, received, webhooks } = await receiver();
  const db = await databaseForTest("SQLite");
  const first = await serverForTest({ db, webhooks });
  const run = await first.client.runs.create(null, "echo", { input, webhook: url, afterSeconds: 3600 });
  await first.close();
  const faults: unknown[] = [];
  const onError = (error: unknown) => faults.push(error);
  const { client } = await serverForTest({ db, onError, webhooks: { ...webhooks, allowedHosts: [] } });
  await client.runs.cancel(run.thread_id, run.run_id);
  await eventually(() => faults).toMatchObject([{ code: "WEBHOOK_FAILED" }]);
  expect(received).toEqual([]);
});

test.for([
  [{ allowedHosts: [], secret: "hunter2" }, /webhooks\.secret.*openssl/],
  [{ allowedHosts: ["*.example.com"], secret }, /webhooks\.allowedHosts.*must be a host/],
  [{ allowedHosts: ["example.com/hooks"], secret }, /webhooks\.allowedHosts.*must be a host/],
] as const)("webhook options that cannot work stop the start (%#)", async ([webhooks, message]) => {
  await expect(serve({ db: ":memory:", port: 0, handleSignals: false, webhooks })).rejects.toThrow(message);
});

test("the run that goes to sleep and the one that wakes each send the webhook", async () => {
  const { url, received, webhooks } = await receiver();
  const { client, thread, signal } = await waitingServer({ webhooks });
  await client.runs.wait(thread, "pay", { input, webhook: url });
  await eventually(() => received).toMatchObject([
    { body: { woken_by: null, values: { __waiting__: { waits: [{}] } } } },
  ]);
  await signal("payment", { cents: 5 });
  await eventually(() => received[1]?.body).toMatchObject({ woken_by: "signal", values: { log: ["paid 5"] } });
});
