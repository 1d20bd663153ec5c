import * as langGraph from "@langchain/langgraph";
import * as pawl from "pawl";
import { replay } from "pawl/testing";
import { expect, onTestFinished, test } from "vitest";
import { copyOf } from "../formats/copy.ts";
import { openStorage } from "../formats/open.ts";
import { on, program } from "../formats/program.ts";
import { langGraphSaver, ours, runImport } from "../import/databases.ts";
import { newDatabase } from "../server/harness.ts";
import { messagesOf } from "./shop.ts";

test.each(["format-1.db", "format-1.sql"])("the threads in %s replay, and so does what they do next", async (file) => {
  const { saver, store } = openStorage(await copyOf(file));
  onTestFinished(async () => void (await Promise.all([saver.close(), store.stop()])));
  const { chat, support, calls } = program(saver);
  expect(await replay(chat, { threadId: "chat" })).toMatchObject({ differences: [], steps: 12 });

  await support.invoke(new pawl.Command({ resume: "approved" }), on("paused"));
  await support.invoke({ messages: "Thanks" }, on("paused"));
  calls.length = 0;
  const report = await replay(support, { threadId: "paused" });
  expect([messagesOf(report), calls]).toEqual([[], []]);
  expect(report.modelCalls).toBeGreaterThan(0);
  expect(report.skipped[0]?.reason).toContain("before threads kept");
});

function fanOut({ Annotation, StateGraph, Send, START }: pawl.Loose, limit: number, checkpointer: unknown): pawl.Loose {
  const State = Annotation.Root({ sum: Annotation({ reducer: (a: number, b: number) => a + b, default: () => 0 }) });
  return new StateGraph(State)
    .addNode("plan", () => ({ sum: 1 }))
    .addNode("work", ({ n }: pawl.Loose) => ({ sum: n }))
    .addNode("check", () => ({}))
    .addNode("review", () => ({}))
    .addEdge(START, "plan")
    .addConditionalEdges("plan", () => [2, 3].map((n) => new Send("work", { n })))
    .addEdge("work", "check")
    .addConditionalEdges("check", ({ sum }: pawl.Loose) => (sum > limit ? "review" : "__end__"))
    .compile({ checkpointer });
}

test("a thread from LangGraph.js has its routes checked", async () => {
  const { url, close } = await newDatabase("SQLite");
  onTestFinished(close);
  const theirs = await langGraphSaver(url);
  await fanOut(langGraph, 5, theirs.saver).invoke({ sum: 0 }, on("t"));
  await theirs.close();
  await runImport(url, url);
  const { saver } = ours(url);
  expect(messagesOf(await replay(fanOut(pawl, 5, saver) as never, { threadId: "t" }))).toEqual([]);
  const { difference } = await replay(fanOut(pawl, 9, saver) as never, { threadId: "t" });
  expect(difference?.summary).toBe('It goes to the end, and went to "review".');
});
