import { randomUUID } from "node:crypto";
import { Annotation, type CompiledStateGraph, Send, START, StateGraph } from "@pawl/graph";
import { AIMessage, MessagesAnnotation } from "@pawl/messages";
import { MemorySaver } from "@pawl/savers";
import { threadTrace } from "@pawl/trace";
import { Command, createReactAgent, createSupervisor, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, it } from "vitest";
import { traced } from "../fixtures/traced.ts";
import { foldAll } from "../model/fold.ts";
import { branchThrough, titleOf } from "../model/steps.ts";
import { type Comparison, compareBranches, type Side } from "./comparison.ts";

const State = Annotation.Root({
  given: Annotation<unknown>,
  made: Annotation<unknown>,
  log: Annotation<unknown[]>({ reducer: (all, more) => all.concat(more), default: () => [] }),
});

async function sideOf(
  graph: Pick<CompiledStateGraph, "getGraph" | "invoke">,
  input: object = { given: 1 },
): Promise<Side> {
  const { config, view } = traced(graph);
  await graph.invoke(input, config);
  return view();
}

/** A graph whose nodes run in turn, and return the given updates. */
function chain(updates: Record<string, object>) {
  const nodes = Object.entries(updates).map(([name, update]): [string, () => object] => [name, () => update]);
  return new StateGraph(State)
    .addSequence(nodes)
    .addEdge(START, nodes[0]?.[0] as string)
    .compile();
}

const told = ({ rows }: Comparison): string[] =>
  rows.map(({ left, right, differs, contrasts }) => {
    const [a, b] = [left, right].map((placed) => (placed ? titleOf(placed.step) : "-"));
    return `${a} ${differs ? "≠" : "="} ${b}${contrasts.map(({ label, section }) => `: ${label || section}`).join("")}`;
  });

it("aligns steps around those that one side lacks, and tells a difference only where it was made", async () => {
  const left = await sideOf(chain({ a: { log: [1] }, b: { log: [2] }, pay: {}, d: { log: [4] } }));
  const right = await sideOf(
    chain({ a: { log: [1] }, more: { log: [9] }, b: { log: [2] }, deny: {}, d: { log: [4] } }),
  );
  const comparison = compareBranches(left, right);
  expect(told(comparison)).toEqual([
    "Input = Input",
    "a = a",
    "- ≠ more: Added to log",
    "b = b",
    "pay ≠ deny",
    "d = d",
  ]);
  expect(comparison.outcome).toMatchObject([{ label: "log", left: [1, 2, 4], right: [1, 9, 2, 4] }]);
});

it("takes new ids and readings of the clock for equal, but not other dates or ids that were given", async () => {
  const fresh = (day: number) => {
    const now = Date.now() + day;
    const made = {
      [randomUUID()]: 1,
      id: randomUUID(),
      at: new Date(now),
      ms: now,
      text: `At ${new Date(now).toISOString()}`,
    };
    return chain({ stamp: { made }, plan: { log: [new Date(2001, 1, day)] } });
  };
  const [left, right] = [
    await sideOf(fresh(1), { given: randomUUID() }),
    await sideOf(fresh(2), { given: randomUUID() }),
  ];
  expect(told(compareBranches(left, right))).toEqual([
    "Input ≠ Input: given",
    "stamp = stamp",
    "plan ≠ plan: Added to log",
  ]);
});

it("tells apart two choices among ids that both sides know", async () => {
  const ids = [randomUUID(), randomUUID()];
  const choosing = (at: number) => sideOf(chain({ list: { log: ids }, pick: { made: ids[at] } }));
  expect(told(compareBranches(await choosing(0), await choosing(1))).at(-1)).toBe("pick ≠ pick: made");
});

it("finds the one Send, inside a subgraph, that wrote something else", async () => {
  const fanOut = (odd: number) => {
    const inner = new StateGraph(State)
      .addNode("price", ({ given }) => ({ made: given === 2 ? odd : given }))
      .addEdge(START, "price")
      .compile();
    return new StateGraph(State)
      .addNode("each", async (state) => void (await inner.invoke(state)))
      .addConditionalEdges(START, () => [1, 2, 3].map((given) => new Send("each", { given })), ["each"])
      .compile();
  };
  const { rows } = compareBranches(await sideOf(fanOut(2)), await sideOf(fanOut(-999)));
  expect(rows.flatMap(({ contrasts }) => contrasts)).toEqual([
    {
      section: "Tasks",
      label: "each › price",
      sent: { given: 2 },
      left: { wrote: { made: 2 } },
      right: { wrote: { made: -999 } },
    },
  ]);
});

it("sets each Send against the one with its input, whatever their order", async () => {
  const fanOut = (order: number[], times: number) =>
    new StateGraph(State)
      .addNode("each", ({ given }) => ({ log: [Number(given) * times] }))
      .addConditionalEdges(START, () => order.map((given) => new Send("each", { given })), ["each"])
      .compile();
  const { rows } = compareBranches(await sideOf(fanOut([1, 2], 10)), await sideOf(fanOut([2, 1], 100)));
  expect(rows[1]?.contrasts.filter(({ section }) => section === "Tasks")).toMatchObject([
    { sent: { given: 1 }, left: { wrote: { log: [10] } }, right: { wrote: { log: [100] } } },
    { sent: { given: 2 }, left: { wrote: { log: [20] } }, right: { wrote: { log: [200] } } },
  ]);
});

it("tells a difference in the middle of two chats once, and then says that requests carry it", async () => {
  async function chat(second: string): Promise<Side> {
    const agent = createReactAgent({
      model: scriptedModel(() => "Yes."),
      tools: [],
      prompt: "Agree.",
      checkpointer: new MemorySaver(),
    });
    const { config, view } = traced(agent);
    for (const messages of ["One", second, "Three", "Four"]) await agent.invoke({ messages }, config);
    return view();
  }
  const { rows } = compareBranches(await chat("Two"), await chat("Deux"));
  expect(rows.flatMap(({ contrasts }) => contrasts)).toMatchObject([
    { left: { content: "Two" }, right: { content: "Deux" } },
  ]);
  expect(rows.map(({ carried }) => carried)).toEqual([false, false, false, true, false, true, false, true]);
});

it("sets an edited message against its original", async () => {
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("reply", () => ({ messages: [new AIMessage("Hello.")] }))
    .addEdge(START, "reply")
    .compile({ checkpointer: new MemorySaver() });
  const { config, view } = traced(graph);
  await graph.invoke({ messages: [{ role: "user", content: "Hi", id: "m" }] }, config);
  const { last } = view();
  const at = { thread_id: "t", checkpoint_id: last?.parent?.checkpointId };
  await graph.updateState({ ...config, configurable: at }, { messages: [{ role: "user", content: "Hey", id: "m" }] });
  await graph.invoke(null, config);
  const { thread, branch } = view();
  const comparison = compareBranches(
    { thread, branch: branchThrough(thread.steps.get(last?.id ?? "")) },
    { thread, branch },
  );
  expect(told(comparison)).toEqual(["Input = Input", "- ≠ State edited: Messages", "reply = reply"]);
  expect(comparison.rows[1]?.contrasts).toMatchObject([{ left: { content: "Hi" }, right: { content: "Hey" } }]);
});

it("finds nothing between a recorded team and a saved one that did the same, and follows another answer", async () => {
  const billing = createReactAgent({
    name: "billing",
    tools: [tool(() => "Refunded.", { name: "refund", needsApproval: true })],
    model: scriptedModel((sent) =>
      sent.at(-1)?.name === "refund" ? "Done." : { tool_calls: [{ name: "refund", args: {} }] },
    ),
  });
  const model = scriptedModel((sent) =>
    sent.length > 2 ? "Bye." : { tool_calls: [{ name: "transfer_to_billing", args: {} }] },
  );
  async function decided(type: string): Promise<{ recorded: Side; saved: Side }> {
    const checkpointer = new MemorySaver();
    const team = createSupervisor({ agents: [billing], model }).compile({ checkpointer });
    const { config, view } = traced(team);
    await team.invoke({ messages: "Refund me" }, config);
    await team.invoke(new Command({ resume: { decisions: [{ type }] } }), config);
    const thread = foldAll((await threadTrace(checkpointer, "t")).events);
    return { recorded: view(), saved: { thread, branch: branchThrough(thread.head) } };
  }
  const { recorded } = await decided("approve");
  const same = compareBranches(recorded, (await decided("approve")).saved);
  expect(told(same)).toEqual([
    "Input = Input",
    "supervisor = supervisor",
    "billing = billing",
    "supervisor = supervisor",
  ]);
  expect(same.incomplete).toBe(false);
  const other = compareBranches(recorded, (await decided("reject")).recorded);
  expect(told(other)[2]).toBe("billing ≠ billing: Answered: tools › refund");
});
