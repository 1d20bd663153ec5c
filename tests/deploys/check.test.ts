import { readFileSync } from "node:fs";
import { Annotation, createAgent, interrupt, START, StateGraph } from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { project } from "../../apps/cli/fixtures/project.ts";
import { checkDatabase } from "../../apps/cli/src/check/check-database.ts";
import { describeReport } from "../../apps/cli/src/check/describe-report.ts";
import { internalsOf } from "../../packages/graph/src/index.ts";
import { CONTENT_TABLES, SqlSaver, scanThreads } from "../../packages/savers/src/index.ts";
import { Codec, openDatabase } from "../../packages/storage/src/index.ts";
import { pawl } from "../cli/command.ts";
import { copyOf } from "../formats/copy.ts";
import { on } from "../formats/program.ts";
import { DATABASES, databaseForTest, newThread, serverForTest } from "../server/harness.ts";
import { chain, fan, resume, say } from "../threads/graphs.ts";
import { toV2 } from "./watched.ts";

const ask = () => ({ log: [interrupt("?")] });

function open(url, options) {
  const db = openDatabase(url, options);
  onTestFinished(() => db.close());
  return db;
}

async function emptyDatabase(kind = "SQLite", options = undefined) {
  const url = await databaseForTest(kind);
  const checkpointer = new SqlSaver(open(url), options);
  onTestFinished(() => checkpointer.close());
  return { url, checkpointer, start: (graph, id, input = {}) => graph.invoke(input, { ...on(id), checkpointer }) };
}

function check(url, graphs, options = {}) {
  const tables = new Map(Object.entries(graphs).map(([name, graph]) => [name, internalsOf(graph).table]));
  const defaults = { graphs: tables, hasConfig: true, codec: new Codec(), onProgress() {} };
  return checkDatabase(open(url, { readOnly: true }), { ...defaults, ...options });
}

const codesOf = ({ stranded }) =>
  Object.fromEntries(stranded.map(({ threadId, problems }) => [threadId, problems.map(({ code }) => code).join()]));

async function contentsOf(url) {
  const db = open(url, { readOnly: true });
  const tables = ["formats", "threads", "graphs", ...CONTENT_TABLES];
  return Promise.all(tables.map((table) => db.query(`select * from ${db.table(table)} order by 1, 2`)));
}

describe.each(DATABASES)("on %s", (kind) => {
  test("a thread is reported exactly if continuing it would be refused, and for the same reason", async () => {
    const { url, checkpointer, start } = await emptyDatabase(kind);
    function build({ waits = "waits", inner = "inner", sources = ["a", "b"], ...options } = {}) {
      return fan({})
        .addNode({ [waits]: ask, child: chain({ [inner]: ask }).compile(), a: say("a"), lead: say("lead") })
        .addNode({ b: ask, c: say("c"), kept: ask, quick: say("quick") })
        .addConditionalEdges(START, ({ data }) => data.to)
        .addEdge("lead", "b")
        .addEdge(sources, "c")
        .compile(options);
    }
    const routes = { node: ["waits"], child: ["child"], join: ["a", "lead"], fine: ["kept"], ended: ["quick"] };
    for (const [id, to] of Object.entries(routes)) await start(build(), id, { data: { to, n: 1 } });
    await start(build(), "unmigratable", { data: { to: ["kept"] } });
    await start(build({ version: 3 }), "newer", { data: { to: ["kept"] } });
    const state = (old) => ({ ...old, data: { ...old.data, n: old.data.n.toFixed(2) } });
    const today = build({ waits: "renamed", inner: "renamed", sources: ["a", "b", "lead"], ...toV2({ state }) });

    const before = await contentsOf(url);
    const report = await check(url, { today });
    expect(await contentsOf(url)).toEqual(before);
    expect(report).toMatchObject({ threads: 7, waiting: 6, migrating: 2 });
    const refused = {};
    for (const id of [...Object.keys(routes).slice(0, -1), "unmigratable", "newer"]) {
      await today
        .invoke(resume("yes"), { ...on(id), checkpointer })
        .catch(({ code }) => Object.assign(refused, { [id]: code }));
    }
    expect(codesOf(report)).toEqual(refused);
    expect(refused).toEqual({
      node: "UNKNOWN_NODE",
      child: "UNKNOWN_NODE",
      join: "UNKNOWN_JOIN",
      unmigratable: "MIGRATION_FAILED",
      newer: "NEWER_THREAD",
    });
  });

  test("threads that are read in batches are what the saver reads, also while one is held", async () => {
    const { url, checkpointer, start } = await emptyDatabase(kind);
    const diary = chain({ write: say("long ".repeat(100)) }).compile({ checkpointer: true });
    const graph = chain({ diary, child: chain({ say: say("a"), ask }).compile() }).compile();
    const ids = Array.from({ length: 11 }, (_, nth) => `"ü'${nth}`);
    for (const [nth, id] of ids.entries()) {
      for (let turn = 0; turn <= nth % 3; turn++) await start(graph, id, { log: [id], data: new Date(nth) });
    }
    const held = await checkpointer.acquire(ids[0], { onBusy: "reject" });
    const read = [];
    await scanThreads(open(url, { readOnly: true }), new Codec(), async (threads) => {
      const all = threads.map(async ({ id, get }) => {
        const head = await get(id, "");
        const [{ ns }] = head.log.find(({ kind }) => kind === "interrupted").children;
        return [
          head,
          await get(id, ns),
          await get(id, "diary", head.checkpoint.subgraphs.diary),
          await get(id, "none"),
        ];
      });
      read.push(...(await Promise.all(all)));
    });
    await held.release();
    expect(read).toHaveLength(ids.length);
    for (const [nth, [head, child, stateful, none]] of read.entries()) {
      const saved = ["", child.checkpoint.ns, "diary"].map((ns) => checkpointer.get(ids[nth], ns));
      expect([head, child, stateful, none]).toEqual([...(await Promise.all(saved)), undefined]);
    }
  });

  test("a server's threads are checked against the graph that it ran for them", async () => {
    const url = await databaseForTest(kind);
    const same = () => chain({ ask }).compile();
    const { client } = await serverForTest({ db: url, graphs: { one: same(), two: same(), gone: same() } });
    const ids = {};
    for (const name of ["one", "two", "gone"]) {
      ids[name] = await newThread(client);
      await client.runs.wait(ids[name], name, { input: {} });
    }
    await client.threads.updateState(ids.two, { values: { data: "edited" } });
    const graphs = { one: same(), two: chain({ renamed: ask }).compile() };
    expect(codesOf(await check(url, graphs))).toEqual({ [ids.two]: "UNKNOWN_NODE", [ids.gone]: "UNKNOWN_GRAPH" });
    expect(await check(url, graphs, { only: "one" })).toMatchObject({ threads: 1, stranded: [] });
  });
});

test("a program's threads are told apart by their graph's name or nodes, and a doubt is reported", async () => {
  const { url, start } = await emptyDatabase();
  const agent = (options) =>
    createAgent({ model: scriptedModel(() => "Hello"), interruptBefore: ["agent"], ...options });
  await start(agent({ name: "sales" }), "sales", { messages: "Hi" });
  await start(agent(), "unnamed", { messages: "Hi" });
  await start(chain({ old: ask }).compile(), "order");
  await start(chain({ other: ask }).compile(), "foreign");
  const graphs = {
    sales: agent({ name: "sales" }),
    billing: agent({ name: "billing", ...toV2({ state: () => null }) }),
    orders: chain({ ask }).compile(toV2({ nodes: { old: "ask" } })),
  };
  expect(codesOf(await check(url, graphs))).toEqual({
    unnamed: "AMBIGUOUS_GRAPH,MIGRATION_FAILED",
    foreign: "UNKNOWN_GRAPH",
  });
  expect(await check(url, graphs, { only: "sales" })).toMatchObject({ threads: 2, stranded: [] });
});

test("a thread that holds a class which is no longer registered is stranded, and the others are still checked", async () => {
  class Money {}
  const classes = [{ name: "Money", class: Money, encode: () => 1, decode: () => new Money() }];
  const { url, start } = await emptyDatabase("SQLite", { classes });
  const graph = chain({ ask }).compile();
  await start(graph, "rich", { data: new Money() });
  await start(graph, "poor");
  expect(await check(url, { graph })).toMatchObject({ threads: 2, stranded: [{ threadId: "rich" }] });
  expect((await check(url, { graph }, { codec: new Codec(classes) })).stranded).toEqual([]);
});

test("the report notes removed keys and subgraphs that it could not check, and shows ids as text", async () => {
  const { url, start } = await emptyDatabase();
  const child = chain({ ask }).compile();
  const call = () => child.invoke({});
  await start(chain({ call }).compile(), "nested", { data: 1 });
  for (let nth = 0; nth < 7; nth++) await start(chain({ gone: ask, call }).compile(), `\u001b[2J\u202e${nth}`);
  const graph = new StateGraph(Annotation.Root({ log: Annotation })).addNode({ call }).addEdge(START, "call").compile();
  const text = describeReport(await check(url, { graph }));
  expect(text).toMatch(/^7 threads of "graph": .* and 2 more\n {2}UNKNOWN_NODE: .*"gone"/);
  expect(text).toContain('Note: the key "data" is no longer declared. Its value stays, unread, in 1 thread.');
  expect(text).toContain("Note: the waiting subgraph of 1 thread was not checked.");
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
});

describe("the command", () => {
  const SOURCE = `
import { createAgent, MessagesAnnotation, START, StateGraph } from "pawl";
import { PostgresSaver } from "pawl/postgres";
import { SqliteSaver } from "pawl/sqlite";
import { scriptedModel } from "pawl/testing";
const db = process.env.PAWL_DB as string;
await (db.startsWith("postgres") ? PostgresSaver : SqliteSaver).fromConnString(db).setup();
const builder = new StateGraph(MessagesAnnotation).addNode("clerk", createAgent({ model: scriptedModel([]) })).addEdge(START, "clerk");
export const careless = builder.compile();
export const careful = builder.compile({ version: 2, migrations: { 2: { nodes: { agent: "clerk" } } } });
`;

  test.each(["format-1.db", "format-1.sql"])(
    "reads %s without upgrading it, and exits 1 until a migration is given",
    async (file) => {
      const url = await copyOf(file);
      const env = { PAWL_DB: url };
      const folder = project({
        "graph.ts": SOURCE,
        "pawl.json": JSON.stringify({ graphs: { main: "./graph.ts:careless" }, env }),
        ".env": `PAWL_DB=${url}`,
      });
      const contents = async () => (file.endsWith(".db") ? readFileSync(url) : contentsOf(url));
      const before = await contents();

      const stranded = await pawl(folder, "check", "--db", url).ended;
      expect(stranded.out).toMatch(
        /^1 thread of "main": "paused"\n {2}UNKNOWN_NODE: .*"agent".*\n {2}If the node was renamed/,
      );
      expect(stranded.out).toMatch(/\nChecked 2 threads: 1 waiting, 0 to migrate, 1 stranded.\n$/);
      expect(stranded).toMatchObject({ code: 1, err: expect.stringContaining("####] Threads: 2 of 2\n") });

      const migrated = await pawl(folder, "check", "./graph.ts:careful", "--json").ended;
      expect([migrated.code, JSON.parse(migrated.out)]).toMatchObject([0, { waiting: 1, migrating: 1, stranded: [] }]);
      expect(await contents()).toEqual(before);
    },
  );

  test("a database that is missing is an error, and is not made", async () => {
    const folder = project({ "pawl.json": '{ "graphs": { "main": "./graph.ts" } }' });
    const ended = await pawl(folder, "check", "--db", "typo.db").ended;
    expect(ended).toMatchObject({ code: 1, out: "", err: expect.stringContaining("There is no database at typo.db") });
    expect(() => readFileSync(`${folder}/typo.db`)).toThrow("ENOENT");
  });
});
