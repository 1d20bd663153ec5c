import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  Annotation,
  Command,
  entrypoint,
  interrupt,
  type Loose,
  MemorySaver,
  START,
  StateGraph,
  task,
  waitFor,
} from "pawl";
import { replay, replayThreads, saveFixture, scriptedModel } from "pawl/testing";
import { afterAll, expect, test } from "vitest";
import { chat, config, messagesOf, orderGraph, PROMPT, refundTool, shopAgent } from "./shop.ts";

const folder = mkdtempSync(join(tmpdir(), "pawl-replay-"));
afterAll(() => rmSync(folder, { recursive: true }));
const redact = (text: string): string => text.replace(/\w+@example\.com/g, "[email]");

test("a redacted fixture holds nothing of the text, replays clean, and still shows a change", async () => {
  const file = join(folder, "deep", "agent.json");
  const build = (limit: string): Loose =>
    shopAgent({
      prompt: `${PROMPT.replace("50", limit)} Ask boss@example.com.`,
      tools: [refundTool({ needsApproval: true })],
    });
  const checkpointer = new MemorySaver();
  const given = { ...config, checkpointer, metadata: { by: "ada@example.com" } };
  await build("50").invoke({ messages: "Refund ada@example.com" }, given);
  await build("50").updateState(given, {});
  const editedAction = { name: "refund", args: { order: "bob@example.com", amount: 5 } };
  await build("50").invoke(new Command({ resume: { decisions: [{ type: "edit", editedAction }] } }), given);

  await saveFixture(build("50") as never, { threadId: "t", checkpointer, file, redact });
  expect(readFileSync(file, "utf8")).not.toMatch(/ada@|bob@/);
  expect(await replay(build("50") as never, { fixture: file })).toMatchObject({
    differences: [],
    skipped: [],
    modelCalls: 2,
  });
  expect((await replay(build("80") as never, { fixture: file })).difference?.detail).toContain(
    "+ Refund up to 80 euros.",
  );
});

test("tasks, signals and answers are found again when different texts are redacted to the same", async () => {
  const file = join(folder, "entrypoint.json");
  const mail = task("mail", async (to: string) => `sent to ${to}`);
  const model = scriptedModel(([asked]) => `Dear ${asked?.text}`);
  const build = (copy = "") =>
    entrypoint("mailing", async (people: Record<string, string>) => {
      const sent = await Promise.all(Object.values(people).map((to) => mail(to + copy)));
      const { text } = await model.invoke(people.first as string);
      return [sent, text, interrupt(people), await waitFor(`reply:${people.first}`)];
    });
  const given = { ...config, checkpointer: new MemorySaver() };
  await build().sendSignal(given, "reply:ada@example.com", { "ada@example.com": new Set(["cy@example.com"]) });
  await build().invoke({ first: "ada@example.com", second: "bob@example.com" }, given);
  await build().invoke(new Command({ resume: "Not bob@example.com" }), given);

  await saveFixture(build(), { threadId: "t", checkpointer: given.checkpointer, file, redact });
  expect(readFileSync(file, "utf8")).not.toContain("example.com");
  expect(messagesOf(await replay(build(), { fixture: file }))).toEqual([]);
  expect((await replay(build(", cc"), { fixture: file })).difference?.kind).toBe("arguments");
});

test("a redaction that changes a route is refused, and no file is written", async () => {
  const file = join(folder, "refused.json");
  const graph = new StateGraph(Annotation.Root({ from: Annotation<string> }))
    .addNode("staff", () => ({}))
    .addConditionalEdges(START, ({ from }) => (from.endsWith("@example.com") ? "staff" : "__end__"))
    .compile({ checkpointer: new MemorySaver() });
  await graph.invoke({ from: "ada@example.com" }, config);
  await expect(saveFixture(graph, { threadId: "t", file, redact })).rejects.toThrow(/was not saved.*went to "staff"/s);
  expect(existsSync(file)).toBe(false);
});

test("a fixture keeps each state as a change, and a long prompt once", async () => {
  const file = join(folder, "long.json");
  const agent = shopAgent({ prompt: PROMPT.repeat(100) });
  const checkpointer = new MemorySaver();
  for (let round = 0; round < 10; round++) await chat(agent, { checkpointer });
  expect(await saveFixture(agent as never, { threadId: "t", checkpointer, file })).toMatchObject({ modelCalls: 40 });
  expect(readFileSync(file).length / 20).toBeLessThan(7000);
  expect(await replay(agent as never, { fixture: file })).toMatchObject({ differences: [], modelCalls: 40 });
});

test.each([
  ["{", /Cannot read the fixture/],
  ["[]", /It is no fixture/],
  ['{"pawlFixture":2}', /A newer Pawl/],
])("the file %s is refused", async (text, message) => {
  const fixture = join(folder, "bad.json");
  writeFileSync(fixture, text);
  await expect(replay(shopAgent() as never, { fixture })).rejects.toThrow(message);
});

test("the last threads are grouped by their differences, and one that cannot be replayed is listed", async () => {
  const checkpointer = new MemorySaver();
  const totals = { old: 70, a: 70, b: 20, c: 60, d: 500, e: 70 };
  for (const [thread_id, total] of Object.entries(totals)) {
    const durability = thread_id === "e" ? "exit" : "sync";
    await orderGraph().invoke({ items: [total] }, { configurable: { thread_id }, checkpointer, durability });
  }
  const graph = orderGraph({ limit: 50, add: (a: number, b: number) => Math.min(a + b, 200) }) as never;
  const { reports, groups, failures } = await replayThreads(graph, { checkpointer, filter: (id) => id !== "old" });
  expect(reports).toHaveLength(4);
  expect(groups.map(({ difference, threadIds }) => [difference.summary, threadIds.toSorted()])).toEqual([
    ['It goes to "review", and went to "ship".', ["a", "c"]],
    ['The state key "total" gets another value from its reducer.', ["d"]],
  ]);
  expect(failures).toMatchObject([{ threadId: "e", code: "NOTHING_TO_REPLAY" }]);
  const two = await replayThreads(graph, { checkpointer, last: 2 });
  expect(two.reports.length + two.failures.length).toBe(2);
});
