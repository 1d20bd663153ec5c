import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createRequire } from "node:module";
import { type AddressInfo, createServer } from "node:net";
import { json } from "node:stream/consumers";
import { entrypoint, recordUsage } from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { CONFIG, graphSource, project } from "../../apps/cli/fixtures/project.ts";
import { pawl, post, THREAD, turn } from "./command.ts";

const files = { "pawl.json": CONFIG, "graph.ts": graphSource('"hi"') };

test("serve runs a langgraph.json project with its .env, and view shows the threads without the code", async () => {
  const folder = project({
    "app/langgraph.json": '{ "node_version": "20", "graphs": { "main": "./graph.ts:graph" }, "env": ".env" }',
    "app/.env": "GREETING=hello",
    "app/graph.ts": graphSource("greeting", "const greeting = process.env.GREETING;"),
  });
  const server = pawl(folder, "serve", "--config", "app/langgraph.json", "--port", "0", "--db", "threads.db");
  const url = await server.url();
  expect(await (await fetch(url)).text()).toMatch(/^<!doctype html>/i);
  await turn(url);
  expect(await turn(url)).toEqual({ log: ["hello", "hello"] });
  const { code, err } = await server.stop();
  const run = { level: 30, thread_id: THREAD, graph: "main", attempt: 1 };
  const logs = [
    { ...run, msg: "run started" },
    { ...run, msg: "run stopped", status: "success" },
  ];
  expect(code).toBe(0);
  expect(
    err
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line))
      // Node 22 warns that its SQLite is experimental.
      .filter(({ name }) => name !== "ExperimentalWarning"),
  ).toMatchObject([...logs, ...logs]);

  const view = await pawl(project({}), "view", `${folder}/threads.db`, "--port", "0").url();
  const { graph, events } = await (await fetch(new URL(`threads/${THREAD}/trace`, view))).json();
  expect(graph.nodes.map(({ id }) => id)).toContain("say");
  expect(events.filter(({ type }) => type === "task:end")).toHaveLength(2);
  expect((await post(view, "threads", {})).ok).toBe(false);
});

test("a graph's interrupt() reaches the server, as both have one Pawl", async () => {
  const url = await pawl(
    project({ ...files, "graph.ts": graphSource('interrupt("Go on?")') }),
    "serve",
    "-p",
    "0",
  ).url();
  expect(await turn(url)).toMatchObject({ __interrupt__: [{ value: "Go on?" }] });
});

test("a key in .env is required of requests", async () => {
  const url = await pawl(project({ ...files, ".env": "PAWL_API_KEY=open-sesame" }), "serve", "-p", "0").url();
  expect((await post(url, "threads", {})).status).toBe(401);
  expect(await turn(url, { "x-api-key": "open-sesame" })).toEqual({ log: ["hi"] });
});

test("the config's refreshUser gives a delayed run its user", async () => {
  const folder = project({
    "pawl.json":
      '{ "graphs": { "main": "./graph.ts:graph" }, "auth": "./auth.ts:auth", "refreshUser": "./auth.ts:now" }',
    "auth.ts": 'export const auth = () => ({ identity: "ada" }), now = (user) => ({ ...user, plan: "gold" });',
    "graph.ts": graphSource("runtime.serverInfo.user.plan"),
  });
  const url = await pawl(folder, "serve", "-p", "0").url();
  const response = await post(url, "runs/wait", { assistant_id: "main", input: {}, after_seconds: 0.01 });
  expect(await response.json()).toEqual({ log: ["gold"] });
});

test("the config's auth function says who is calling", async () => {
  const folder = project({
    "pawl.json": '{ "graphs": { "main": "./graph.ts:graph" }, "auth": "./auth.ts:auth" }',
    "auth.ts":
      'export const auth = ({ headers }: Request) => headers.has("x-user") ? { identity: headers.get("x-user") } : null;',
    "graph.ts": graphSource("runtime.serverInfo.user.identity"),
  });
  const url = await pawl(folder, "serve", "-p", "0").url();
  expect((await post(url, "threads", {})).status).toBe(401);
  expect(await turn(url, { "x-user": "ada" })).toEqual({ log: ["ada"] });
});

test.for([
  [["serve", "--host", "0.0.0.0", "-p", "0"], /Set PAWL_API_KEY, or "auth" in the config/],
  [["serve", "--port", "http"], /Give a number from 0 to 65535/],
  [["serve", "--config", "odd.json"], /is not a function. "auth" takes a Request/],
  [["worker", "--db", "threads.db"], /A worker needs --db, or PAWL_DB, to be the postgres:\/\/ URL/],
  [["worker"], /A worker needs --db/],
  [["worker", "--concurrency", "0"], /Give a whole number above 0/],
  [["serve", "--no-execute", "-p", "0"], /needs workers/],
  [["view", "graph.ts", "--config", "absent.json"], /Cannot read .*absent.json/],
  [["view", "absent.db"], /There is no database at absent.db/],
  [["view", "postgress://ada:secret@127.0.0.1/app"], /^(?!.*secret).*URL starts with postgres:/],
  [["serve", "-p", "0", "--db", " postgres://ada:secret@127.0.0.1/app"], /^(?!.*secret).*no space or quote/],
  [["view", "graph.ts", "-p", "0"], /graph.ts/],
])("pawl %j is one line of error", async ([args, message]) => {
  const odd = '{ "graphs": { "main": "./graph.ts:graph" }, "auth": "./graph.ts:builder" }';
  const { code, err } = await pawl(project({ ...files, "odd.json": odd }), ...args).ended;
  expect([code, ...err.trimEnd().split("\n")]).toEqual([1, expect.stringMatching(message)]);
});

test("the config's prices give a thread its cost", async () => {
  const graph = `import { entrypoint, recordUsage } from "pawl";
    export const graph = entrypoint("main", () => recordUsage("m", { input_tokens: 1e6, output_tokens: 0 }));`;
  const config = JSON.stringify({ graphs: { main: "./graph.ts:graph" }, prices: { m: { input: 3, output: 9 } } });
  const url = await pawl(project({ "graph.ts": graph, "pawl.json": config }), "serve", "-p", "0").url();
  const { thread_id } = await (await post(url, "threads", {})).json();
  await (await post(url, `threads/${thread_id}/runs/wait`, { assistant_id: "main", input: {} })).json();
  expect((await (await fetch(new URL(`threads/${thread_id}/usage`, url))).json()).total.cost).toBe(3);
});

const prices = { m: { input: 3, output: 9 } };
const priced = JSON.stringify({ graphs: { main: "./absent.ts:graph" }, prices });

test.for([
  ["the prices of the pawl.json here", { "pawl.json": priced }, [], 3],
  ["the prices of --config", { "other.json": priced }, ["--config", "other.json"], 3],
  ["no cost, but the threads, beside a pawl.json that is broken", { "pawl.json": "{" }, [], null],
])("view has %s", async ([, configs, flags, cost]) => {
  const folder = project(configs);
  const checkpointer = SqliteSaver.fromConnString(`${folder}/threads.db`);
  const graph = entrypoint({ name: "main", checkpointer }, () =>
    recordUsage("m", { input_tokens: 1e6, output_tokens: 0 }),
  );
  await graph.invoke({}, { configurable: { thread_id: THREAD } });
  await checkpointer.close();
  const url = await pawl(folder, "view", "threads.db", "-p", "0", ...flags).url();
  expect((await (await fetch(new URL(`threads/${THREAD}/usage`, url))).json()).total.cost).toBe(cost);
});

test("the config gives threads a TTL and allows webhooks, whose secret comes from the environment", async () => {
  const webhooks = { allowedHosts: ["http://127.0.0.1:1"] };
  const config = JSON.stringify({ graphs: { main: "./graph.ts:graph" }, threadTtl: { defaultTtl: 60 }, webhooks });
  const { err } = await pawl(project({ ...files, "pawl.json": config }), "serve", "-p", "0").ended;
  expect(err).toContain("Set PAWL_WEBHOOK_SECRET");

  const env = `PAWL_WEBHOOK_SECRET=${"A".repeat(32)}`;
  const url = await pawl(project({ ...files, "pawl.json": config, ".env": env }), "serve", "-p", "0").url();
  const { thread_id } = await (await post(url, "threads", {})).json();
  const thread = await (await fetch(new URL(`threads/${thread_id}?include=ttl`, url))).json();
  expect(thread.ttl).toMatchObject({ ttl_minutes: 60 });
  const delayed = { assistant_id: "main", after_seconds: 3600, webhook: "http://127.0.0.1:1/hook" };
  expect((await post(url, "runs", delayed)).status).toBe(200);
});

test.for(["serve", "dev"])("%s says in one line that its port is busy", async (command) => {
  const busy = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void busy.close());
  await once(busy, "listening");
  const { port } = busy.address();
  const { code, err } = await pawl(project(files), command, "-p", String(port)).ended;
  expect([code, err]).toEqual([1, `error: Port ${port} is in use. Stop what is using it, or give another --port.\n`]);
});

test("serve honours the factory, store, TTLs, CORS, app and Auth of a langgraph.json", async () => {
  const from = (name: string, base: string) =>
    JSON.stringify(createRequire(new URL(base, import.meta.url)).resolve(name));
  const folder = project({
    "langgraph.json": JSON.stringify({
      graphs: { main: "./graph.ts:make" },
      auth: { path: "./parts.ts:auth", disable_studio_auth: true },
      store: { index: { embed: "./parts.ts:embed", dims: 2 }, ttl: { default_ttl: 60 } },
      checkpointer: { ttl: { strategy: "delete", default_ttl: 90 } },
      http: {
        app: "./parts.ts:app",
        cors: { allow_origin_regex: "https://.*[.]shop[.]example" },
        disable_assistants: true,
      },
    }),
    "graph.ts": `import { Annotation, START, StateGraph } from "pawl";
      export const make = async ({ configurable }) => {
        const { identity } = configurable.langgraph_auth_user;
        return new StateGraph(Annotation.Root({ log: Annotation })).addNode("say", () => ({ log: [identity] })).addEdge(START, "say");
      };`,
    "parts.ts": `import { Auth } from ${from("@langchain/langgraph-sdk/auth", "../")};
      import { Hono } from ${from("hono", "../../packages/server/")};
      export const auth = new Auth().authenticate((request) => request.headers.get("x-user"));
      export const embed = (texts) => texts.map((text) => (/tea|drink/.test(text) ? [1, 0] : [0, 1]));
      export const app = new Hono().get("/hello", (context) => context.text("Hello"));`,
  });
  const url = await pawl(folder, "serve", "--port", "0", "--db", ":memory:").url();
  const headers = { "x-user": "ada", origin: "https://eu.shop.example" };
  const get = (path: string, given: Record<string, string> = headers) => fetch(new URL(path, url), { headers: given });
  expect(await turn(url, headers)).toEqual({ log: ["ada"] });
  expect(await (await get(`threads/${THREAD}?include=ttl`)).json()).toMatchObject({ ttl: { ttl_minutes: 90 } });
  const hello = await get("hello");
  expect([await hello.text(), hello.headers.get("access-control-allow-origin")]).toEqual(["Hello", headers.origin]);
  const refused = [
    get("hello", {}),
    get("hello", { ...headers, origin: "https://eu.shop.example.org" }),
    get("assistants/main"),
  ];
  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual([401, 403, 404]);
  for (const key of ["cake", "tea"]) {
    const body = JSON.stringify({ namespace: ["menu"], key, value: { key } });
    await fetch(new URL("store/items", url), {
      method: "PUT",
      headers: { ...headers, "content-type": "application/json" },
      body,
    });
  }
  const found = await (await post(url, "store/items/search", { query: "drink" }, headers)).json();
  expect(found.items[0]).toMatchObject({ key: "tea", score: 1 });
});

test("serve embeds the store's items with the model that store.index names", async () => {
  const asked: unknown[] = [];
  const provider = createHttpServer(async (request, response) => {
    const { model, input } = (await json(request)) as { model: string; input: string[] };
    asked.push([request.url, model, ...input]);
    const data = input.map((text) => ({ embedding: /tea|drink/.test(text) ? [1, 0] : [0, 1] }));
    response.setHeader("content-type", "application/json").end(JSON.stringify({ data }));
  });
  await once(provider.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => provider.close().closeAllConnections());
  const index = { embed: "openai-compatible:tiny:v1", dims: 2, fields: ["name"] };
  const folder = project({
    "langgraph.json": JSON.stringify({ graphs: { main: "./graph.ts:graph" }, env: ".env", store: { index } }),
    ".env": `PORT_OF_MOCK=${(provider.address() as AddressInfo).port}\nOPENAI_COMPATIBLE_BASE_URL=http://127.0.0.1:\${PORT_OF_MOCK}/v1`,
    "graph.ts": files["graph.ts"],
  });
  const url = await pawl(folder, "serve", "--port", "0", "--db", ":memory:").url();
  for (const name of ["tea", "cake"]) {
    const body = JSON.stringify({ namespace: ["menu"], key: name, value: { name, price: 3 } });
    await fetch(new URL("store/items", url), { method: "PUT", headers: { "content-type": "application/json" }, body });
  }
  const { items } = await (await post(url, "store/items/search", { query: "drink" })).json();
  expect(items).toMatchObject([{ key: "tea", score: 1 }, { key: "cake" }]);
  expect(asked).toEqual(["tea", "cake", "drink"].map((text) => ["/v1/embeddings", "tiny:v1", text]));
});

test("serve logs a rejection that a node left unhandled, and goes on", async () => {
  const source = graphSource('void Promise.reject(new Error("Forgotten")) ?? "hi"');
  const server = pawl(project({ "pawl.json": CONFIG, "graph.ts": source }), "serve", "--port", "0", "--db", ":memory:");
  const url = await server.url();
  await turn(url);
  await server.sees(/Forgotten.*unhandled rejection/);
  expect(await turn(url)).toEqual({ log: ["hi", "hi"] });
});
