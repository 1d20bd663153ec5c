import { Auth } from "@langchain/langgraph-sdk/auth";
import { Command, END, interrupt, Send, START, StateGraph } from "pawl";
import { PostgresSaver } from "pawl/postgres";
import { SqliteSaver } from "pawl/sqlite";
import { describe, expect, test, vi } from "vitest";
import { SqlSaver } from "../../packages/savers/src/index.ts";
import { graphs, Log } from "./graphs.ts";
import { DATABASES, databaseForTest, eventually, type Part, serverForTest } from "./harness.ts";
import { HOUR, headerAuth, post, waitingGraphs, waitingServer } from "./waiting-graphs.ts";

const many = new StateGraph(Log)
  .addNode("ask", (nth: unknown) => ({ log: [interrupt(nth)] }))
  .addConditionalEdges(START, () => Array.from({ length: 12 }, (_, nth) => new Send("ask", { nth })))
  .compile();

const idsOf = ({ threads }: Part["data"]): string[] => threads.map(({ thread_id }: Part["data"]) => thread_id);

function callsOf(url: string, user = "") {
  const headers = { "content-type": "application/json", "x-user": user };
  const search = (text: string, more = {}) =>
    post(`${url}/threads/text/search`, { text, select: ["thread_id"], ...more }, user);
  return {
    run: (id: string, graph: string, body: object = { input: { log: [] } }) =>
      post(`${url}/threads/${id}/runs/wait`, { assistant_id: graph, if_not_exists: "create", ...body }, user),
    list: (body = {}) => post(`${url}/threads/interrupts/search`, body, user),
    count: async (body = {}) =>
      (await fetch(`${url}/threads/interrupts/count`, { method: "POST", headers, body: JSON.stringify(body) })).json(),
    search,
    /** The ids of all matches, however many requests that takes. */
    async find(text: string, more = {}): Promise<string[]> {
      const ids: string[] = [];
      for (let offset = 0; offset !== null; ) {
        const page = await search(text, { ...more, offset });
        ids.push(...idsOf(page));
        offset = page.next_offset;
      }
      return ids;
    },
  };
}

describe.each(DATABASES)("on %s", (kind) => {
  test("open interrupts are counted, ordered and paged, and only the page's states are read", async () => {
    const { url, client } = await waitingServer({ db: await databaseForTest(kind), graphs: { many } });
    const { run, list, count } = callsOf(url);
    const first = await run("a", "many");
    await run("b", "deadline", { input: { log: [] }, context: { ms: 2 * HOUR } });
    await run("c", "deadline", { input: { log: [] }, context: { ms: HOUR } });
    await run("done", "echo");
    await run("asleep", "nap");

    const reads = vi.spyOn(SqlSaver.prototype, "get");
    expect(await count()).toBe(14);
    const page = await list({ order: "deadline", limit: 1 });
    expect(new Set(reads.mock.calls.map(([id]) => id))).toEqual(new Set(["c"]));
    reads.mockRestore();
    expect(page.threads[0].interrupts).toMatchObject([{ value: "Ship?", deadline: expect.any(String) }]);
    const rest = await list({ order: "deadline", after: page.next });
    expect([idsOf(rest), rest.next]).toEqual([["b", "a"], null]);

    await run("a", "many", { command: { resume: { [first.__interrupt__[0].id]: "yes" } } });
    const oldest = await list();
    expect(idsOf(oldest)).toEqual(["a", "b", "c"]);
    expect(oldest.threads[0]).toMatchObject({ count: 11, interrupts: { length: 10 } });

    const copy = (await client.threads.copy("b")).thread_id;
    await run("b", "deadline", { command: { resume: "yes" } });
    await client.threads.delete("a");
    await client.runs.create("c", "echo", { input: {}, afterSeconds: 3600 });
    expect([idsOf(await list()), await count()]).toEqual([[copy], 1]);
    await client.threads.updateState(copy, { values: null, asNode: "__end__" });
    expect(await count()).toBe(0);
  });

  test("text is found in any script and case, and no character is a pattern", async () => {
    const { url, client } = await waitingServer({ db: await databaseForTest(kind) });
    const { run, search, find } = callsOf(url);
    const said = ["Die Straße", "ΟΔΌΣ Привет", "İstanbul 東京", `100% a_b "it's" \\n`, "100 axb", "Cafe\u0301"];
    for (const [nth, text] of said.entries()) await run(`t${nth}`, "helper", { input: { messages: text } });
    await run("long", "echo", { input: { log: [{ deep: `${"ß".repeat(9000)} Needle end` }, 90210] } });
    await client.threads.create({ threadId: "Tagged-7", metadata: { team: { name: "Ærø" } } });

    const wanted = {
      ...{ STRASSE: "t0", οδός: "t1", пРИВЕТ: "t1", istanbul: "t2", 京: "t2", "100%": "t3", a_b: "t3", CAFÉ: "t5" },
      ...{ '"it\'s" \\n': "t3", 90210: "long", æRØ: "Tagged-7", "tagged-7": "Tagged-7" },
    };
    for (const [text, id] of Object.entries(wanted)) expect(await find(text), text).toEqual([id]);
    for (const text of ["content", "human", "\0"]) expect(await find(text)).toEqual([]);
    expect((await search("needle")).threads[0].match).toEqual([`…${"ß".repeat(15)} `, "Needle", " end"]);
    expect(await find("heard", { status: "error" })).toEqual([]);

    expect(await find("heard", { limit: 2 })).toEqual(["t5", "t4", "t3", "t2", "t1", "t0"]);
    for (const text of [" ", "x".repeat(201)]) expect(await search(text)).toMatchObject({ status: 422 });
  });

  test.each([false, true])(
    "interrupts that a program raises or answers on a served thread are found (read-only: %s)",
    async (readOnly) => {
      const db = await databaseForTest(kind);
      const checkpointer = (kind === "Postgres" ? PostgresSaver : SqliteSaver).fromConnString(db);
      const invoke = (thread_id: string, input: object) =>
        graphs.ask.invoke(input, { checkpointer, configurable: { thread_id } });
      const first = await serverForTest({ db });
      const quoted = 'b"é';
      for (const id of ["a", quoted]) await callsOf(first.url).run(id, "echo");
      await callsOf(first.url).run("c", "ask");
      await first.client.threads.create({ threadId: "d" });
      await invoke("a", {});
      const { url, client } = readOnly ? await serverForTest({ db, readOnly, graphs: {} }) : first;
      const { list, count } = callsOf(url);
      expect([idsOf(await list()), await count()]).toEqual([["c", "a"], 2]);

      for (const id of [quoted, "d"]) await invoke(id, {});
      for (const id of ["a", "c"]) await invoke(id, new Command({ goto: END }));
      await checkpointer.close();
      expect([idsOf(await list()), await count()]).toEqual([[quoted, "d"], 2]);
      const statuses = await Promise.all(["c", "d"].map(async (id) => (await client.threads.get(id)).status));
      expect(statuses).toEqual(["idle", "interrupted"]);
    },
  );

  test("searches name the threads that they cannot decode, and find the others", async () => {
    class Money {}
    const db = await databaseForTest(kind);
    const money = { name: "Money", class: Money, encode: () => 0, decode: () => new Money() };
    const priced = new StateGraph(Log)
      .addNode("price", () => ({ log: [new Money()] }))
      .addNode("ask", () => void interrupt("Pay?"))
      .addEdge(START, "price")
      .addEdge("price", "ask")
      .compile();
    const first = await serverForTest({ db, classes: [money], graphs: { priced, ask: graphs.ask } });
    await callsOf(first.url).run("odd", "priced");
    await callsOf(first.url).run("plain", "ask", { input: { log: ["tea"] } });
    const copy = (await first.client.threads.copy("odd")).thread_id;
    await first.close();

    const { url, client } = await serverForTest({ db });
    const { list, count, search } = callsOf(url);
    const error = expect.objectContaining({ message: expect.stringContaining("Money") });
    for (const page of [await list(), await search("tea")]) {
      expect(idsOf(page)).toEqual(["plain"]);
      expect(new Set(page.unreadable)).toEqual(new Set(["odd", copy].map((thread_id) => ({ thread_id, error }))));
    }
    expect(await count()).toBe(3);

    expect(await client.threads.search({ sortOrder: "asc" })).toMatchObject([
      { thread_id: "odd", status: "interrupted", values: null, interrupts: {}, error },
      { thread_id: "plain", values: { log: ["tea"] }, error: null },
      { thread_id: copy, values: null, error },
    ]);
    const select = ["thread_id", "title", "outcome"] as never;
    expect(await client.threads.search({ ids: ["odd"], select, extract: { log: "values.log" } })).toEqual([
      { thread_id: "odd", title: null, outcome: null, extracted: { log: null }, error },
    ]);
    await expect(client.threads.search({ values: { log: ["tea"] } })).rejects.toMatchObject({
      status: 422,
      text: expect.stringMatching(new RegExp(`UNREADABLE_THREAD.*${copy}|${copy}.*UNREADABLE_THREAD`)),
    });
  });

  test("a read-only server finds the interrupts and text of threads that a program saved", async () => {
    const db = await databaseForTest(kind);
    const checkpointer = (kind === "Postgres" ? PostgresSaver : SqliteSaver).fromConnString(db);
    await graphs.echo.invoke({ log: ["Ünïcode"] }, { checkpointer, configurable: { thread_id: "done" } });
    for (const thread_id of ["p", "q"]) await graphs.ask.invoke({}, { checkpointer, configurable: { thread_id } });
    await checkpointer.close();
    const { list, count, search } = callsOf((await serverForTest({ db, readOnly: true, graphs: {} })).url);

    const reads = vi.spyOn(SqlSaver.prototype, "get");
    expect([await count(), await count()]).toEqual([2, 2]);
    expect(reads.mock.calls.map(([id]) => id).sort()).toEqual(["p", "q"]);
    reads.mockRestore();
    const page = await list({ limit: 1 });
    expect([idsOf(page), idsOf(await list({ after: page.next }))]).toEqual([["p"], ["q"]]);
    expect(idsOf(await search("üNÏ"))).toEqual(["done"]);
  });

  test("undelivered signals and steered messages are listed until they are taken", async () => {
    const { url, thread, client, steer, signal } = await waitingServer({ db: await databaseForTest(kind) });
    const inbox = async () => (await fetch(`${url}/threads/${thread}/inbox`)).json();
    await client.runs.wait(thread, "helper", { input: { messages: "fetch" } });
    await steer("Hurry");
    await signal("other", { n: 1 });
    const other = { signal: "other", payload: { n: 1 } };
    expect(await inbox()).toMatchObject({ count: 2, items: [{ read: false, payload: { content: "Hurry" } }, other] });
    await client.runs.join(thread, (await signal("parcel", "box")).run_id);
    expect(await inbox()).toMatchObject({ count: 1, items: [other] });
  });
});

test("with auth, each user finds only their own threads, and a search says where its limit stopped it", async () => {
  const { url } = await waitingServer({ auth: headerAuth, limits: { maxThreadsPerRequest: 2 } });
  const [ada, bob] = [callsOf(url, "ada"), callsOf(url, "bob")];
  await ada.run("secret", "ask", { input: { log: ["plan"] } });
  expect([await ada.count(), await bob.count()]).toEqual([1, 0]);
  expect([await ada.list(), await bob.list(), await bob.search("plan")].map(idsOf)).toEqual([["secret"], [], []]);
  expect(await ada.count({ metadata: { graph_id: "echo" } })).toBe(0);
  expect((await fetch(`${url}/threads/secret/inbox`, { headers: { "x-user": "bob" } })).status).toBe(404);

  for (const id of ["x", "y"]) await ada.run(id, "echo");
  expect(await ada.search("plan")).toMatchObject({ threads: [], next_offset: 2 });
  expect(idsOf(await ada.search("plan", { offset: 2 }))).toEqual(["secret"]);
});

test("a filter of LangGraph's Auth narrows the interrupts, their count and a search", async () => {
  const auth = new Auth().authenticate(() => "ada").on("threads:search", () => ({ graph_id: "deadline" }));
  const { run, list, count, find } = callsOf((await waitingServer({ auth })).url);
  await run("hidden", "ask", { input: { log: ["plan"] } });
  await run("shown", "deadline", { input: { log: ["plan"] }, context: { ms: HOUR } });
  expect([idsOf(await list()), await count(), await find("plan")]).toEqual([["shown"], 1, ["shown"]]);
});

test("a read-only server lists a run that sleeps in its process as paused, until it is cancelled", async () => {
  const db = await databaseForTest("SQLite");
  const checkpointer = SqliteSaver.fromConnString(db);
  await checkpointer.setup();
  const stop = new AbortController();
  const config = { checkpointer, configurable: { thread_id: "t" }, signal: stop.signal };
  const run = waitingGraphs().graphs.nestedNap.invoke({}, config);
  const { client } = await serverForTest({ db, readOnly: true, graphs: {} });
  const listed = () => client.threads.search({ select: ["outcome", "waits"] as never });
  await eventually(listed).toMatchObject([{ outcome: "paused", waits: [{ kind: "sleep" }] }]);
  stop.abort();
  await expect(run).rejects.toThrow();
  expect(await listed()).toMatchObject([{ outcome: "stopped" }]);
  await checkpointer.close();
});
