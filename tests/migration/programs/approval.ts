import { type AIMessage, type BaseMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import type { ToolCall } from "@langchain/core/messages/tool";
import { tool } from "@langchain/core/tools";
import {
  Command,
  END,
  INTERRUPT,
  InMemoryStore,
  interrupt,
  isInterrupted,
  MemorySaver,
  MessagesZodMeta,
  type Runtime,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { registry } from "@langchain/langgraph/zod";
import { z } from "zod";
import { llm } from "./client.ts";

const State = z.object({
  messages: z.array(z.custom<BaseMessage>()).register(registry, MessagesZodMeta),
  reviews: z.number().optional(),
});
const Context = z.object({ userId: z.string() });

const weather = tool(({ city }) => `Sunny in ${city}`, {
  name: "weather",
  description: "Look up the weather.",
  schema: z.object({ city: z.string() }),
});
const model = llm.bindTools([weather]);

const callModel = async (state: z.infer<typeof State>, runtime: Runtime<z.infer<typeof Context>>) => {
  const memories = await runtime.store?.search(["memories", runtime.context?.userId ?? ""]);
  const system = `You know: ${memories?.map((item) => item.value.text).join("\n")}`;
  return { messages: [await model.invoke([{ role: "system", content: system }, ...state.messages])] };
};

const review = async (state: z.infer<typeof State>): Promise<Command> => {
  const lastMessage = state.messages[state.messages.length - 1] as AIMessage;
  const toolCall = lastMessage.tool_calls?.at(-1) as ToolCall;
  const answer = interrupt<{ toolCall: ToolCall }, { action: string; data?: string }>({ toolCall });
  const reviews = (state.reviews ?? 0) + 1;
  if (answer.action === "continue") return new Command({ goto: "tools", update: { reviews } });
  const feedback = new ToolMessage({
    name: toolCall.name,
    content: answer.data ?? "",
    tool_call_id: toolCall.id ?? "",
  });
  return new Command({ goto: "model", update: { messages: [feedback], reviews } });
};

function route(state: z.infer<typeof State>): typeof END | "review" {
  const lastMessage = state.messages.at(-1) as AIMessage;
  return lastMessage.tool_calls?.length ? "review" : END;
}

const store = new InMemoryStore();
await store.put(["memories", "ada"], "home", { text: "Lives in Lyon" });

const graph = new StateGraph(State, Context)
  .addNode("model", callModel)
  .addNode("tools", new ToolNode([weather]))
  .addNode("review", review, { ends: ["tools", "model"] })
  .addEdge(START, "model")
  .addConditionalEdges("model", route, ["review", END])
  .addEdge("tools", "model")
  .compile({ checkpointer: new MemorySaver(), store });

const config = { configurable: { thread_id: "1" }, context: { userId: "ada" } };

const paused = await graph.invoke({ messages: [new HumanMessage("What is the weather?")] }, config);
if (isInterrupted<{ toolCall: ToolCall }>(paused)) console.log(paused[INTERRUPT][0]?.value?.toolCall.args);

await graph.invoke(new Command({ resume: { action: "feedback", data: "I meant Lyon." } }), config);
const state = await graph.getState(config);
console.log(state.next, state.tasks[0]?.interrupts.length);

for await (const event of await graph.stream(new Command({ resume: { action: "continue" } }), config)) {
  console.log(Object.keys(event));
}
const { values } = await graph.getState(config);
console.log(
  values.reviews,
  values.messages.map((message: BaseMessage) => message.content),
);
for await (const snapshot of graph.getStateHistory(config)) console.log(snapshot.next);
