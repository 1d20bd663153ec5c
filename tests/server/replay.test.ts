import { writeFileSync } from "node:fs";
import { createReactAgent, type Loose, MessagesAnnotation, START, StateGraph } from "pawl";
import { replay, scriptedModel } from "pawl/testing";
import { expect, test } from "vitest";
import { effects, PROMPT, shopAgent } from "../replay/shop.ts";
import { clientOf, DATABASES, databaseForTest, newThread, serverForTest } from "./harness.ts";

const input = { messages: [{ role: "user", content: "Refund A1" }] };

async function ask(url: string, thread: string, what: string, headers = {}): Promise<[number, Loose]> {
  const method = what === "replay" ? "POST" : "GET";
  const response = await fetch(`${url}/threads/${thread}/${what}`, { method, headers });
  return [response.status, await response.json()];
}

test.each(DATABASES)("a replay on %s has each run's context, and calls and changes nothing", async (kind) => {
  let limit = 50;
  const prompt = ({ messages }: Loose, { context }: Loose) => [
    { role: "system", content: `Refund ${context.name} up to ${limit} euros.` },
    ...messages,
  ];
  const { url, client } = await serverForTest({
    db: await databaseForTest(kind),
    graphs: { shop: shopAgent({ prompt }) },
  });
  const thread = await newThread(client);
  expect(await ask(url, thread, "replay")).toMatchObject([422, { code: "NOTHING_TO_REPLAY" }]);
  for (const name of ["Ada Lovelace", "Grace Hopper"]) {
    await client.runs.wait(thread, "shop", { input, context: { name } });
  }
  const stored = () => Promise.all([ask(url, thread, "fixture"), client.threads.get(thread), client.runs.list(thread)]);
  const [before, made] = [await stored(), effects.length];
  expect(await ask(url, thread, "replay")).toMatchObject([200, { differences: [], skipped: [], modelCalls: 4 }]);
  limit = 80;
  const [, { differences }] = await ask(url, thread, "replay");
  expect(differences).toHaveLength(4);
  expect(differences[0]).toMatchObject({
    kind: "prompt",
    detail: expect.stringContaining("+ Refund ⟦context.name⟧ up to 80 euros"),
  });
  expect(JSON.stringify([differences, before[0]])).not.toContain("Lovelace");
  expect([await stored(), effects.length]).toEqual([before, made]);
});

test("a run keeps its clock, its Date class and its network while a replay is under way", async () => {
  let hold: (() => Promise<void>) | undefined;
  let address = "";
  const held = createReactAgent({
    model: scriptedModel(() => "Hello."),
    tools: [],
    prompt: async ({ messages }: Loose) => {
      await hold?.();
      return messages;
    },
  });
  const look = async () => {
    const seen = [Date.now() >= started, new Date().constructor === Date, (await fetch(`${address}/ok`)).status];
    return { messages: [{ role: "ai", content: seen.join() }] };
  };
  const other = new StateGraph(MessagesAnnotation).addNode("look", look).addEdge(START, "look").compile();
  const { url, client } = await serverForTest({ graphs: { held, other } });
  address = url;
  const thread = await newThread(client);
  await client.runs.wait(thread, "held", { input });

  let release = (): void => {};
  const reached = new Promise<void>((arrive) => {
    hold = () =>
      new Promise((resolve) => {
        release = resolve;
        arrive();
      });
  });
  const replayed = ask(url, thread, "replay");
  await reached;
  const started = Date.now();
  const result: Loose = await client.runs.wait(null, "other", { input });
  release();
  expect(result.messages.at(-1).content).toBe("true,true,200");
  expect(await replayed).toMatchObject([200, { differences: [] }]);
});

test("a fixture comes from a database without its code, and replays", async () => {
  const db = await databaseForTest("SQLite");
  const { client } = await serverForTest({ db, graphs: { shop: shopAgent() } });
  const thread = await newThread(client);
  await client.runs.wait(thread, "shop", { input });
  const { url } = await serverForTest({ db, graphs: undefined, readOnly: true });
  const fixture = `${db}.json`;
  writeFileSync(fixture, await (await fetch(`${url}/threads/${thread}/fixture`)).text());
  expect(await replay(shopAgent(), { fixture })).toMatchObject({ differences: [], modelCalls: 2 });
  expect((await replay(shopAgent({ prompt: `${PROMPT} Rhyme.` }), { fixture })).difference?.kind).toBe("prompt");
  expect((await ask(url, thread, "replay"))[0]).toBe(404);
});

test.each(["replay", "fixture"])("a %s needs the owner, a permission and the trace", async (what) => {
  const auth = ({ headers }: Request) => ({
    identity: headers.get("x-user") ?? "",
    permissions: headers.has("x-may") ? ["threads:replay"] : [],
  });
  const graphs = { shop: shopAgent() };
  const { url } = await serverForTest({ graphs, auth });
  const ada = clientOf(url, { "x-user": "ada" });
  const thread = await newThread(ada);
  await ada.runs.wait(thread, "shop", { input });
  expect(await ask(url, thread, what, { "x-user": "ada" })).toMatchObject([403, { code: "PERMISSION_DENIED" }]);
  expect((await ask(url, thread, what, { "x-user": "bob", "x-may": "1" }))[0]).toBe(404);
  expect((await ask(url, thread, what, { "x-user": "ada", "x-may": "1" }))[0]).toBe(200);

  const untraced = await serverForTest({ graphs, trace: false });
  const refused = await ask(untraced.url, await newThread(untraced.client), what);
  expect(refused).toMatchObject([403, { code: "TRACE_DISABLED" }]);
});
