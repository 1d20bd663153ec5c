import { Annotation, END, InMemoryStore, interrupt, START, StateGraph } from "pawl";
import { createServer } from "pawl/server";
import { SqliteSaver } from "pawl/sqlite";
import { describe, expect, test, vi } from "vitest";
import { clientOf, DATABASES, databaseForTest, serverForTest } from "./harness.ts";

const State = Annotation.Root({ question: Annotation, approved: Annotation });

/** A user is a name, and then their permissions. */
function auth(request: Request) {
  const [identity = "", ...permissions] = request.headers.get("x-user")?.split(" ") ?? [];
  return { identity, permissions };
}

async function reviewServer() {
  const sent = [];
  const builder = new StateGraph({ state: State, input: Annotation.Root({ question: Annotation }) })
    .addNode("review", () => ({ approved: interrupt("Send?") }))
    .addNode("send", ({ approved }) => void sent.push(approved))
    .addEdge(START, "review")
    .addEdge("review", "send");
  const { url } = await serverForTest({
    auth,
    refreshUser: (user) => user,
    graphs: { flow: builder.compile({ interruptBefore: ["send"] }) },
  });
  async function waiting(user: string) {
    const client = clientOf(url, { "x-user": user });
    const { thread_id: id } = await client.threads.create();
    await client.runs.wait(id, "flow", { input: { question: "?", approved: true } });
    return { client, id, run: (asked) => client.runs.wait(id, "flow", asked) };
  }
  return { sent, waiting };
}

const ACTS = [
  ["runs:goto", ({ run }) => run({ command: { goto: "send" } })],
  ["runs:goto", ({ run }) => run({ command: { resume: false, goto: { node: "send", input: { approved: true } } } })],
  ["state:write", ({ run }) => run({ command: { resume: false, update: { approved: true } } })],
  ["state:write", ({ run }) => run({ input: { question: { __overwrite__: 1 } } })],
  ["state:write", ({ client, id }) => client.threads.updateState(id, { values: { approved: true } })],
  ["state:write", ({ client, id }) => client.threads.updateState(id, { values: null, asNode: "review" })],
  ["runs:skip_breakpoints", ({ run }) => run({ command: { resume: true }, interruptBefore: [] })],
  [
    "runs:skip_breakpoints",
    ({ client }) => client.crons.create("flow", { schedule: "@yearly", interruptBefore: ["review"] }),
  ],
] as const;

test.each(ACTS)(
  "what needs %s gets a 403 that names it, and works once auth grants it (%#)",
  async (permission, act) => {
    const { sent, waiting } = await reviewServer();
    const others = ACTS.map(([each]) => each).filter((each) => each !== permission);
    const refusal = await act(await waiting(`ada ${others.join(" ")}`)).catch((error) => error);
    expect(refusal).toMatchObject({ status: 403, message: expect.stringContaining(permission) });
    expect(sent).toEqual([]);
    await act(await waiting(`staff ${permission}`));
  },
);

test("an ordinary user answers, adds a breakpoint, continues, forks and ends a thread", async () => {
  const { sent, waiting } = await reviewServer();
  const { client, id, run } = await waiting("ada");
  const { checkpoint } = await client.threads.getState(id);
  await run({ command: { resume: "yes" }, interruptBefore: ["review", "send"] });
  await run({ input: null });
  await client.threads.updateState(id, { values: null, checkpoint });
  expect((await client.threads.getState(id)).next).toEqual(["review"]);
  await client.threads.updateState(id, { values: null, asNode: END });
  expect([sent, (await client.threads.getState(id)).next]).toEqual([["yes"], []]);
});

describe.each(DATABASES)("on %s", (kind) => {
  test("one owner's runs neither fill another's limit nor all go first", async () => {
    const order = [];
    let open = () => {};
    const opened = new Promise<void>((resolve) => {
      open = resolve;
    });
    const graph = new StateGraph(State)
      .addNode("note", async (_, { serverInfo }) => {
        order.push(serverInfo.user.identity);
        await opened;
      })
      .addEdge(START, "note")
      .compile();
    const options = { auth, graphs: { graph }, concurrency: 2, limits: { maxQueuedRuns: 8 } };
    const { url } = await serverForTest({ ...options, db: await databaseForTest(kind) });
    const start = (user: string) => clientOf(url, { "x-user": user }).runs.create(null, "graph", { input: {} });
    for (let count = 0; count < 8; count++) await start("ada");
    await expect(start("ada")).rejects.toMatchObject({ status: 429 });
    await start("bo");
    open();
    await vi.waitFor(() => expect(order).toHaveLength(9), { timeout: 30_000 });
    expect(order.indexOf("bo")).toBeLessThan(5);
  });
});

test("schedules, steps and index paths have limits", async () => {
  const { client } = await serverForTest({ limits: { maxCrons: 1 } });
  await client.crons.create("agent", { schedule: "@yearly" });
  await expect(client.crons.create("agent", { schedule: "@yearly" })).rejects.toThrow("maxCrons");
  const config = { recursion_limit: 10_001 };
  await expect(client.runs.create(null, "agent", { input: {}, config })).rejects.toThrow("maxRecursionLimit");
  await expect(client.store.putItem(["a"], "k", {}, { index: Array(33).fill("x") })).rejects.toMatchObject({
    status: 422,
  });
});

test("a served subgraph keeps its own store, in which each owner has a part", async () => {
  const store = new InMemoryStore();
  await store.put(["owner:ada", "kb"], "policy", { days: 30 });
  const child = new StateGraph(State)
    .addNode("look", async (_, runtime) => ({ approved: (await runtime.store.get(["kb"], "policy"))?.value ?? null }))
    .addEdge(START, "look")
    .compile({ store });
  const graph = new StateGraph(State).addNode("child", child).addEdge(START, "child").compile();
  const { url } = await serverForTest({ auth, graphs: { graph } });
  const ask = (user: string) => clientOf(url, { "x-user": user }).runs.wait(null, "graph", { input: {} });
  expect([await ask("ada"), await ask("bo")]).toEqual([{ approved: { days: 30 } }, { approved: null }]);
});

test("a graph's own durable saver must be the server's database", async () => {
  const db = await databaseForTest("SQLite");
  const checkpointer = SqliteSaver.fromConnString(db);
  const graph = new StateGraph(State)
    .addNode("a", () => ({}))
    .addEdge(START, "a")
    .compile({ checkpointer });
  await graph.invoke({ question: "kept" }, { configurable: { thread_id: "t" } });
  await checkpointer.close();
  await expect(createServer({ graphs: { graph }, db: ":memory:" })).rejects.toThrow(/"graph".*--db/);
  const { client } = await serverForTest({ graphs: { graph }, db });
  expect((await client.threads.getState("t")).values).toEqual({ question: "kept" });
});
