import { setTimeout as sleep } from "node:timers/promises";
import { Annotation, createAgent, Send, START, StateGraph, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";

const Batch = Annotation.Root({
  item: Annotation<number>,
  prices: Annotation<number[]>({ reducer: (a, b) => a.concat(b), default: () => [] }),
});

const pricing = new StateGraph(Batch)
  .addNode("fetch", () => ({}))
  .addNode("parse", async ({ item }) => {
    if (item !== 617) return { prices: [item] };
    await sleep(20);
    throw new Error("The price of item 617 is not a number");
  })
  .addEdge(START, "fetch")
  .addEdge("fetch", "parse")
  .compile();

/** Sends 1,000 items through a child graph, whose second node fails for one of them. */
export const batch = new StateGraph(Batch)
  .addNode("price", async ({ item }) => ({ prices: (await pricing.invoke({ item })).prices }))
  .addConditionalEdges(START, () => Array.from({ length: 1000 }, (_, item) => new Send("price", { item })), ["price"])
  .compile();

const usage = (tokens: number) => ({ input_tokens: tokens, output_tokens: 10, total_tokens: tokens + 10 });

const geocode = tool(({ place }) => sleep(150, `${place} is in Οδός Ερμού`), {
  name: "geocode",
  schema: z.object({ place: z.string() }),
});
const weather = tool(() => Promise.reject(new Error("Сервер недоступен")), { name: "weather" });

const guide = createAgent({
  tools: [geocode, weather],
  model: scriptedModel((messages) =>
    messages.at(-1)?.type === "human"
      ? {
          tool_calls: [
            { name: "weather", args: {} },
            { name: "geocode", args: { place: "Große Straße" } },
          ],
          usage_metadata: usage(100),
        }
      : { content: "東京の天気は分かりません。", usage_metadata: usage(900) },
  ),
});

/** Calls an agent, on a scripted model, between two nodes. One of its tools is slow, and the other fails. */
export const trip = new StateGraph(Annotation.Root({ city: Annotation<string>, advice: Annotation<string> }))
  .addNode("plan", () => ({ city: "İzmir" }))
  .addNode("ask", async () => ({ advice: (await guide.invoke({ messages: "Where to?" })).messages.at(-1)?.text }))
  .addNode("pack", () => ({}))
  .addEdge(START, "plan")
  .addEdge("plan", "ask")
  .addEdge("ask", "pack")
  .compile();
