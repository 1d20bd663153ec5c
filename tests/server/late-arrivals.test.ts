import { chatResponse, createAgent, interrupt, MemorySaver, MessagesAnnotation, START, StateGraph, tool } from "pawl";
import { PostgresSaver } from "pawl/postgres";
import { SqliteSaver } from "pawl/sqlite";
import { scriptedModel } from "pawl/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { HOUR, stoppedClock } from "../waiting/clock.ts";
import { DATABASES, databaseForTest, eventually, newThread, serverForTest } from "./harness.ts";
import { post } from "./waiting-graphs.ts";

const input = { messages: "Hi" };
const messages = [{ id: "m", role: "user", parts: [{ type: "text", text: "Hi" }] }];

/** Asks about a small payment until a deadline, and then about a large one. */
const payments = (timeout: number) =>
  new StateGraph(MessagesAnnotation)
    .addNode("small", () => ({ messages: `5: ${interrupt("Pay 5?", { timeout, defaultAnswer: "no" })}` }))
    .addNode("large", () => ({ messages: `5000: ${interrupt("Pay 5000?")}` }))
    .addEdge(START, "small")
    .addEdge("small", "large")
    .compile({ checkpointer: new MemorySaver() });

describe("an answer without an id does not reach the interrupt after one that expired", () => {
  test.each(["graph", "nested"])("on a server, in a run or a chat (%s)", async (name) => {
    const graph = payments(50);
    const nested = new StateGraph(MessagesAnnotation).addNode("pay", graph).addEdge(START, "pay").compile();
    const { url, client } = await serverForTest({ graphs: { graph, nested } });
    const thread = await newThread(client);
    const open = async () => (await client.threads.getState(thread)).tasks.flatMap(({ interrupts }) => interrupts);
    await client.runs.wait(thread, name, { input });
    await eventually(open).toMatchObject([{ value: "Pay 5000?" }]);
    await eventually(async () => (await client.threads.get(thread)).status).toBe("interrupted");

    const late = await post(`${url}/threads/${thread}/runs/wait`, { assistant_id: name, command: { resume: "yes" } });
    expect(late.__error__).toMatchObject({ code: "AMBIGUOUS_RESUME", message: expect.stringContaining("expired") });
    expect(await post(`${url}/chat/${name}`, { id: thread, messages, resume: "yes" })).toMatchObject({ status: 409 });
    const [{ id }] = await open();
    expect(await client.runs.wait(thread, name, { command: { resume: { [id]: "yes" } } })).toMatchObject({
      messages: [{ content: "Hi" }, { content: "5: no" }, { content: "5000: yes" }],
    });
  });

  test("in chatResponse", async () => {
    const clock = stoppedClock();
    const graph = payments(HOUR);
    const thread = { configurable: { thread_id: "t" } };
    await graph.invoke(input, thread);
    await clock.advance(2 * HOUR);
    await graph.invoke(null, thread);
    expect((await chatResponse(graph, messages, { ...thread, resume: "yes" })).status).toBe(409);
    expect((await graph.getState(thread)).interrupts).toMatchObject([{ value: "Pay 5000?", afterExpiry: true }]);
  });
});

test.each(DATABASES)("on %s, a tool's result that comes after its run has ended is saved and used", async (kind) => {
  const finishers: ((receipt: string) => void)[] = [];
  const charge = tool(() => new Promise((resolve) => finishers.push(resolve)), { name: "pay", schema: z.object({}) });
  const model = scriptedModel((sent) =>
    sent.at(-1).type === "tool" ? `Paid: ${sent.at(-1).text}` : { tool_calls: [{ name: "pay", args: {} }] },
  );
  const db = await databaseForTest(kind);
  const { client } = await serverForTest({ db, graphs: { agent: createAgent({ model, tools: [charge] }) } });
  const thread = await newThread(client);
  const { run_id } = await client.runs.create(thread, "agent", { input });
  await eventually(() => finishers).toHaveLength(1);
  await client.runs.cancel(thread, run_id, true);
  expect(await client.runs.get(thread, run_id)).toMatchObject({ status: "interrupted" });

  finishers[0]("receipt-7");
  // The next run of this process would find the result in memory too, so look in the database.
  const saver = (kind === "Postgres" ? PostgresSaver : SqliteSaver).fromConnString(db);
  onTestFinished(() => saver.close());
  await eventually(async () => JSON.stringify(await saver.get(thread, ""))).toContain("receipt-7");
  expect(JSON.stringify(await client.runs.wait(thread, "agent", { input: null }))).toContain("Paid: receipt-7");
  expect(finishers).toHaveLength(1);
});
