import { startModelServer, USAGE } from "@pawl/model-server";
import { realClients } from "@pawl/model-server/clients.fixture";
import { createAgent, type Loose, MessagesAnnotation, START, StateGraph, tool } from "pawl";
import { afterAll, describe, expect, it } from "vitest";
import { z } from "zod";
import { DATABASES, databaseForTest, newThread, serverForTest } from "./harness.ts";

const models = await startModelServer();
afterAll(() => models.close());
const model = realClients(models).find(({ name }) => name === "ChatOpenAI, chat")?.model;

const look = tool(() => "Seen.", { name: "look", description: "Looks.", schema: z.object({}) });
const agent = createAgent({ model, tools: [look] });
const nested = new StateGraph(MessagesAnnotation).addNode("inner", agent).addEdge(START, "inner").compile();
const graphs = { agent, nested, made: (_config: unknown) => nested };
const prices = { "gpt-4o": { input: 1e6, output: 2e6 } };
const COST = USAGE.input + 2 * USAGE.output;

const TEXT = "Once upon a time";
const LOOKS = { toolCalls: [{ name: "look", args: {} }] };
const HANGS = { text: TEXT, breakStream: "hang" } as const;
const input = { messages: [{ role: "user", content: "Tell" }] };

type Server = Awaited<ReturnType<typeof serverForTest>>;

const totalAt = async ({ url }: Server, path: string): Promise<Loose> =>
  ((await (await fetch(`${url}${path}/usage`)).json()) as Loose).total;

/** Starts a run, and gives its id once the text has been streamed. */
async function startTelling({ client }: Server, threadId: string, graph: string): Promise<string> {
  const { run_id } = await client.runs.create(threadId, graph, {
    input,
    streamMode: "messages-tuple",
    streamSubgraphs: true,
  });
  let text = "";
  for await (const { event, data } of client.runs.joinStream(threadId, run_id)) {
    if (event.startsWith("messages")) text += data[0].content;
    if (text.endsWith(TEXT)) break;
  }
  return run_id;
}

const partialIn = ({ messages }: Loose): string[] =>
  messages.filter((message: Loose) => message.response_metadata?.partial).map(({ content }: Loose) => content);

describe.each(DATABASES)("on %s", (kind) => {
  it("gives the totals of a thread and of each run, live, after pruning and with a rolled-back run", async () => {
    const server = await serverForTest({ graphs, prices, db: await databaseForTest(kind) });
    const { client } = server;
    const id = await newThread(client);
    models.script([LOOKS, "Done.", LOOKS, { status: 400 }, LOOKS, HANGS]);
    const runs = [];
    for (const _ of ["success", "error"]) {
      runs.push(await client.runs.create(id, "nested", { input }));
      await client.runs.join(id, runs.at(-1)?.run_id as string).catch(String);
    }
    const live = await startTelling(server, id, "nested");
    expect(await totalAt(server, `/threads/${id}/runs/${live}`)).toMatchObject({ calls: 1, cost: COST });
    await client.runs.cancel(id, live, true, "rollback");
    await client.threads.prune([id], { strategy: "keep_latest" });

    expect(await totalAt(server, `/threads/${id}/runs/${runs[0]?.run_id}`)).toMatchObject({ calls: 2, cost: 2 * COST });
    expect(await totalAt(server, `/runs/${runs[1]?.run_id}`)).toMatchObject({ calls: 1, cost: COST });
    expect(await totalAt(server, `/threads/${id}`)).toMatchObject({ calls: 5, unreported_calls: 1, cost: 4 * COST });
  });

  it("keeps no partial reply at a shutdown, and counts both attempts of the run", async () => {
    const db = await databaseForTest(kind);
    const first = await serverForTest({ graphs, db });
    const id = await newThread(first.client);
    models.script([LOOKS, HANGS, "The whole story."]);
    const run = await startTelling(first, id, "nested");
    await first.close({ graceMs: 0 });
    const reader = await serverForTest({ graphs: {}, db, readOnly: true });
    expect(partialIn((await reader.client.threads.getState(id)).values)).toEqual([]);

    const second = await serverForTest({ graphs, db });
    expect(await second.client.runs.join(id, run)).toMatchObject({
      messages: [{}, {}, {}, { content: "The whole story." }],
    });
    expect(await totalAt(second, `/runs/${run}`)).toMatchObject({ calls: 3, unreported_calls: 1, cost: null });
  });
});

it.each(Object.keys(graphs))("keeps the streamed text when a run of %s is cancelled", async (graph) => {
  const server = await serverForTest({ graphs });
  const { client } = server;
  const id = await newThread(client);
  models.script([LOOKS, HANGS, "Hello."]);
  await client.runs.cancel(id, await startTelling(server, id, graph), true);

  const views = [
    await client.threads.getState(id),
    await client.threads.get(id),
    (await client.threads.getHistory(id))[0],
  ];
  for (const view of views) expect(partialIn(view?.values as Loose)).toEqual([TEXT]);
  const { messages } = (await client.runs.wait(id, graph, { input })) as Loose;
  expect(messages.map(({ content }: Loose) => content)).toEqual(["Tell", "", "Seen.", TEXT, "Tell", "Hello."]);
});

it("shows nobody the totals of another's thread or run", async () => {
  const auth = (request: Request) => ({ identity: request.headers.get("x-user") ?? "owner" });
  const { url, client } = await serverForTest({ graphs, auth });
  const id = await newThread(client);
  models.script(["Hello."]);
  const { run_id } = await client.runs.create(id, "agent", { input });
  await client.runs.join(id, run_id);
  for (const path of [`/threads/${id}`, `/threads/${id}/runs/${run_id}`, `/runs/${run_id}`]) {
    expect((await fetch(`${url}${path}/usage`)).status).toBe(200);
    expect((await fetch(`${url}${path}/usage`, { headers: { "x-user": "other" } })).status).toBe(404);
  }
});

it("refuses a bad price at the start", async () => {
  await expect(serverForTest({ prices: { m: { input: 1 } as never } })).rejects.toThrow(/prices.*"m".*output/);
});
