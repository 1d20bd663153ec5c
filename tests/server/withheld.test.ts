import { readFileSync } from "node:fs";
import {
  Command,
  createReactAgent,
  interrupt,
  MessagesValue,
  Send,
  START,
  StateGraph,
  StateSchema,
  ToolMessage,
  ToolNode,
  tool,
  UntrackedValue,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, test } from "vitest";
import * as z from "zod";
import { collect, databaseForTest, newThread, serverForTest } from "./harness.ts";

const streamMode = ["values", "updates", "debug", "events", "tools", "messages", "trace"] as never;

/** All that SQLite has written for a database. */
const bytesOf = (db: string): string => [db, `${db}-wal`].map((file) => readFileSync(file, "latin1")).join("");

test("an untracked key's value reaches the nodes, and neither the database nor a client", async () => {
  const State = new StateSchema({ messages: MessagesValue, token: new UntrackedValue(z.string().default("SECRET-0")) });
  const seen: string[] = [];
  const renew = tool(
    (_, { toolCallId: tool_call_id }) =>
      new Command({ update: { token: "SECRET-2", messages: [new ToolMessage({ content: "Renewed", tool_call_id })] } }),
    { name: "renew", schema: z.object({ token: z.string() }) },
  );
  const child = new StateGraph(new StateSchema({ messages: MessagesValue, own: new UntrackedValue() }))
    .addNode("open", () => ({ own: "SECRET-3" }))
    .addNode("leave", () => new Command({ graph: Command.PARENT, update: [["token", "SECRET-4"]], goto: "fan" }))
    .addEdge(START, "open")
    .addEdge("open", "leave")
    .compile();
  const call = {
    role: "assistant",
    content: "",
    tool_calls: [{ id: "c", name: "renew", args: { token: "an argument" } }],
  };
  const graph = new StateGraph(State)
    .addNode("login", () => ({ token: "SECRET-1", messages: [call] }))
    .addNode("tools", new ToolNode([renew]))
    .addNode("child", child, { ends: ["fan"] })
    .addNode("fan", (state) => new Command({ goto: [new Send("use", state), new Send("ask", state)] }), {
      ends: ["use", "ask"],
    })
    .addNode("use", ({ token }) => ({ token: `SECRET-${4 + seen.push(token)}` }))
    .addNode("ask", () => void interrupt("Done?"))
    .addEdge(START, "login")
    .addEdge("login", "tools")
    .addEdge("tools", "child")
    .compile();
  const db = await databaseForTest("SQLite");
  const { client } = await serverForTest({ graphs: { graph }, db });
  const thread = await newThread(client);
  let streamed = "";
  for (const asked of [{ input: { messages: "Go" } }, { command: { resume: true } }]) {
    streamed += JSON.stringify(
      await collect(client.runs.stream(thread, "graph", { ...asked, streamMode, streamSubgraphs: true })),
    );
  }
  expect([seen, (await client.threads.get(thread)).status]).toEqual([["SECRET-4"], "idle"]);
  for (const text of [streamed, bytesOf(db)]) {
    expect(text.match(/.{0,80}SECRET-\d/g)).toBeNull();
    expect(text.includes("an argument") && text.includes("Renewed")).toBe(true);
  }
});

test.each([true, false])("with trace: %s, a model's prompt is stored and shown only for the trace", async (trace) => {
  const agent = createReactAgent({ model: scriptedModel(["Hello there."]), tools: [], prompt: "HOUSE-RULES" });
  const db = await databaseForTest("SQLite");
  const { client } = await serverForTest({ graphs: { agent }, db, trace });
  const parts = await collect(client.runs.stream(null, "agent", { input: { messages: "Hi" }, streamMode }));
  const streamed = JSON.stringify(parts);
  expect([streamed.includes("HOUSE-RULES"), bytesOf(db).includes("HOUSE-RULES")]).toEqual([trace, trace]);
  expect(streamed).toMatch(/on_chat_model_start.*on_chat_model_end.*Hello there/);
});
