import {
  AIMessage,
  type BaseMessageLike,
  filterMessages,
  getBufferString,
  HumanMessage,
  type MessageType,
  SystemMessage,
  ToolMessage,
} from "@langchain/core/messages";
import {
  Annotation,
  type BaseCheckpointSaver,
  type ConditionalEdgeRouter,
  type ExtractStateType,
  type GraphNode,
  MemorySaver,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { z } from "zod";
import { llm } from "./client.ts";

const Input = Annotation.Root({ question: Annotation<string> });
const Output = Annotation.Root({ length: Annotation<number> });
const narrow = new StateGraph({ input: Input, output: Output })
  .addNode("measure", (state) => ({ length: state.question.length }))
  .addEdge(START, "measure")
  .compile();
narrow.name = "Measure";
console.log(narrow.name, await narrow.invoke({ question: "why" }));

const State = z.object({ text: z.string() });
const Context = z.object({ user: z.string() });
const sign: GraphNode<{ InputSchema: typeof State; OutputSchema: typeof State; ContextSchema: typeof Context }> = (
  state,
  runtime,
) => ({ text: `${state.text}, ${runtime.context?.user}` });
const route: ConditionalEdgeRouter<{ InputSchema: typeof State; Nodes: "shout" }> = () => "shout";
const checkpointer: BaseCheckpointSaver = new MemorySaver();
const signed = new StateGraph(State, { context: Context })
  .addNode("sign", sign)
  .addNode("shout", (state: ExtractStateType<typeof State>) => ({ text: state.text.toUpperCase() }))
  .addConditionalEdges({ source: START, path: () => "go", pathMap: { go: "sign" } })
  .addConditionalEdges("sign", route)
  .compile({ checkpointer });
console.log(await signed.invoke({ text: "hi" }, { configurable: { thread_id: "1" }, context: { user: "ada" } }));

const likes: BaseMessageLike[] = ["a", ["ai", "b"], { role: "user", content: "c" }, new HumanMessage("d")];
console.log((await llm.invoke(likes)).text);

const history = [
  new SystemMessage("Be brief."),
  new HumanMessage({ content: "Weather?", name: "ada", id: "1" }),
  new AIMessage({ content: "Looking.", tool_calls: [{ id: "c", name: "weather", args: { city: "Lyon" } }] }),
  new ToolMessage({ content: "Sunny", tool_call_id: "c", name: "weather" }),
];
const includeTypes: MessageType[] = ["ai"];
console.log(getBufferString(history));
console.log(getBufferString(filterMessages(history, { includeTypes, includeNames: ["ada"] }), "User", "Bot"));
console.log(getBufferString(filterMessages(history, { excludeTypes: [ToolMessage], excludeIds: ["1"] })));
