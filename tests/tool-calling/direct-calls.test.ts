import { MessagesAnnotation, START, StateGraph } from "pawl";
import { expect, test } from "vitest";
import { langChainClients, server } from "./clients.ts";

test("importing pawl is enough to stream a LangChain client that a node calls itself", async () => {
  server.script(["One two three."]);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("talk", async () => void (await langChainClients["@langchain/openai"].invoke("Hi")))
    .addEdge(START, "talk")
    .compile();
  let text = "";
  for await (const [chunk] of await graph.stream({ messages: [] }, { streamMode: "messages" })) text += chunk.text;
  expect(text).toBe("One two three.");
});
