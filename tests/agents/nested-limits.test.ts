import {
  type AnyMiddleware,
  type BaseCheckpointSaver,
  createAgent,
  createMiddleware,
  createSupervisor,
  createSwarm,
  MemorySaver,
  MessagesAnnotation,
  modelCallLimitMiddleware,
  START,
  StateGraph,
  tokenLimitMiddleware,
  toolCallLimitMiddleware,
} from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { replay, scriptedModel } from "pawl/testing";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { calls, decide, hi, thread, till } from "./desk.ts";

type Agent = ReturnType<typeof createAgent>;
type Call = Parameters<typeof calls>[0];

const ASK: Call = ["inner", { task: "go" }];
const calling = (...list: Call[]) =>
  scriptedModel((messages) => (messages.at(-1)?.type === "human" ? calls(...list) : "Done."));
const usage_metadata = { input_tokens: 6, output_tokens: 4, total_tokens: 10 };

function limited(middleware: AnyMiddleware, options: object = { name: "inner" }) {
  const model = scriptedModel(() => ({ content: "Noted.", usage_metadata }));
  return { model, inner: createAgent({ model, middleware: [middleware], ...options }) as unknown as Agent };
}

const asNode = (inner: Agent, checkpointer: BaseCheckpointSaver) =>
  new StateGraph(MessagesAnnotation).addNode("inner", inner).addEdge(START, "inner").compile({ checkpointer });

const asTool = (inner: Agent, checkpointer?: BaseCheckpointSaver, list = [ASK]) =>
  createAgent({ model: calling(...list), tools: [inner.asTool()], checkpointer });

function inTeams(inner: Agent, checkpointer: BaseCheckpointSaver, keepsState?: true) {
  const team = createSwarm({ agents: [inner], defaultActiveAgent: "inner" });
  const agents = [team.compile({ name: "team", checkpointer: keepsState })];
  return createSupervisor({ agents, model: calling(["transfer_to_team"]) }).compile({ checkpointer });
}

describe.each([
  ["a tool", asTool],
  ["a node", asNode],
  ["a member of a team within a team", inTeams],
])("the threadLimit of an agent that is %s", (_, build) => {
  test.each([
    ["model calls", () => modelCallLimitMiddleware({ threadLimit: 2 })],
    ["tokens", () => tokenLimitMiddleware({ threadLimit: 15 })],
  ])("counts %s over the whole thread, and replays", async (_, middleware) => {
    const checkpointer = SqliteSaver.fromConnString(":memory:");
    const made: number[] = [];
    for (const thread_id of ["t", "t", "t", "t", "other"]) {
      const { model, inner } = limited(middleware());
      await build(inner, checkpointer).invoke(hi, { configurable: { thread_id } });
      made.push(model.calls.length);
    }
    expect(made).toEqual([1, 1, 0, 0, 1]);
    const report = await replay(build(limited(middleware()).inner, checkpointer), { threadId: "t" });
    expect(report).toMatchObject({ differences: [], skipped: [] });
  });

  test("counts a tool call once across an approval", async () => {
    const { paid, refund } = till(true);
    const middleware = [toolCallLimitMiddleware({ threadLimit: 2 })];
    const model = scriptedModel((messages) =>
      messages.at(-1)?.name === "refund" ? "Done." : calls(["refund", { amount: 1 }]),
    );
    const inner = createAgent({ name: "inner", model, tools: [refund], middleware }) as unknown as Agent;
    const graph = build(inner, new MemorySaver());
    for (let turn = 0; turn < 4; turn++) {
      if ((await graph.invoke(hi, thread)).__interrupt__) await graph.invoke(decide({ type: "approve" }), thread);
    }
    expect(paid).toEqual([1, 1]);
  });
});

test.each([[new MemorySaver()], [undefined]])("parallel calls of an agent share its threadLimit", async (saver) => {
  const { model, inner } = limited(modelCallLimitMiddleware({ threadLimit: 2 }));
  await asTool(inner, saver, [ASK, ASK, ASK, ASK]).invoke(hi, thread);
  expect(model.calls).toHaveLength(2);
});

test("agents without names that are different tools have their own counts", async () => {
  const middleware = modelCallLimitMiddleware({ threadLimit: 1 });
  const [a, b] = [limited(middleware, {}), limited(middleware, {})];
  const tools = [a.inner.asTool({ name: "a" }), b.inner.asTool({ name: "b" })];
  const model = calling(["a", { task: "go" }], ["b", { task: "go" }]);
  const agent = createAgent({ model, tools, checkpointer: new MemorySaver() });
  await agent.invoke(hi, thread);
  await agent.invoke(hi, thread);
  expect([a.model.calls.length, b.model.calls.length]).toEqual([1, 1]);
});

test("an inner team with checkpointer: true keeps its members' private state", async () => {
  const seen: number[] = [];
  const counter = createMiddleware({
    name: "counter",
    stateSchema: z.object({ _turns: z.number().default(0) }),
    beforeAgent: ({ _turns }) => ({ _turns: seen.push(_turns) }),
  });
  const graph = inTeams(limited(counter).inner, new MemorySaver(), true);
  for (let turn = 0; turn < 3; turn++) await graph.invoke(hi, thread);
  expect(seen).toEqual([0, 1, 2]);
});
