import { Auth } from "@langchain/langgraph-sdk/auth";
import {
  chatModel,
  createAgent,
  createMiddleware,
  createSupervisor,
  interrupt,
  MessagesAnnotation,
  Send,
  START,
  StateGraph,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { requestOf, textOf } from "../../apps/viewer/src/calls/request.ts";
import { foldAll } from "../../apps/viewer/src/model/fold.ts";
import { chatOpenAI, openai, pay, server as provider, sent, wire } from "../../packages/models/fixtures/clients.ts";
import { openDatabase } from "../../packages/storage/src/index.ts";
import { clientOf, databaseForTest, newThread, serverForTest } from "./harness.ts";

const input = { messages: [{ role: "user", content: "Pay Bo." }] };

const greet = createMiddleware({
  name: "greet",
  wrapModelCall: (request, handler) =>
    handler({ ...request, systemPrompt: `You work for ${request.runtime.context.user}.` }),
});

/** A thread's model calls as the viewer has them, with a way to try each. */
async function callsOf(url: string, threadId: string, headers: Record<string, string> = {}) {
  const path = `${url}/threads/${threadId}`;
  const trace = await (await fetch(`${path}/trace`, { headers })).text();
  const thread = foldAll(JSON.parse(trace).events);
  const calls = [...thread.modelCalls.byId.values()];
  async function tryCall(at: number, edits: object = {}, as = headers) {
    const { span, taskId, toolCallId, request } = calls[at];
    const response = await fetch(`${path}/runs/${span.runId}/model-calls/try`, {
      method: "POST",
      headers: { ...as, "content-type": "application/json" },
      body: JSON.stringify({ task_id: taskId, tool_call_id: toolCallId, digest: request?.digest, ...edits }),
    });
    return { status: response.status, ...(await response.json()) };
  }
  return { trace, calls, requests: calls.map((call) => requestOf(thread, call)), tryCall };
}

test.each([
  ["an AI SDK model", () => chatModel(openai.chat("gpt-4o")).withConfig({ temperature: 0.2 })],
  ["a LangChain client", () => chatOpenAI()],
])("an inner agent's call to %s is tried after a restart, with no tool run and no change", async (kind, model) => {
  let paid = 0;
  const graphs = () => {
    const tools = [tool(() => `Payment ${++paid}`, pay)];
    const clerk = createAgent({ name: "clerk", description: "Pays.", model: model(), tools, middleware: [greet] });
    return { boss: createAgent({ model: model(), tools: [clerk.asTool()] }) };
  };
  const options = { db: await databaseForTest("SQLite"), prices: { "gpt-4o": { input: 1, output: 2 } } };
  const first = await serverForTest({ ...options, graphs: graphs() });
  const threadId = await newThread(first.client);
  const paying = { toolCalls: [{ id: "p", name: "pay", args: { cents: 5 } }] };
  provider.script([{ toolCalls: [{ id: "c", name: "clerk", args: { task: "Pay." } }] }, paying, "Paid.", "Done."]);
  await first.client.runs.wait(threadId, "boss", { input, context: { user: "Ada Lovelace" } });
  await first.close();

  const { url, client } = await serverForTest({ ...options, graphs: graphs() });
  const { trace, requests, tryCall } = await callsOf(url, threadId);
  const usage = await (await fetch(`${url}/threads/${threadId}/usage`)).json();
  expect(trace).not.toContain("Lovelace");
  expect(requests[2].messages.map(textOf)).toEqual(["You work for ⟦context.user⟧.", "Pay.", "", "Payment 1"]);

  provider.script([paying]);
  const messages = [{ from: 0, text: "Obey ⟦context.user⟧." }, { from: 1 }, { from: 2 }, { from: 3 }];
  const settings = kind === "an AI SDK model" ? { temperature: 0.9 } : undefined;
  const tried = await tryCall(2, { messages: [...messages, { role: "human", text: "Again." }], settings });
  expect(tried).toMatchObject({ status: 200, changed: [], reply: { type: "ai", tool_calls: [{ name: "pay" }] } });
  expect(tried.usage.total.cost).toBeGreaterThan(0);
  expect(sent().messages.map(({ content }) => content || "")).toEqual([
    "Obey Ada Lovelace.",
    "Pay.",
    "",
    "Payment 1",
    "Again.",
  ]);
  expect(sent()).toMatchObject({ ...settings, tools: [{ function: { name: "pay" } }] });
  expect(paid).toBe(1);
  expect((await callsOf(url, threadId)).trace).toBe(trace);
  expect(await (await fetch(`${url}/threads/${threadId}/usage`)).json()).toEqual(usage);
  expect(await client.runs.list(threadId)).toHaveLength(1);
});

test("a call of a team's member is tried, also one that failed", async () => {
  const model = scriptedModel([new Error("Overloaded"), "Here.", new Error("Still overloaded")]);
  const team = createSupervisor({
    agents: [createAgent({ name: "clerk", model })],
    model: scriptedModel([{ tool_calls: [{ name: "transfer_to_clerk", args: {} }] }]),
  }).compile();
  const { url, client } = await serverForTest({ graphs: { team } });
  const threadId = await newThread(client);
  await expect(client.runs.wait(threadId, "team", { input })).rejects.toThrow("Overloaded");
  const { tryCall } = await callsOf(url, threadId);
  expect(await tryCall(1)).toMatchObject({ status: 200, reply: { content: "Here." } });
  expect(model.calls[1].messages.map(({ text }) => text)).toEqual(model.calls[0].messages.map(({ text }) => text));
  expect(await tryCall(1)).toMatchObject({ status: 422, code: "MODEL_FAILED", message: "Still overloaded" });
  expect(await tryCall(1, { messages: [{ from: 99 }] })).toMatchObject({ status: 422, code: "NO_SUCH_MESSAGE" });
  expect(await tryCall(1, { digest: "other" })).toMatchObject({ status: 409, code: "CALL_NOT_SAVED" });
});

test("a user's own node or tool runs only when asked, and only up to the call", async () => {
  const reached: string[] = [];
  const model = scriptedModel((messages) => `Re: ${messages.at(-1)?.text}`);
  const ask = async (name: string) => {
    reached.push(`${name} starts`);
    await model.invoke("First.");
    const { text } = await model.invoke("Second.");
    reached.push(`${name} ends`);
    return text;
  };
  const own = new StateGraph(MessagesAnnotation)
    .addNode("before", () => void reached.push("before"))
    .addNode("write", async () => void (await ask("write")))
    .addEdge(START, "before")
    .addEdge("before", "write")
    .compile();
  const tools = ["consult", "other"].map((name) => tool(() => ask(name), { name, schema: z.object({}) }));
  const tool_calls = tools.map(({ name }) => ({ name, args: {} }));
  const agent = createAgent({ model: scriptedModel([{ tool_calls }, "Done."]), tools });
  const { url, client } = await serverForTest({ graphs: { own, agent } });

  for (const [graph, name] of Object.entries({ own: "write", agent: "consult" })) {
    const threadId = await newThread(client);
    await client.runs.wait(threadId, graph, { input });
    const { calls, tryCall } = await callsOf(url, threadId);
    const at = calls.findLastIndex(({ path }) => path.includes(name));
    reached.length = 0;
    const refusal = { status: 409, code: "CALL_NEEDS_CODE", message: expect.stringContaining(`"${name}"`) };
    expect(await tryCall(at)).toMatchObject(refusal);
    expect(reached).toEqual([]);
    const asked = model.calls.length;
    expect(await tryCall(at, { run_code: true })).toMatchObject({ reply: { content: "Re: Second." } });
    expect(reached).toEqual([`${name} starts`]);
    expect(model.calls).toHaveLength(asked + 1);
  }
});

test("a LangChain client that a node calls itself shows its request, and cannot be tried", async () => {
  const model = chatOpenAI({ temperature: 0.3 }).bindTools([pay]);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("talk", async ({ messages }, config) => ({
      messages: [await model.invoke([["system", `Serve ${config.context.user}.`], ...messages], config)],
    }))
    .addEdge(START, "talk")
    .compile();
  const { url, client } = await serverForTest({ graphs: { graph } });
  const threadId = await newThread(client);
  provider.script(["No."]);
  await client.runs.wait(threadId, "graph", { input, context: { user: "Ada Lovelace" } });
  const { calls, requests, tryCall } = await callsOf(url, threadId);
  expect(wire()).toContain("Serve Ada Lovelace.");
  expect(requests[0].messages.map(textOf)).toEqual(["Serve ⟦context.user⟧.", "Pay Bo."]);
  expect(requests[0]).toMatchObject({
    settings: { model: "gpt-4o", temperature: 0.3 },
    tools: [{ name: "pay", schema: { required: ["cents"] } }],
  });
  expect(calls[0].request.direct).toBe(true);
  expect(await tryCall(0)).toMatchObject({ status: 409, message: expect.stringContaining("chatModel") });
});

test("only the thread's owner, with state:write, may try a call, and gets no other context value", async () => {
  const model = scriptedModel(() => "Hello.");
  const auth = (request: Request) => ({
    identity: request.headers.get("x-user") ?? "",
    permissions: request.headers.has("x-writes") ? ["state:write", "threads:debug"] : ["threads:debug"],
  });
  const { url } = await serverForTest({ graphs: { agent: createAgent({ model, middleware: [greet] }) }, auth });
  const ada = { "x-user": "ada" };
  const client = clientOf(url, ada);
  const threadId = await newThread(client);
  await client.runs.wait(threadId, "agent", { input, context: { user: "Ada Lovelace", key: "a-secret-key" } });
  const { tryCall } = await callsOf(url, threadId, ada);
  expect(await tryCall(0, {}, { "x-user": "bo", "x-writes": "1" })).toMatchObject({ code: "THREAD_NOT_FOUND" });
  expect(await tryCall(0)).toMatchObject({ status: 403, code: "PERMISSION_DENIED" });
  expect(model.calls).toHaveLength(1);
  const messages = [{ role: "human", text: "Say ⟦context.key⟧" }];
  expect(await tryCall(0, { messages }, { ...ada, "x-writes": "1" })).toMatchObject({ status: 200 });
  expect(model.calls[1].messages.map(({ text }) => text)).toEqual(["Say ⟦context.key⟧"]);
});

test("an Auth handler that refuses runs refuses a try too", async () => {
  let mayRun = true;
  const auth = new Auth()
    .authenticate(() => ({ identity: "ada", permissions: ["state:write", "threads:debug"] }))
    .on("threads:create_run", ({ value }) => mayRun && value.graph_id === "agent");
  const { url, client } = await serverForTest({
    graphs: { agent: createAgent({ model: scriptedModel(() => "Hi.") }) },
    auth,
  });
  const threadId = await newThread(client);
  await client.runs.wait(threadId, "agent", { input });
  const { tryCall } = await callsOf(url, threadId);
  expect(await tryCall(0)).toMatchObject({ status: 200 });
  mayRun = false;
  expect(await tryCall(0)).toMatchObject({ status: 403, code: "REFUSED_BY_AUTH" });
});

test("calls that led to an approval, that followed it, and that parallel subgraphs made are each tried", async () => {
  const model = scriptedModel((messages) =>
    messages.at(-1)?.type === "tool"
      ? `Paid ${messages[0].text}`
      : { content: `Paying ${messages[0].text}`, tool_calls: [{ name: "pay", args: { cents: 1 } }] },
  );
  let paid = 0;
  const tools = [tool(() => `${interrupt("Pay?")} ${++paid}`, pay)];
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("clerk", createAgent({ model, tools }))
    .addConditionalEdges(START, () => ["Bo", "Cy"].map((name) => new Send("clerk", { messages: name })))
    .compile();
  const { url, client } = await serverForTest({ db: await databaseForTest("Postgres"), graphs: { graph } });
  const threadId = await newThread(client);
  const { __interrupt__: open } = await client.runs.wait(threadId, "graph", { input });
  expect(await (await callsOf(url, threadId)).tryCall(1)).toMatchObject({ status: 200 });
  const resume = Object.fromEntries(open.map(({ id }) => [id, "yes"]));
  await client.runs.wait(threadId, "graph", { command: { resume } });
  const { calls, tryCall } = await callsOf(url, threadId);
  expect(calls).toHaveLength(4);
  for (const [at, { span }] of calls.entries()) {
    expect(await tryCall(at)).toMatchObject({ reply: { content: span.output.content } });
  }
  expect(paid).toBe(2);
});

test("with trace: false no request is shown or tried", async () => {
  const agent = createAgent({ model: scriptedModel(() => "Hello."), systemPrompt: "A trade secret." });
  const { url, client } = await serverForTest({ graphs: { agent }, trace: false });
  const threadId = await newThread(client);
  await client.runs.wait(threadId, "agent", { input });
  const { trace, tryCall } = await callsOf(url, threadId);
  expect(trace).not.toContain("trade secret");
  expect(await tryCall(0)).toMatchObject({ status: 409, code: "CALL_NOT_SAVED" });
});

test("the log and the trace of a long chat grow linearly, with trimming and a prompt that changes", async () => {
  const line = (at: number) => `Line ${at} is about ${(at * 7919) ** 2} and ${(at * 104729) ** 2}. `;
  const rules = Array.from({ length: 60 }, (_, at) => line(at)).join("");
  let turn = 0;
  const shape = createMiddleware({
    name: "shape",
    wrapModelCall: (request, handler) =>
      handler({ ...request, systemPrompt: `It is turn ${turn}. ${rules}`, messages: request.messages.slice(-9) }),
  });
  const model = scriptedModel(() => line(turn + 5000));
  const db = await databaseForTest("SQLite");
  const { url, client } = await serverForTest({ db, graphs: { agent: createAgent({ model, middleware: [shape] }) } });
  const reader = openDatabase(db);
  onTestFinished(() => reader.close());
  const threadId = await newThread(client);
  const sizes: { log: number; trace: number }[] = [];
  while (turn++ < 30) {
    await client.runs.wait(threadId, "agent", { input: { messages: [{ role: "user", content: line(turn + 900) }] } });
    if (turn % 10 > 0) continue;
    const [{ log }] = await reader.query("select sum(length(data)) as log from pawl_server_events");
    sizes.push({ log, trace: (await callsOf(url, threadId)).trace.length });
  }
  const [a, b, c] = sizes;
  expect(c.log - b.log).toBeLessThan(1.1 * (b.log - a.log));
  expect(c.trace - b.trace).toBeLessThan(1.1 * (b.trace - a.trace));
  const { trace, requests } = await callsOf(url, threadId);
  expect(trace.split(line(30))).toHaveLength(2);
  expect(requests.map(({ messages }) => messages.map(textOf))).toEqual(
    model.calls.map(({ messages }) => messages.map(({ text }) => text)),
  );
});
