import { MemorySaver, START, StateGraph, waitFor } from "pawl";
import { PostgresSaver } from "pawl/postgres";
import { SqliteSaver } from "pawl/sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { KINDS } from "../cluster/cluster.ts";
import { Log, oneNode } from "./graphs.ts";
import { DATABASES, databaseForTest, eventually, newThread } from "./harness.ts";
import { headerAuth, post, waitingGraphs, waitingServer } from "./waiting-graphs.ts";

describe.each(DATABASES)("on %s", (kind) => {
  test("a signal wakes the thread that waits for it, once for each id, and no other signal does", async () => {
    const { client, thread, start, signal, history } = await waitingServer({ db: await databaseForTest(kind) });
    await start("pay");
    expect(await signal("refund", 1)).toEqual({ status: 200, duplicate: false, run_id: null });
    expect(await signal("payment", { cents: "five" })).toMatchObject({ status: 422, code: "INVALID_SIGNAL" });
    const { run_id } = await signal("payment", { cents: 5 }, { id: "p1" });
    expect(await client.runs.join(thread, run_id)).toEqual({ log: ["paid 5"] });
    expect(await signal("payment", { cents: 5 }, { id: "p1" })).toEqual({ status: 200, duplicate: true, run_id: null });
    expect(await start("pay")).toHaveProperty("__waiting__");
    expect(await history()).toEqual(["request success", "signal success", "request success"]);
  });

  test.runIf(KINDS.includes(kind as never))(
    "no signal is missed, whether it comes before, during or after the run that pauses",
    async () => {
      const db = await databaseForTest(kind);
      const parts = waitingGraphs();
      const [one, two] = await Promise.all([waitingServer({ db }, parts), waitingServer({ db }, parts)]);
      const threads = await Promise.all(Array.from({ length: 12 }, () => newThread(one.client)));
      const races = threads.map(async (id, cents) => {
        const send = () => post(`${two.url}/threads/${id}/signals`, { name: "payment", payload: { cents } });
        if (cents % 3 === 0) await send();
        const { run_id } = await one.client.runs.create(id, "pay", { input: { log: [] } });
        if (cents % 3 === 2) await one.client.runs.join(id, run_id);
        if (cents % 3 !== 0) await send();
        await one.ends([`paid ${cents}`], id);
      });
      await Promise.all(races);
      expect(parts.ran).toHaveLength(threads.length);
    },
  );

  test("a signal that comes after the run's last look at the inbox still wakes the thread", async () => {
    let send: () => Promise<unknown>;
    const late = oneNode(async () => {
      try {
        return { log: [await waitFor("go")] };
      } finally {
        await send();
      }
    });
    const { start, signal, ends, history } = await waitingServer({ db: await databaseForTest(kind), graphs: { late } });
    send = () => signal("go", "now", { id: "once" });
    await start("late");
    await ends(["now"]);
    expect(await history()).toEqual(["request success", "signal success"]);
  });

  test("a plain program on the same database wakes a thread, whatever its id and the signal's name", async () => {
    const db = await databaseForTest(kind);
    const name = 'say "go"\\';
    const builder = new StateGraph(Log)
      .addNode("wait", async () => ({ log: [await waitFor(name)] }))
      .addEdge(START, "wait");
    const { client, url } = await waitingServer({ db, graphs: { odd: builder.compile() } });
    const thread_id = 'order "7"';
    await client.threads.create({ threadId: thread_id });
    const path = `${url}/threads/${encodeURIComponent(thread_id)}`;
    await post(`${path}/runs/wait`, { assistant_id: "odd", input: { log: [] } });
    const checkpointer = kind === "SQLite" ? new SqliteSaver(db) : PostgresSaver.fromConnString(db);
    onTestFinished(() => checkpointer.close());
    const graph = builder.compile({ checkpointer });
    await graph.sendSignal({ configurable: { thread_id: "unknown to the server" } }, name, 0);
    await graph.sendSignal({ configurable: { thread_id } }, name, 1);
    await eventually(async () => (await graph.getState({ configurable: { thread_id } })).values).toEqual({ log: [1] });
  });
});

test.each([false, true])("a node of another thread wakes a thread (a checkpointer of its own: %s)", async (own) => {
  const parts = waitingGraphs();
  const pay = new StateGraph(Log)
    .addNode("pay", parts.graphs.pay)
    .addEdge(START, "pay")
    .compile(own ? { checkpointer: new MemorySaver() } : {});
  const bank = oneNode(async ({ log: [thread_id] }) => {
    await pay.sendSignal({ configurable: { thread_id } }, "payment", { cents: 9 });
    return {};
  });
  const { client, thread, start, ends } = await waitingServer({ graphs: { bank, pay } });
  await start("pay");
  await client.runs.wait(null, "bank", { input: { log: [thread] } });
  await ends(["paid 9"]);
});

test("an early signal that does not fit is shown as refused, and the wait goes on without a run", async () => {
  const { start, signal, threadJson, settle, history } = await waitingServer();
  await signal("payment", "cash");
  await start("pay");
  await settle();
  expect((await threadJson()).waiting.waits).toMatchObject([{ signal: "payment", refused: [{ payload: "cash" }] }]);
  expect(await history()).toEqual(["request success"]);
});

test("only the owner can send a signal, and only with a permission for it", async () => {
  const { start, signal, ends } = await waitingServer({ auth: headerAuth });
  await start("pay");
  const pay = (user: string) => signal("payment", { cents: 5 }, { user });
  for (const user of ["ada", "ada state:write signals:send:refund"]) {
    expect(await pay(user)).toMatchObject({ status: 403, message: expect.stringContaining("signals:send:payment") });
  }
  expect(await pay("bob signals:send")).toMatchObject({ status: 404 });
  expect(await signal("other", 1, { user: "ada signals:send" })).toMatchObject({ status: 200 });
  expect(await pay("ada signals:send:payment")).toMatchObject({ status: 200 });
  await ends(["paid 5"]);
});

test("a bad request, a missing thread and a full inbox are refused", async () => {
  const { url, thread, signal, steer, client } = await waitingServer();
  for (const body of [{}, { name: "" }, { name: "__steering__" }, { name: "go", paylod: 1 }, { name: "go", id: 7 }]) {
    expect(await post(`${url}/threads/${thread}/signals`, body)).toMatchObject({ status: 422 });
  }
  expect(await post(`${url}/threads/none/signals`, { name: "go" })).toMatchObject({ status: 404 });
  const large = "x".repeat(9_999_995);
  for (const id of ["1", "2"]) expect(await signal("go", large, { id })).toMatchObject({ status: 200 });
  expect(await signal("go", "one too many")).toMatchObject({ status: 429, code: "INBOX_FULL" });
  await client.threads.update(thread, { metadata: { graph_id: "helper" } });
  expect(await steer("hello")).toMatchObject({ status: 429, code: "INBOX_FULL" });
  const { paths } = (await (await fetch(`${url}/openapi.json`)).json()) as { paths: object };
  expect(Object.keys(paths)).toEqual(
    expect.arrayContaining(["/threads/{thread_id}/signals", "/threads/{thread_id}/steer"]),
  );
});
