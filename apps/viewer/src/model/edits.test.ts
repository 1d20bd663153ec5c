import { Command, createAgent, interrupt, MemorySaver, MessagesAnnotation, START, StateGraph, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, it } from "vitest";
import * as z from "zod";
import { traced } from "../fixtures/traced.ts";
import { conversationAt } from "./conversation.ts";
import { editOfSpan } from "./edits.ts";
import { threadOf } from "./inner.ts";
import { interruptsOf } from "./steps.ts";
import { type Inner, type Step, walkSpans } from "./thread.ts";

const schema = z.object({ amount: z.number() });
const gated = tool(({ amount }) => `Paid ${amount}`, { name: "pay", schema, needsApproval: true });
const asking = tool(
  (args) => {
    const { decisions } = interrupt({ actionRequests: [{ name: "pay", args }], reviewConfigs: [] });
    return `Paid ${decisions[0].editedAction.args.amount}`;
  },
  { name: "pay", schema },
);

it.each([
  ["needs approval", gated],
  ["asks by itself", asking],
])("shows what ran when a tool that %s is edited in an inner agent, while another call waits", async (_, pay) => {
  const tool_calls = [1, 2].map((amount) => ({ name: "pay", args: { amount } }));
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("inner", createAgent({ model: scriptedModel([{ tool_calls }]), tools: [pay] }))
    .addEdge(START, "inner")
    .compile({ checkpointer: new MemorySaver() });
  const { config, view } = traced(graph);
  await graph.invoke({ messages: "Pay" }, config);
  const id = interruptsOf(view().last as Step)[1]?.id as string;
  const decisions = [{ type: "edit", editedAction: { name: "pay", args: { amount: 9 } } }];
  await graph.invoke(new Command({ resume: { [id]: { decisions } } }), config);

  const { thread, last } = view();
  const inside = threadOf(thread, [...thread.inners.values()][0] as Inner).head as Step;
  for (const step of [last as Step, inside]) {
    const calls = conversationAt(step, false).filter((entry) => entry.kind === "call");
    expect(calls.map(({ args, edit, result }) => [args, edit?.asked, result])).toEqual([
      [{ amount: 1 }, undefined, undefined],
      [{ amount: 9 }, { amount: 2 }, "Paid 9"],
    ]);
    expect([...walkSpans(step.tasks)].filter(([span]) => editOfSpan(span))).toHaveLength(1);
  }
});

it("keeps apart the calls of agents that work side by side and use the same ids", async () => {
  const calling = (calls: object[]) => scriptedModel([{ tool_calls: calls }, "Done."] as never);
  const payer = (name: string) =>
    createAgent({
      name,
      description: "Pays",
      tools: [gated],
      model: calling([{ id: "1", name: "pay", args: { amount: 1 } }]),
    }).asTool();
  const names = ["left", "right"];
  const boss = createAgent({
    tools: names.map(payer),
    model: calling(names.map((name, index) => ({ id: String(index + 1), name, args: { task: "Pay" } }))),
    checkpointer: new MemorySaver(),
  });
  const { config, view } = traced(boss);
  const calls = () => conversationAt(view().last as Step, false).filter((entry) => entry.kind === "call");
  await boss.invoke({ messages: "Pay" }, config);
  expect(calls().map(({ status }) => status)).toEqual(["waiting", "waiting", "waiting", "waiting"]);

  const id = interruptsOf(view().last as Step).find(({ from }) => from?.inner.name === "left")?.id as string;
  const decisions = [{ type: "edit", editedAction: { name: "pay", args: { amount: 9 } } }];
  await boss.invoke(new Command({ resume: { [id]: { decisions } } }), config);
  const rows = calls().map(({ name, by, args, result }) => [name, by, args, result]);
  expect(rows.slice(0, 2)).toEqual([
    ["left", "scripted", { task: "Pay" }, "Done."],
    ["right", "scripted", { task: "Pay" }, undefined],
  ]);
  // Either agent's model may reply first.
  expect(rows.slice(2).sort()).toEqual([
    ["pay", "left · scripted", { amount: 9 }, "Paid 9"],
    ["pay", "right · scripted", { amount: 1 }, undefined],
  ]);
  const edited = [...walkSpans((view().last as Step).tasks)].filter(([span]) => editOfSpan(span));
  expect(edited.map(([{ name, inner }]) => [name, inner?.name])).toEqual([["pay", "left"]]);
});
