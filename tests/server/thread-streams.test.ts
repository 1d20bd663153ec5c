import type { Client } from "@langchain/langgraph-sdk";
import { interrupt, START, StateGraph } from "pawl";
import { describe, expect, onTestFinished, test } from "vitest";
import { graphs, Log } from "./graphs.ts";
import {
  collect,
  DATABASES,
  databaseForTest,
  dataOf,
  eventually,
  newThread,
  type Part,
  serverForTest,
  startSlow,
} from "./harness.ts";

const question = { messages: [{ role: "user", content: "2 + 3?" }] };
const CHANNELS = ["values", "updates", "messages", "tools", "lifecycle", "input", "checkpoints", "custom"];

const post = (url: string, body: object, user = "ada", signal: AbortSignal | null = null): Promise<Response> =>
  fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", "x-user": user },
    body: JSON.stringify(body),
    signal,
  });

/** The newer protocol's two routes on one thread. `listen` gives a list that grows until the test ends. */
function protocol(url: string, thread: string, user?: string) {
  const command = async (method: string, params: object): Promise<Part["data"]> =>
    (await post(`${url}/threads/${thread}/commands`, { id: 1, method, params }, user)).json();
  async function listen(filter: object = {}): Promise<Part["data"][]> {
    const leaving = new AbortController();
    onTestFinished(() => leaving.abort());
    const { body } = await post(
      `${url}/threads/${thread}/stream/events`,
      { channels: CHANNELS, ...filter },
      user,
      leaving.signal,
    );
    const events: Part["data"][] = [];
    void (async () => {
      let rest = "";
      for await (const text of body?.pipeThrough(new TextDecoderStream()) ?? []) {
        const lines = (rest + text).split("\n");
        rest = lines.pop() ?? "";
        for (const line of lines) if (line.startsWith("data: ")) events.push(JSON.parse(line.slice(6)));
      }
    })().catch(() => undefined);
    return events;
  }
  return { command, listen };
}

const rootLifecycle = (events: Part["data"][]): string[] =>
  events
    .filter(({ method, params }) => method === "lifecycle" && params.namespace.length === 0)
    .map(({ params }) => params.data.event);

function join(client: Client, thread: string, options: Parameters<Client["threads"]["joinStream"]>[1]): Part[] {
  const leaving = new AbortController();
  onTestFinished(() => leaving.abort());
  const parts: Part[] = [];
  void (async () => {
    for await (const part of client.threads.joinStream(thread, { ...options, signal: leaving.signal }))
      parts.push(part);
  })().catch(() => undefined);
  return parts;
}

describe.each(DATABASES)("a thread's streams on %s", (kind) => {
  const setUp = async () => serverForTest({ db: await databaseForTest(kind) });

  test("a stream that opens before its thread shows each run, and the same events to a later reader", async () => {
    const { url } = await setUp();
    const { command, listen } = protocol(url, "new");
    const events = await listen();
    await command("run.start", { assistant_id: "nested", input: {} });
    await eventually(() => rootLifecycle(events)).toEqual(["running", "interrupted"]);
    const asked = events.filter(({ method }) => method === "input.requested");
    expect(asked).toMatchObject([{ params: { data: { payload: "Go on?" } } }]);
    const { interrupt_id } = asked[0].params.data;
    const firstRun = [...events];

    const { meta } = await command("input.respond", { interrupt_id, response: "yes" });
    await eventually(() => rootLifecycle(events)).toEqual(["running", "interrupted", "running", "completed"]);
    expect(events.filter(({ seq }) => seq <= meta.applied_through_seq)).toEqual(firstRun);
    expect(events.find(({ method }) => method === "input.answered").params.data).toEqual({
      interrupt_ids: [interrupt_id],
    });
    expect(events.findLast(({ method }) => method === "values").params).toMatchObject({
      namespace: [],
      data: { log: ["yes"] },
    });
    expect(events.every(({ seq }, n) => n === 0 || seq > events[n - 1].seq)).toBe(true);
    expect(new Set(events.map(({ event_id }) => event_id)).size).toBe(events.length);

    const [latest, rest, root] = [
      await listen(),
      await listen({ since: events[2].seq }),
      await listen({ since: 0, namespaces: [[]], depth: 0 }),
    ];
    await eventually(() => latest).toEqual(events.slice(firstRun.length));
    await eventually(() => rest).toEqual(events.slice(3));
    await eventually(() => root).toEqual(events.filter(({ params }) => params.namespace.length === 0));
    expect((await command("state.get", { keys: ["log"] })).result.values).toEqual({ log: ["yes"] });
    expect(await command("input.respond", { interrupt_id, response: "no" })).toMatchObject({
      error: "no_such_interrupt",
    });
  });

  test("a failure, a cancel and a rollback each end their run, however it was started", async () => {
    const { url, client } = await setUp();
    const thread = await newThread(client);
    const events = await protocol(url, thread).listen();
    await client.runs.create(thread, "fail", { input: {} });
    await eventually(() => events.at(-1)?.params.data).toMatchObject({ event: "failed", error: "Out of range." });
    for (const action of ["interrupt", "rollback"] as const) {
      const runId = await startSlow(client, thread);
      await eventually(() => events.at(-1)?.params.data).toEqual({ payload: "waiting" });
      await client.runs.cancel(thread, runId, true, action);
      await eventually(() => events.at(-1)?.event_id).toBe(`synth:${runId}:interrupted`);
    }
    expect(events.every(({ seq }, n) => n === 0 || seq > events[n - 1].seq)).toBe(true);
  });

  test("threads.joinStream shows each run in its own modes, and goes on after any id", async () => {
    const { client } = await setUp();
    const thread = await newThread(client);
    const streamMode = ["run_modes" as const, "state_update" as const];
    const parts = join(client, thread, { streamMode, lastEventId: "-1" });
    await client.runs.create(thread, "echo", { input: {}, streamMode: "updates" });
    await client.runs.create(thread, "fail", { input: {}, streamMode: "custom" });
    const names = ["metadata", "updates", "state_update", "metadata", "metadata", "error", "state_update", "metadata"];
    await eventually(() => parts.map(({ event }) => event)).toEqual(names);
    expect(dataOf(parts, "state_update")[0].values).toEqual({ log: ["echo"] });
    expect(parts.at(-1)?.data).toMatchObject({ status: "run_done", run_status: "error" });
    for (const [index, { id }] of parts.slice(0, -1).entries()) {
      const rest = join(client, thread, { streamMode, lastEventId: id as string });
      await eventually(() => rest).toEqual(parts.slice(index + 1));
    }
  });
});

test("the modes messages and events go on after any id as if they had not been cut", async () => {
  const { client } = await serverForTest();
  const thread = await newThread(client);
  const parts = await collect(
    client.runs.stream(thread, "agent", { input: question, streamMode: ["messages", "events"] }),
  );
  const drafts = dataOf(parts, "messages/partial").map(([{ content }]) => content);
  expect(drafts.length).toBeGreaterThan(2);
  expect(drafts.filter((draft) => !"The sum is 5.".startsWith(draft))).toEqual([]);
  expect(drafts.at(-1)).toBe("The sum is 5.");
  expect(dataOf(parts, "messages/complete")).toMatchObject([[{ type: "tool", content: "5" }]]);
  const nodes = dataOf(parts, "messages/metadata").map(
    (byId) => Object.values<Part["data"]>(byId)[0].metadata.langgraph_node,
  );
  expect(nodes).toEqual(["agent", "tools", "agent"]);

  const label = ({ event, name, metadata }: Part["data"]): string => `${event} ${name} ${metadata.langgraph_node}`;
  const local = await collect(
    graphs.agent.streamEvents(question, { version: "v2", configurable: { thread_id: thread } }) as never,
  );
  expect(dataOf(parts, "events").map(label).toSorted()).toEqual(local.map(label).toSorted());
  for (const index of [3, 10, parts.length - 8]) {
    const rest = client.runs.joinStream(thread, parts[0]?.data.run_id, { lastEventId: parts[index]?.id });
    expect(await collect(rest)).toEqual(parts.slice(index + 1));
  }
});

test("commands need the permissions that runs do, and reach no other owner's thread", async () => {
  const review = new StateGraph(Log)
    .addNode("ask", () => ({ log: [interrupt("Go on?")] }))
    .addNode("admin", () => ({ log: ["admin"] }))
    .addEdge(START, "ask")
    .addConditionalEdges("ask", () => "__end__", ["admin", "__end__"])
    .compile();
  const { url } = await serverForTest({
    graphs: { review },
    auth: (request) => ({ identity: request.headers.get("x-user") ?? "" }),
  });
  const ada = protocol(url, "t");
  const [early, events] = [await protocol(url, "t", "bob").listen(), await ada.listen()];
  await ada.command("run.start", { assistant_id: "review", input: {} });
  await eventually(() => rootLifecycle(events)).toEqual(["running", "interrupted"]);
  const { interrupt_id } = events.find(({ method }) => method === "input.requested").params.data;

  const denied = (permission: string) => ({
    type: "error",
    id: 1,
    error: "permission_denied",
    message: expect.stringContaining(permission),
  });
  expect(await ada.command("input.respond", { interrupt_id, response: 1, goto: "admin" })).toEqual(denied("runs:goto"));
  expect(await ada.command("input.respond", { interrupt_id, response: 1, update: { log: [1] } })).toEqual(
    denied("state:write"),
  );
  const input = { lg_name: "Command", goto: [{ lg_name: "Send", node: "admin", args: {} }] };
  expect(await ada.command("run.start", { assistant_id: "review", input })).toEqual(denied("runs:goto"));
  expect(await ada.command("run.start", {})).toMatchObject({ error: "invalid_argument" });
  expect(await ada.command("state.fork", {})).toMatchObject({ error: "unknown_command" });

  const bob = protocol(url, "t", "bob");
  for (const method of ["run.start", "input.respond", "state.get"]) {
    expect(await bob.command(method, { assistant_id: "review", interrupt_id })).toMatchObject({
      code: "THREAD_NOT_FOUND",
    });
  }
  expect((await post(`${url}/threads/t/stream/events`, { channels: CHANNELS }, "bob")).status).toBe(404);
  await ada.command("input.respond", { interrupt_id, response: 1 });
  await eventually(() => rootLifecycle(events).at(-1)).toBe("completed");
  expect(early).toEqual([]);
});
