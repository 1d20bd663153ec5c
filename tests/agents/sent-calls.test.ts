import { AIMessage, Command, MessagesAnnotation, Send, START, StateGraph, ToolNode } from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { expect, test } from "vitest";
import { answers, editTo, thread, till } from "./desk.ts";

test.each([
  ["with the state", true],
  ["alone", false],
])("edits of calls that parallel Sends delivered %s are all in the history", async (_, withState) => {
  const { paid, refund } = till(true);
  const tool_calls = [10, 20, 30].map((amount) => ({ id: `c${amount}`, name: "refund", args: { amount } }));
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("tools", new ToolNode([refund]))
    .addConditionalEdges(START, (state) =>
      tool_calls.map((call) => new Send("tools", { ...(withState && state), lg_tool_call: call })),
    )
    .compile({ checkpointer: SqliteSaver.fromConnString(":memory:") });
  const { __interrupt__ = [] } = await graph.invoke({ messages: [new AIMessage({ content: "", tool_calls })] }, thread);
  const decisions = [editTo(1), { type: "approve" }, editTo(3)];
  for (const [index, { id }] of __interrupt__.entries()) {
    await graph.invoke(new Command({ resume: { [id as string]: { decisions: [decisions[index]] } } }), thread);
  }
  const { messages } = (await graph.getState(thread)).values;
  expect(paid).toEqual([1, 20, 3]);
  expect(answers(messages)).toEqual(["paid 1", "paid 20", "paid 3"]);
  expect((messages[0] as AIMessage).tool_calls?.map(({ args }) => args.amount)).toEqual([1, 20, 3]);
  expect(messages).toHaveLength(4);
});
