import { once } from "node:events";
import { request } from "node:http";
import SwaggerParser from "@apidevtools/swagger-parser";
import { Client } from "@langchain/langgraph-sdk";
import { Hono } from "hono";
import { createServer, serve } from "pawl/server";
import { SqliteSaver } from "pawl/sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { graphs, oneNode } from "./graphs.ts";
import {
  clientOf,
  collect,
  DATABASES,
  databaseForTest,
  newThread,
  refusal,
  serverForTest,
  startSlow,
} from "./harness.ts";

const headers = { "content-type": "application/json" };

async function answerOf(response: Promise<Response>): Promise<[number, string]> {
  const answer = await response;
  return [answer.status, (await answer.json()).code];
}

/** Takes the user's name from a header, which only a test may do. */
function auth(request: Request) {
  const identity = request.headers.get("x-user");
  if (identity === "expired") throw new Error("The token has expired.");
  return identity === null ? null : { identity, plan: "pro" };
}

const memory = oneNode(async (_, { store, serverInfo, configurable }) => {
  const [found, namespaces] =
    (await store?.batch([{ namespacePrefix: [] }, { limit: 10, offset: 0, maxDepth: 1 }])) ?? [];
  await store?.put(["notes", "by node"], "seen", { by: serverInfo?.user?.identity });
  return {
    log: [
      found?.map(({ namespace, key }) => [...namespace, key]),
      namespaces,
      serverInfo?.user,
      configurable.langgraph_auth_user_id,
    ],
  };
});

/** The bodies of the routes that refuse unknown keys. */
const STRICT_BODIES: Record<string, object> = {
  try: { task_id: "any", digest: "any" },
  signals: { name: "go" },
  steer: { message: "hi" },
};

describe.each(DATABASES)("two owners on %s", (kind) => {
  async function setUp() {
    const { url } = await serverForTest({ db: await databaseForTest(kind), graphs: { ...graphs, memory }, auth });
    return { url, ada: clientOf(url, { "x-user": "ada" }), bob: clientOf(url, { "x-user": "bob" }) };
  }

  test("no route under a thread, run, assistant or schedule reaches another's", async () => {
    const { url, ada, bob } = await setUp();
    const thread_id = await newThread(ada);
    const run_id = await startSlow(ada, thread_id);
    const { assistant_id } = await ada.assistants.create({ graphId: "echo" });
    const checkpoint_id = (await ada.threads.getState(thread_id)).checkpoint.checkpoint_id as string;
    const { cron_id } = await ada.crons.create("echo", { schedule: "@daily", enabled: false });
    const ids: Record<string, string> = { thread_id, run_id, assistant_id, checkpoint_id, cron_id, namespace: "any" };

    const asBob = { ...headers, "x-user": "bob" };
    const { paths } = await (await fetch(`${url}/openapi.json`, { headers: asBob })).json();
    const owned = Object.keys(paths).filter((path) => path.includes("{"));
    expect(owned.length).toBeGreaterThan(15);
    for (const path of owned) {
      for (const method of Object.keys(paths[path]).map((name) => name.toUpperCase())) {
        const body =
          method === "GET"
            ? undefined
            : JSON.stringify(
                STRICT_BODIES[path.split("/").at(-1) as string] ?? {
                  assistant_id: "echo",
                  input: {},
                  checkpoint: {},
                  schedule: "@daily",
                  version: 1,
                  metadata: {},
                  ...{ channels: ["values"], id: 1, method: "state.get" },
                  ...{ threadId: thread_id, runId: "any", messages: [{ id: "any", role: "user", parts: [] }] },
                  ...(path.startsWith("/chat") && { id: thread_id }),
                },
              );
        const address = url + path.replace(/\{(\w+)\}/g, (_, name) => ids[name] as string);
        const [status, code] = await answerOf(fetch(address, { method, headers: asBob, body }));
        expect([method, path, status, code]).toEqual([
          method,
          path,
          404,
          expect.stringMatching(/^(THREAD|RUN|ASSISTANT|CRON)_NOT/),
        ]);
      }
    }

    const own = await newThread(bob);
    await expect(bob.runs.get(own, run_id)).rejects.toMatchObject({ status: 404 });
    await expect(bob.runs.wait(own, assistant_id, { input: {} })).rejects.toMatchObject({ status: 404 });
    await expect(bob.runs.wait(thread_id, "echo", { input: {}, ifNotExists: "create" })).rejects.toMatchObject({
      status: 409,
    });
    await expect(bob.threads.create({ threadId: thread_id, ifExists: "do_nothing" })).rejects.toMatchObject({
      status: 409,
    });
    const taken = bob.assistants.create({ graphId: "echo", assistantId: assistant_id, ifExists: "do_nothing" });
    await expect(taken).rejects.toMatchObject({ status: 409 });
    expect(await bob.runs.wait(own, "echo", { input: {}, config: { configurable: { thread_id } } })).toEqual({
      log: ["echo"],
    });
    expect(await bob.threads.search({ ids: [thread_id] })).toEqual([]);
    expect([await bob.threads.count(), await bob.assistants.count({ graphId: "echo" })]).toEqual([1, 1]);
    expect((await ada.runs.get(thread_id, run_id)).status).toBe("running");
  });

  test("each has a store of their own, in routes and in nodes, and a request cannot choose its identity", async () => {
    const { ada, bob } = await setUp();
    await ada.store.putItem(["notes", "mine"], "a", { text: "Ada's" });
    expect(await bob.store.getItem(["notes", "mine"], "a")).toBeNull();
    await bob.store.deleteItem(["notes", "mine"], "a");

    const claim = { serverInfo: { user: { identity: "ada" } }, langgraph_auth_user_id: "ada" };
    const claiming = { input: {}, config: { ...claim, configurable: claim }, context: claim, metadata: claim };
    expect(await bob.runs.wait(null, "memory", claiming)).toEqual({
      log: [[], [], { identity: "bob", plan: "pro" }, "bob"],
    });
    expect(await ada.runs.wait(null, "memory", { input: {} })).toEqual({
      log: [[["notes", "mine", "a"]], [["notes"]], { identity: "ada", plan: "pro" }, "ada"],
    });
    expect((await bob.store.searchItems([])).items).toMatchObject([
      { namespace: ["notes", "by node"], value: { by: "bob" } },
    ]);
    expect(await bob.store.listNamespaces()).toEqual({ namespaces: [["notes", "by node"]] });
  });
});

test("a user cannot take a thread that a program saved in the same file", async () => {
  const db = await databaseForTest("SQLite");
  const checkpointer = SqliteSaver.fromConnString(db);
  await graphs.echo.invoke({}, { checkpointer, configurable: { thread_id: "private" } });
  await checkpointer.close();
  const bob = clientOf((await serverForTest({ db, auth })).url, { "x-user": "bob" });
  await expect(bob.threads.create({ threadId: "private" })).rejects.toMatchObject(refusal(409, "THREAD_EXISTS"));
});

test("without auth, a request cannot give itself an identity", async () => {
  const { client } = await serverForTest({ graphs: { memory } });
  const config = { configurable: { langgraph_auth_user_id: "ada" } };
  expect(await client.runs.wait(null, "memory", { input: {}, config })).toEqual({ log: [[], [], null, null] });
});

test("auth refuses by returning nothing or by throwing", async () => {
  const { url } = await serverForTest({ auth });
  expect(await answerOf(fetch(`${url}/info`))).toEqual([401, "UNAUTHENTICATED"]);
  expect(await answerOf(fetch(`${url}/info`, { headers: { "x-user": "expired" } }))).toEqual([401, "UNAUTHENTICATED"]);
});

test("an API key is needed for all but the page and the health check", async () => {
  const { url } = await serverForTest({ apiKey: "secret" });
  const status = async (path: string, headers = {}) => (await fetch(url + path, { headers })).status;
  expect([await status("/info"), await status("/info", { "x-api-key": "secre" })]).toEqual([401, 401]);
  expect([
    await status("/info", { "x-api-key": "secret" }),
    await status("/info", { authorization: "Bearer secret" }),
  ]).toEqual([200, 200]);
  expect(await status("/ok")).toBe(200);
  expect(await (await fetch(url)).text()).toMatch(/^<!doctype html>/i);
});

test("a Host that is not allowed is refused", async () => {
  const { url } = await serverForTest({ allowedHosts: ["agents.test"] });
  async function status(host: string): Promise<number> {
    const [response] = await once(request(`${url}/ok`, { headers: { host } }).end(), "response");
    return response.resume().statusCode;
  }
  const hosts = ["localhost:1", "[::1]:1", "agents.test", "other.test", "127.0.0.1.other.test"];
  expect(await Promise.all(hosts.map(status))).toEqual([200, 200, 200, 403, 403]);
});

test("only local pages and allowed origins may call, and they can read Content-Location", async () => {
  const { url } = await serverForTest({ allowedOrigins: ["https://app.test"] });
  for (const origin of ["https://other.test", "null"]) {
    expect(await answerOf(fetch(`${url}/threads`, { method: "POST", headers: { origin } }))).toEqual([
      403,
      "ORIGIN_NOT_ALLOWED",
    ]);
  }
  for (const origin of ["https://app.test", "http://localhost:5173"]) {
    const preflight = await fetch(`${url}/runs/stream`, { method: "OPTIONS", headers: { origin } });
    expect(preflight.headers.get("access-control-allow-origin")).toBe(origin);
    const body = JSON.stringify({ assistant_id: "echo", input: {} });
    const response = await fetch(`${url}/runs/stream`, { method: "POST", headers: { ...headers, origin }, body });
    expect(response.headers.get("access-control-expose-headers")).toContain("Content-Location");
    expect(await response.text()).toContain("event: values");
  }
});

test("a mounted server with no key refuses a caller on another machine", async () => {
  const server = await createServer({ db: ":memory:" });
  onTestFinished(() => server.close());
  const connection = { incoming: { socket: { remoteAddress: "192.0.2.1" } } };
  expect(await answerOf(server.fetch(new Request("http://localhost/ok"), connection))).toEqual([
    403,
    "UNPROTECTED_HOST",
  ]);
});

test("options that cannot work are refused in one line", async () => {
  const base = { db: ":memory:", port: 0, handleSignals: false };
  const port = Number(new URL((await serverForTest()).url).port);
  await expect(serve({ ...base, host: "0.0.0.0" })).rejects.toMatchObject({ code: "UNPROTECTED_HOST" });
  await expect(serve({ ...base, port })).rejects.toMatchObject({ code: "PORT_IN_USE" });
  await expect(serve({ ...base, apikey: "x" } as never)).rejects.toThrow(/^.*apikey.*$/);
  await expect(serve({ ...base, graphs: { a: {} as never } })).rejects.toThrow(/graphs\.a.*compile\(\)/);
  await expect(serve({ ...base, graphs, readOnly: true })).rejects.toMatchObject({ code: "INVALID_OPTION" });
});

test("bad requests get a 4xx that names the cause", async () => {
  const { url } = await serverForTest({ limits: { maxBodyBytes: 100_000 } });
  const post = (body: string, given: Record<string, string> = headers) =>
    fetch(`${url}/runs`, { method: "POST", headers: given, body });
  expect(await answerOf(post("{oops"))).toEqual([400, "MALFORMED_JSON"]);
  expect(await answerOf(post("{}", {}))).toEqual([415, "UNSUPPORTED_MEDIA_TYPE"]);
  expect(await answerOf(post(`{"input":${"[".repeat(40_000)}${"]".repeat(40_000)}}`))).toEqual([422, "BODY_TOO_DEEP"]);
  expect(await answerOf(fetch(`${url}/threads/%00`))).toEqual([422, "INVALID_REQUEST"]);
  expect(await answerOf(fetch(`${url}/nowhere`))).toEqual([404, "ROUTE_NOT_FOUND"]);
  for (const field of ["stream_mode", "webhook", "multitask_strategy"]) {
    const response = await post(JSON.stringify({ assistant_id: "echo", [field]: "never" }));
    expect([response.status, (await response.json()).message]).toEqual([422, expect.stringContaining(field)]);
  }
  const large = JSON.stringify({ input: "x".repeat(1_000_000) });
  expect(await answerOf(post(large))).toEqual([413, "BODY_TOO_LARGE"]);
  const ofUnknownLength = { method: "POST", headers, body: new Blob([large]).stream(), duplex: "half" };
  expect(await answerOf(fetch(`${url}/runs`, ofUnknownLength))).toEqual([413, "BODY_TOO_LARGE"]);
});

test("the OpenAPI document is valid, and describes the bodies that are checked", async () => {
  const { url } = await serverForTest();
  const document = await (await fetch(`${url}/openapi.json`)).json();
  const { schema } = document.paths["/threads/{thread_id}/runs/stream"].post.requestBody.content["application/json"];
  expect(schema.required).toEqual(["assistant_id"]);
  expect(JSON.stringify(schema.properties.stream_mode)).toContain("messages-tuple");
  await SwaggerParser.validate(document, { resolve: { external: false } });
});

test("the server works mounted under a prefix in another app", async () => {
  const server = await createServer({ graphs, db: ":memory:" });
  onTestFinished(() => server.close());
  const app = new Hono().mount("/agents", server.fetch);
  const client = new Client({ apiUrl: "http://127.0.0.1/agents", apiKey: null, callerOptions: { fetch: app.request } });
  const parts = await collect(client.runs.stream(await newThread(client), "echo", { input: {} }));
  expect(parts.at(-1)?.data).toEqual({ log: ["echo"] });
});
