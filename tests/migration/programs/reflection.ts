import { AIMessage, AIMessageChunk, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { ChatPromptTemplate, MessagesPlaceholder } from "@langchain/core/prompts";
import { Annotation, END, MemorySaver, messagesStateReducer, START, StateGraph } from "@langchain/langgraph";
import { llm } from "./client.ts";

const chainOf = (system: string) =>
  ChatPromptTemplate.fromMessages([["system", system], new MessagesPlaceholder("messages")]).pipe(llm);
const essayChain = chainOf("You write essays.");
const reflectChain = chainOf("You grade essays.");

const State = Annotation.Root({
  messages: Annotation<BaseMessage[]>({ reducer: messagesStateReducer, default: () => [] }),
  critiques: Annotation<BaseMessage[]>({ reducer: (x, y) => x.concat(y) }),
});

const generationNode = async (state: typeof State.State) => {
  const { messages } = state;
  return { messages: [await essayChain.invoke({ messages })] };
};

const reflectionNode = async (state: typeof State.State) => {
  const { messages } = state;
  const clsMap: Record<"ai" | "human", new (content: string) => BaseMessage> = { ai: HumanMessage, human: AIMessage };
  const translated = [
    messages[0],
    ...messages.slice(1).map((msg) => new clsMap[msg._getType() as "ai" | "human"](msg.content.toString())),
  ];
  const res = await reflectChain.invoke({ messages: translated });
  return { messages: [new HumanMessage({ content: res.content })], critiques: [res] };
};

const shouldContinue = (state: typeof State.State) => (state.messages.length > 4 ? END : "reflect");

const workflow = new StateGraph(State)
  .addNode("generate", generationNode)
  .addNode("reflect", reflectionNode)
  .addEdge(START, "generate");

workflow.addConditionalEdges("generate", shouldContinue).addEdge("reflect", "generate");

const app = workflow.compile({ checkpointer: new MemorySaver() });
const config = { configurable: { thread_id: "my-thread" } };

const stream = await app.stream(
  { messages: [new HumanMessage({ content: "Write about The Little Prince." })] },
  { ...config, streamMode: "messages" },
);
for await (const [message, metadata] of stream) {
  if (AIMessageChunk.isInstance(message) && message.content) console.log(metadata.langgraph_node, message.content);
}

const snapshot = await app.getState(config);
console.log(snapshot.values.messages.map((msg: BaseMessage) => `${msg.getType()}: ${msg.content}`));
console.log(snapshot.values.critiques.map((msg: BaseMessage) => msg.text));
console.log(snapshot.next, snapshot.metadata?.step);
