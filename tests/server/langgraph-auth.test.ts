import { Auth, HTTPException } from "@langchain/langgraph-sdk/auth";
import { Annotation, interrupt, START, StateGraph } from "pawl";
import { createServer } from "pawl/server";
import { expect, test } from "vitest";
import { clientOf, serverForTest } from "./harness.ts";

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
  const as = await served(signIn(), (_config) => undefined);
  await expect(as("ada").runs.wait(null, "flow", { input: {} })).rejects.toThrow("gave no Pawl graph");
});

test('the origin "*" needs credentials, and is sent no cookies', async () => {
  await expect(createServer({ db: ":memory:", allowedOrigins: ["*"] })).rejects.toThrow("any web page");
  const { url } = await serverForTest({ apiKey: "key", allowedOrigins: ["*"], cors: { maxAge: 5 } });
  const { headers } = await fetch(`${url}/threads`, { method: "OPTIONS", headers: { origin: "https://any.example" } });
  const names = ["allow-origin", "allow-credentials", "max-age"];
  expect(names.map((name) => headers.get(`access-control-${name}`))).toEqual(["*", null, "5"]);
});
