import { type AIMessage, type BaseMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import { ChatPromptTemplate, MessagesPlaceholder } from "@langchain/core/prompts";
import type { RunnableConfig } from "@langchain/core/runnables";
import { tool } from "@langchain/core/tools";
import { Annotation, Command, END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { z } from "zod";
import { llm } from "./client.ts";

const AgentState = Annotation.Root({
  ...MessagesAnnotation.spec,
  next: Annotation<string>({ reducer: (x, y) => y ?? x ?? END, default: () => END }),
});

const members = ["researcher", "writer"] as const;
const routingTool = {
  name: "route",
  description: "Select the next role.",
  schema: z.object({ next: z.enum([END, ...members]) }),
};

const supervisorChain = ChatPromptTemplate.fromMessages([
  ["system", "You manage these workers: {members}."],
  new MessagesPlaceholder("messages"),
]).pipe(llm.bindTools([routingTool], { tool_choice: "route" }));

async function supervisor(state: typeof AgentState.State): Promise<Command> {
  const reply = (await supervisorChain.invoke({ ...state, members: members.join(", ") })) as AIMessage;
  const next = reply.tool_calls?.[0]?.args.next;
  return new Command({ goto: next, update: { next } });
}

const search = tool(async ({ query }, config) => `${config.configurable?.user} found: ${query}`, {
  name: "search",
  description: "Search the web.",
  schema: z.object({ query: z.string() }),
});
const researcherAgent = createReactAgent({ llm, tools: [search], prompt: new SystemMessage("You research.") });

const researcher = async (state: typeof AgentState.State, config?: RunnableConfig) => {
  const result = await researcherAgent.invoke(state, config);
  const lastMessage = result.messages[result.messages.length - 1] as AIMessage;
  return { messages: [new HumanMessage({ content: lastMessage.content, name: "Researcher" })] };
};

const writer = async (state: typeof MessagesAnnotation.State, config: RunnableConfig) => {
  const messages: BaseMessage[] = [new SystemMessage("You write."), ...state.messages];
  messages.push(await llm.invoke(messages, config));
  return new Command({ goto: "supervisor", update: { messages: messages.slice(-1) } });
};

const graph = new StateGraph(AgentState)
  .addNode("supervisor", supervisor, { ends: [...members, END] })
  .addNode("researcher", researcher)
  .addNode("writer", writer, { ends: ["supervisor"] })
  .addEdge(START, "supervisor")
  .addEdge("researcher", "supervisor")
  .compile();

const result = await graph.invoke(
  { messages: [new HumanMessage("Report on pawls.")] },
  { recursionLimit: 100, configurable: { user: "ada" } },
);
for (const message of result.messages) console.log(message.getType(), message.name, message.content);
console.log(result.next);
