import { MessagesAnnotation, START, StateGraph } from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, test } from "vitest";

test("a retry's tokens have a new message id, and only that message is in the node's update", async () => {
  const model = scriptedModel(["Wrong reply", "Right reply"]);
  async function answer({ messages }) {
    const reply = await model.invoke(messages);
    if (reply.text.startsWith("Wrong")) throw new Error("Try again");
    return { messages: [reply] };
  }
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("answer", answer, { retryPolicy: { initialInterval: 1, jitter: false } })
    .addEdge(START, "answer")
    .compile();
  const texts = new Map<string, string>();
  const kept = [];
  for await (const [mode, data] of await graph.stream({ messages: "Hi" }, { streamMode: ["messages", "updates"] })) {
    if (mode === "messages") texts.set(data[0].id, (texts.get(data[0].id) ?? "") + data[0].text);
    else kept.push(...data.answer.messages.map(({ id }) => texts.get(id)));
  }
  expect([[...texts.values()], kept]).toEqual([["Wrong reply", "Right reply"], ["Right reply"]]);
});
