import { randomBytes } from "node:crypto";
import { createReactAgent, MessagesAnnotation, START, StateGraph, StateSchema, tool, UntrackedValue } from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { SqlSaver } from "../../packages/savers/src/index.ts";
import { openDatabase } from "../../packages/storage/src/index.ts";
import { oneNode } from "./graphs.ts";
import { collect, DATABASES, databaseForTest, dataOf, newThread, serverForTest } from "./harness.ts";

const question = { messages: [{ role: "user", content: "2 + 3?" }] };
const ALL = ["values", "updates", "messages-tuple", "custom", "tasks", "checkpoints", "debug", "tools"] as const;
const noise = (characters: number): string => randomBytes(characters / 2).toString("hex");

const TABLES = ["checkpoints", "log", "versions", "blobs"].map((table) => [table, "body"]);

/** The characters that a database holds of threads, requests and events. */
function sizeReader(url: string): () => Promise<number> {
  const db = openDatabase(url);
  onTestFinished(() => db.close());
  const sums = [...TABLES, ["server_events", "data"], ["server_requests", "asked"]].map(
    ([table, column]) => `(select coalesce(sum(length(${column})), 0) from pawl_${table})`,
  );
  return async () => (await db.query<{ size: number }>(`select ${sums.join(" + ")} as size`))[0]?.size ?? Number.NaN;
}

describe.each(DATABASES)("the event log on %s", (kind) => {
  async function setUp(options: Parameters<typeof serverForTest>[0] = {}) {
    const db = await databaseForTest(kind);
    const server = await serverForTest({ db, ...options });
    return { ...server, db, thread: await newThread(server.client) };
  }

  test("any mode can be joined on any run, and an event has one id whichever modes are read", async () => {
    const { client, thread } = await setUp();
    await client.runs.wait(thread, "agent", { input: question });
    const live = await collect(client.runs.stream(thread, "agent", { input: question, streamMode: [...ALL] }));
    const runId = live[0]?.data.run_id;
    expect(await collect(client.runs.joinStream(thread, runId, { streamMode: [...ALL] }))).toEqual(live);
    const updates = await collect(client.runs.joinStream(thread, runId, { streamMode: "updates" }));
    expect(updates.slice(1)).toEqual(live.filter(({ event }) => event === "updates"));

    const { run_id } = await client.runs.create(thread, "agent", { input: question, streamMode: "custom" });
    const joined = await collect(client.runs.joinStream(thread, run_id, { streamMode: ["values", "messages-tuple"] }));
    expect(dataOf(joined, "values").at(-1)).toEqual((await client.threads.getState(thread)).values);
    expect(
      dataOf(joined, "messages")
        .map(([{ content }]) => content)
        .join(""),
    ).toBe("5The sum is 5.");
  });

  test("a client rejoins after any of the events that several modes make of one", async () => {
    const { client, thread } = await setUp();
    const parts = await collect(
      client.runs.stream(thread, "nested", { input: {}, streamMode: [...ALL], streamSubgraphs: true }),
    );
    for (const [index, { id }] of parts.entries()) {
      const rest = client.runs.joinStream(thread, parts[0]?.data.run_id, { lastEventId: id });
      expect(await collect(rest)).toEqual(parts.slice(index + 1));
    }
  });

  test.each([
    [
      "5,000 messages",
      () => Array.from({ length: 5000 }, (_, n) => ({ role: n % 2 ? "user" : "ai", content: noise(300) })),
    ],
    [
      "a 5 MB image",
      () => [
        { role: "user", content: [{ type: "image_url", image_url: { url: `data:image/png;base64,${noise(5e6)}` } }] },
      ],
    ],
  ])(
    "a short turn on a thread with %s stores under 30 kB, also after a restart",
    async (_, history) => {
      const { client, thread, db, close } = await setUp();
      await client.runs.wait(thread, "agent", { input: { messages: history() } });
      await close();
      const size = sizeReader(db);
      const restarted = await serverForTest({ db });
      for (let turn = 0; turn < 2; turn++) {
        const before = await size();
        const { run_id } = await restarted.client.runs.create(thread, "agent", { input: question });
        const output = await restarted.client.runs.join(thread, run_id);
        expect((await size()) - before).toBeLessThan(30_000);
        expect(dataOf(await collect(restarted.client.runs.joinStream(thread, run_id)), "values").at(-1)).toEqual(
          output,
        );
      }
    },
    120_000,
  );

  test("eight tool results of 5 MB store under 60 MB", async () => {
    const results: string[] = [];
    const fetchPage = tool(() => results[results.push(noise(5e6)) - 1], {
      name: "page",
      schema: z.object({ n: z.number() }),
    });
    const model = scriptedModel(
      () => (results.length < 8 ? { tool_calls: [{ name: "page", args: { n: results.length } }] } : "Done."),
      { record: false },
    );
    const { client, thread, db } = await setUp({ graphs: { reader: createReactAgent({ model, tools: [fetchPage] }) } });
    const parts = await collect(client.runs.stream(thread, "reader", { input: question, streamMode: "updates" }));
    const shown = dataOf(parts, "updates").flatMap(({ tools }) => tools?.messages[0].content ?? []);
    expect(shown.map((text, n) => text === results[n])).toEqual(Array(8).fill(true));
    expect(await sizeReader(db)()).toBeLessThan(60e6);
  }, 240_000);

  test.each(["sync", "async", "exit"] as const)(
    "states that were never saved are shown, with durability %s",
    async (durability) => {
      const long = noise(20_000);
      const State = new StateSchema({
        text: z.string().default(""),
        when: z.date().optional(),
        client: new UntrackedValue(),
      });
      const child = new StateGraph(State)
        .addNode("grow", ({ text }) => ({ text: `${text}!` }))
        .addEdge(START, "grow")
        .compile({ checkpointer: false });
      const graph = new StateGraph(State)
        .addNode("open", () => ({
          text: long,
          when: new Date(0),
          client: new (class Client {
            port = 1;
            send() {}
          })(),
        }))
        .addNode("child", child)
        .addNode("close", () => ({ text: "short" }))
        .addEdge(START, "open")
        .addEdge("open", "child")
        .addEdge("child", "close")
        .compile();
      const { client, thread } = await setUp({ graphs: { graph } });
      const { run_id } = await client.runs.create(thread, "graph", {
        input: { text: "" },
        durability,
        streamSubgraphs: true,
      });
      await client.runs.join(thread, run_id);
      const parts = await collect(client.runs.joinStream(thread, run_id));
      const rest = { when: "1970-01-01T00:00:00.000Z" };
      const texts = [long, long, `${long}!`, `${long}!`, "short"];
      expect(parts.slice(1).map(({ data }) => data)).toEqual([
        { text: "" },
        ...texts.map((text) => ({ text, ...rest })),
      ]);
    },
  );

  test("custom data is shown as it was when written, whatever it holds", async () => {
    const writes = oneNode((_, { writer }) => {
      const data: Record<string, unknown> = { n: 1, blob: { $blob: "a".repeat(22) }, big: 10n, run() {} };
      data.self = data;
      writer(data);
      data.n = 2;
      writer(new Map([[1, new RangeError("No.")]]));
      return {};
    });
    const { client, thread } = await setUp({ graphs: { writes } });
    const parts = await collect(client.runs.stream(thread, "writes", { input: {}, streamMode: "custom" }));
    expect(dataOf(parts, "custom")).toEqual([
      { n: 1, blob: { $blob: "a".repeat(22) }, big: "10", self: "[Circular]" },
      [[1, { name: "RangeError", message: "No." }]],
    ]);
  });

  test("the tokens of replies that are written at once keep their own ids and nodes", async () => {
    const say = (text: string) => async () => ({ messages: [await scriptedModel([text]).invoke("Go.")] });
    const texts = { a: "One two three four.", b: "Five six seven eight." };
    const both = new StateGraph(MessagesAnnotation)
      .addNode("a", say(texts.a))
      .addNode("b", say(texts.b))
      .addEdge(START, "a")
      .addEdge(START, "b")
      .compile();
    const { client, thread } = await setUp({ graphs: { both } });
    const parts = await collect(
      client.runs.stream(thread, "both", { input: {}, streamMode: ["messages-tuple", "values"] }),
    );
    for (const [node, text] of Object.entries(texts)) {
      const chunks = dataOf(parts, "messages").flatMap(([chunk, { langgraph_node }]) =>
        langgraph_node === node ? chunk : [],
      );
      const whole = dataOf(parts, "values")
        .at(-1)
        .messages.find(({ content }: { content: string }) => content === text);
      expect(chunks.map(({ content }) => content).join("")).toBe(text);
      expect(new Set(chunks.map(({ id }) => id))).toEqual(new Set([whole.id]));
    }
  });

  test("a subgraph's reply is sent once: as tokens with streamSubgraphs, and otherwise whole", async () => {
    const agent = createReactAgent({ model: scriptedModel(() => "One two three."), tools: [] });
    const outer = new StateGraph(MessagesAnnotation).addNode("inner", agent).addEdge(START, "inner").compile();
    const { client, thread } = await setUp({ graphs: { outer } });
    for (const streamSubgraphs of [true, false]) {
      const parts = await collect(
        client.runs.stream(thread, "outer", { input: question, streamMode: "messages-tuple", streamSubgraphs }),
      );
      expect(
        parts
          .slice(1)
          .map(({ data }) => data[0].content)
          .join(""),
      ).toBe("One two three.");
      expect(parts.length > 2).toBe(streamSubgraphs);
    }
  });

  test("a run whose first checkpoint has been pruned says that its events have expired", async () => {
    const { client, thread, db } = await setUp();
    await client.runs.wait(thread, "echo", { input: {} });
    const { run_id } = await client.runs.create(thread, "echo", { input: {} });
    await client.runs.join(thread, run_id);
    const saver = new SqlSaver(openDatabase(db), {}, true);
    await saver.prune({ keepLast: 1 });
    await saver.close();
    const parts = await collect(client.runs.joinStream(thread, run_id));
    expect(parts.at(-1)).toMatchObject({ event: "error", data: { code: "EVENTS_EXPIRED" } });
  });
});
