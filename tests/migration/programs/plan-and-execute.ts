import { HumanMessage } from "@langchain/core/messages";
import { ChatPromptTemplate } from "@langchain/core/prompts";
import { tool } from "@langchain/core/tools";
import {
  type ConditionalEdgeRouter,
  END,
  type GraphNode,
  type LangGraphRunnableConfig,
  ReducedValue,
  START,
  StateGraph,
  StateSchema,
} from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { z } from "zod";
import { llm } from "./client.ts";

const State = new StateSchema({
  input: z.string(),
  plan: z.array(z.string()).default(() => []),
  pastSteps: new ReducedValue(
    z.array(z.tuple([z.string(), z.string()])).default(() => []),
    { reducer: (x, y) => x.concat(y) },
  ),
  response: z.string().optional(),
});

const search = tool(async ({ query }) => `Found: ${query}`, {
  name: "search",
  description: "Search the web.",
  schema: z.object({ query: z.string() }),
});
const executor = createReactAgent({ llm, tools: [search] });

const planner = ChatPromptTemplate.fromTemplate("Plan for: {objective}").pipe(
  llm.withStructuredOutput(z.object({ steps: z.array(z.string()) }), { name: "plan" }),
);

const planStep: GraphNode<typeof State> = async (state, config) => {
  const plan = await planner.invoke({ objective: state.input }, config);
  return { plan: plan.steps };
};

async function executeStep(state: typeof State.State, config?: LangGraphRunnableConfig): Promise<typeof State.Update> {
  const [task = ""] = state.plan;
  config?.writer?.(`working on ${task}`);
  const { messages } = await executor.invoke({ messages: [new HumanMessage(task)] }, config);
  return { pastSteps: [[task, String(messages.at(-1)?.content)]], plan: state.plan.slice(1) };
}

const respond: typeof State.Node = async (state) => {
  const reply = await llm.invoke([{ role: "user", content: `Sum up: ${state.pastSteps.join("; ")}` }]);
  return { response: reply.text };
};

const shouldEnd: ConditionalEdgeRouter<typeof State, Record<string, unknown>, "agent" | "respond"> = (state) =>
  state.plan.length ? "agent" : "respond";

const app = new StateGraph(State)
  .addNode("planner", planStep)
  .addNode("agent", executeStep)
  .addNode("respond", respond)
  .addEdge(START, "planner")
  .addEdge("planner", "agent")
  .addConditionalEdges("agent", shouldEnd, ["agent", "respond"])
  .addEdge("respond", END)
  .compile();

const stream = await app.stream(
  { input: "Where is the winner from?" },
  { recursionLimit: 50, streamMode: ["updates", "custom"] },
);
for await (const [mode, chunk] of stream) console.log(mode, JSON.stringify(chunk));
