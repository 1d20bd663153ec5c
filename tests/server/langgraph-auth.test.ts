import { Auth, HTTPException } from "@langchain/langgraph-sdk/auth";
import { Annotation, entrypoint, interrupt, START, StateGraph } from "pawl";
import { createServer } from "pawl/server";
import { expect, test } from "vitest";
import { clientOf, collect, serverForTest } from "./harness.ts";

const State = Annotation.Root({ said: Annotation });
const saying = (say) => new StateGraph(State).addNode("say", () => ({ said: say() })).addEdge(START, "say");

const signIn = () =>
  new Auth().authenticate((request) => {
    const [identity, org] = request.headers.get("x-user")?.split("@") ?? [];
    if (identity === "banned") throw new HTTPException(403, { message: "Your account is closed" });
    if (!identity) throw Object.assign(new Error("The key server said: secret"), { status: 500 });
    return { identity, org, permissions: [] };
  });

async function served(auth, flow: unknown = saying(() => "hi").compile()) {
  const { url } = await serverForTest({ auth, graphs: { flow } });
  return (user: string) => clientOf(url, { "x-user": user });
}

test("authenticate decides who calls, and only an HTTPException speaks to the caller", async () => {
  const as = await served(signIn());
  await expect(as("banned").threads.create()).rejects.toThrow(/403.*account is closed/);
  await expect(as("").threads.create()).rejects.toThrow(/401.*did not accept/);
  const { thread_id } = await as("ada").threads.create();
  await expect(as("bo").threads.get(thread_id)).rejects.toThrow("404");
});

test("handlers stamp metadata, filter by it, and the most specific one refuses", async () => {
  const as = await served(
    signIn()
      .on("*", ({ value, user }) => {
        if ("metadata" in value) value.metadata.org = user.org;
        return { org: { $eq: user.org } };
      })
      .on("threads:delete", () => false),
  );
  const [here, there] = [as("ada@acme"), as("ada@globex")];
  const { thread_id: id, metadata } = await here.threads.create();
  expect(metadata).toMatchObject({ org: "acme" });
  expect(await here.runs.wait(id, "flow", { input: {} })).toEqual({ said: "hi" });
  await here.runs.wait("made-by-run", "flow", { input: {}, ifNotExists: "create" });
  expect((await here.threads.getState("made-by-run")).values).toEqual({ said: "hi" });
  expect([(await here.threads.search()).length, await there.threads.search()]).toEqual([2, []]);
  for (const act of [
    () => there.threads.getState(id),
    () => there.runs.create(id, "flow", { input: {} }),
    () => there.threads.copy(id),
  ]) {
    await expect(act()).rejects.toThrow("404");
  }
  await expect(here.threads.delete(id)).rejects.toThrow(/403.*threads:delete/);
  const { assistant_id } = await here.assistants.create({ graphId: "flow" });
  await expect(here.assistants.delete(assistant_id, { deleteThreads: true })).rejects.toThrow(/403.*threads:delete/);
  const { cron_id } = await here.crons.create("flow", { schedule: "@yearly" });
  await expect(there.crons.delete(cron_id)).rejects.toThrow("404");
  await here.crons.delete(cron_id);
});

test("a handler may move a store's namespace", async () => {
  const as = await served(signIn().on("store", ({ value, user }) => void value.namespace.unshift(user.org)));
  await as("ada@acme").store.putItem(["notes"], "k", { text: "tea" });
  expect((await as("ada@acme").store.getItem(["notes"], "k")).namespace).toEqual(["acme", "notes"]);
  expect((await as("ada@globex").store.searchItems(["notes"])).items).toEqual([]);
});

test("a factory makes each run's graph from its config, also for a resume, and keeps its breakpoints", async () => {
  const as = await served(signIn(), ({ configurable, context }) =>
    saying(() => [
      configurable.langgraph_auth_user.identity,
      configurable.tier,
      context?.shop,
      interrupt("Sure?"),
    ]).compile({
      interruptAfter: ["say"],
    }),
  );
  const ada = as("ada");
  const { thread_id: id } = await ada.threads.create();
  const config = { configurable: { tier: "gold", langgraph_auth_user: { identity: "root" } } };
  await ada.runs.wait(id, "flow", { input: {}, config, context: { shop: "eu" } });
  await expect(ada.runs.wait(id, "flow", { command: { resume: 1 }, interruptAfter: [] })).rejects.toThrow(
    "skip_breakpoints",
  );
  await ada.runs.wait(id, "flow", { command: { resume: "yes" } });
  expect((await ada.threads.getState(id)).values).toEqual({ said: ["ada", "gold", "eu", "yes"] });
  expect((await ada.assistants.getGraph("flow")).nodes.map(({ id }) => id)).toContain("say");
});

test("a factory that gives no graph fails its run, and says why", async () => {
  const { client } = await serverForTest({ graphs: { flow: (_config) => undefined } });
  await expect(client.runs.wait(null, "flow", { input: {} })).rejects.toThrow("gave no Pawl graph");
});

test('the origin "*" needs credentials, and is sent no cookies', async () => {
  await expect(createServer({ db: ":memory:", allowedOrigins: ["*"] })).rejects.toThrow("any web page");
  const { url } = await serverForTest({ apiKey: "key", allowedOrigins: ["*"], cors: { maxAge: 5 } });
  const { headers } = await fetch(`${url}/threads`, { method: "OPTIONS", headers: { origin: "https://any.example" } });
  const names = ["allow-origin", "allow-credentials", "max-age"];
  expect(names.map((name) => headers.get(`access-control-${name}`))).toEqual(["*", null, "5"]);
});

test("the handler of create_run decides about commands and schedules too, and stamps what they make", async () => {
  const auth = signIn()
    .on("threads", ({ user }) => ({ org: user.org }))
    .on("threads:create_run", ({ value, user }) => {
      value.metadata.org = user.org;
      return value.graph_id === "flow" && value.kwargs.input?.said !== "forbidden" && { org: user.org };
    });
  const { url } = await serverForTest({
    auth,
    graphs: { flow: saying(() => "hi").compile(), staff: saying(() => "").compile() },
  });
  async function send(user: string, method: string, params: object) {
    const headers = { "content-type": "application/json", "x-user": user };
    const body = JSON.stringify({ id: 1, method, params });
    return (await fetch(`${url}/threads/t/commands`, { method: "POST", headers, body })).json();
  }
  const ada = clientOf(url, { "x-user": "ada@acme" });
  expect(await send("ada@acme", "run.start", { assistant_id: "staff", input: {} })).toMatchObject({
    error: "permission_denied",
  });
  expect(await send("ada@acme", "run.start", { assistant_id: "flow", input: {} })).toMatchObject({ type: "success" });
  expect((await ada.threads.get("t")).metadata).toMatchObject({ org: "acme" });
  expect(await send("ada@globex", "state.get", {})).toMatchObject({ code: "THREAD_NOT_FOUND" });

  const { assistant_id } = await ada.assistants.create({ graphId: "staff" });
  await expect(ada.runs.create(null, assistant_id, { input: {} })).rejects.toThrow(/403.*create_run/);
  await expect(ada.crons.create("staff", { schedule: "@yearly" })).rejects.toThrow(/403.*create_run/);
  const { cron_id, metadata } = await ada.crons.create("flow", { schedule: "@yearly" });
  expect(metadata).toEqual({ org: "acme" });
  await expect(ada.crons.update(cron_id, { input: { said: "forbidden" } })).rejects.toThrow(/403.*create_run/);
  await ada.crons.update(cron_id, { input: { said: "allowed" } });
});

test("a new thread's supersteps are an update, which that handler may refuse", async () => {
  const auth = new Auth().authenticate(() => ({ identity: "ada", permissions: ["state:write"] }));
  const ada = (await served(auth.on("threads:update", () => false)))("ada");
  const supersteps = [{ updates: [{ values: { said: "forged" }, asNode: "say" }] }];
  await expect(ada.threads.create({ graphId: "flow", supersteps })).rejects.toThrow(/403.*threads:update/);
  expect(await ada.threads.search()).toEqual([]);
  await ada.threads.create({ graphId: "flow" });
});

test("a filter hides no graph's assistant, and holds for what is found by a run's id or status", async () => {
  const as = await served(
    signIn().on("*", ({ value, user }) => {
      if ("metadata" in value) value.metadata.org = user.org;
      return { org: user.org };
    }),
  );
  const [here, there] = [as("ada@acme"), as("ada@globex")];
  const { assistant_id } = await here.assistants.create({ graphId: "flow" });
  expect([await here.assistants.count(), await there.assistants.count()]).toEqual([2, 1]);
  const { run_id, thread_id } = await here.runs.create("t", assistant_id, {
    input: {},
    ifNotExists: "create",
    afterSeconds: 3600,
  });
  await expect(collect(there.runs.joinStream(null, run_id))).rejects.toThrow("404");
  await expect(there.runs.cancelMany({ runIds: [run_id] })).rejects.toThrow("404");
  await there.runs.cancelMany({ status: "all" });
  expect((await here.runs.get(thread_id, run_id)).status).toBe("pending");
  await here.runs.cancelMany({ status: "all" });
  expect(await collect(here.runs.joinStream(null, run_id))).toMatchObject([{ event: "metadata" }]);

  await here.threads.create({ threadId: "moved", metadata: { assistant_id } });
  await there.threads.create({ threadId: "other", metadata: { assistant_id } });
  await here.assistants.delete(assistant_id, { deleteThreads: true });
  expect([(await here.threads.search()).length, (await there.threads.search()).length]).toEqual([0, 1]);
});

test("the output of a factory's graph or entrypoint is the same as if it were served itself", async () => {
  const narrow = new StateGraph({ state: Annotation.Root({ said: Annotation, notes: Annotation }), output: State })
    .addNode("say", () => ({ said: "hi", notes: "private" }))
    .addEdge(START, "say");
  const double = entrypoint({ name: "double" }, ({ n }) => ({ n: 2 * n }));
  const { client } = await serverForTest({ graphs: { narrow: (_config) => narrow, double: (_config) => double } });
  expect(await client.runs.wait(null, "narrow", { input: {} })).toEqual({ said: "hi" });
  expect(await client.runs.wait(null, "double", { input: { n: 2 } })).toEqual({ n: 4 });
});
