import {
  Annotation,
  type CompiledStateGraph,
  END,
  extendState,
  type GraphNode,
  type Loose,
  START,
  type StateDefinition,
  StateGraph,
} from "@pawl/graph";
import { type BaseMessage, coerceMessages, type Messages, MessagesAnnotation } from "@pawl/messages";
import { toolsCondition } from "@pawl/tools";
import { modelNode } from "./model-node.ts";
import { offerChooser } from "./offer.ts";
import {
  type AgentNode,
  type AgentState,
  type AgentUpdate,
  type ContextOf,
  type CreateReactAgentParams,
  checkOptions,
  type LoopState,
} from "./options.ts";
import { promptRenderer } from "./prompt.ts";
import { afterHook, afterTools } from "./routes.ts";
import { toolsetOf } from "./toolset.ts";

/** The graph that `createReactAgent` returns. */
export type ReactAgent<Schema = typeof MessagesAnnotation, ContextSchema = undefined> = CompiledStateGraph<
  AgentState<Schema>,
  AgentUpdate<Schema>,
  AgentNode,
  AgentUpdate<Schema>,
  AgentState<Schema>,
  ContextOf<ContextSchema>
>;

/** Only the `agent` node reads this key, so it stays out of the agent's input and output. */
const ModelInput = Annotation.Root({
  llmInputMessages: Annotation<BaseMessage[], Messages>({
    reducer: (_, messages) => coerceMessages(messages),
    default: () => [],
  }),
});

type LoopKeys = { State: LoopState; Update: AgentUpdate & typeof ModelInput.Update };

/** Builds an agent that calls a model, runs the tools that it asks for, and repeats until it answers. */
export function createReactAgent<
  Schema extends StateDefinition = typeof MessagesAnnotation,
  ContextSchema extends StateDefinition | undefined = undefined,
>(options: CreateReactAgentParams<Schema, ContextSchema>): ReactAgent<Schema, ContextSchema>;
export function createReactAgent(given: object): unknown {
  checkOptions({ ...given });
  const options = given as CreateReactAgentParams;
  const { stateSchema, contextSchema, preModelHook, postModelHook, name } = options;
  const toolset = toolsetOf(options.tools);
  const callModel = modelNode(
    offerChooser(options.llm ?? options.model, toolset),
    promptRenderer(options.prompt),
    name,
  );
  const state = stateSchema ? extendState(MessagesAnnotation, stateSchema) : MessagesAnnotation;
  const entry = preModelHook ? "pre_model_hook" : "agent";

  const graph = new StateGraph(state as LoopKeys, contextSchema as { State: Loose; Update: Loose } | undefined);
  graph.addNode("tools", toolset.node);
  if (preModelHook) {
    graph.addNode("pre_model_hook", preModelHook as GraphNode<LoopKeys>);
    graph.addEdge("pre_model_hook", "agent");
  }
  graph.addNode("agent", callModel, preModelHook ? { input: extendState(state, ModelInput) } : {});
  graph.addEdge(START, entry);

  if (postModelHook) {
    graph.addNode("post_model_hook", postModelHook as GraphNode<LoopKeys>);
    graph.addEdge("agent", "post_model_hook");
    graph.addConditionalEdges("post_model_hook", (now) => afterHook(now, entry), ["tools", entry, END]);
  } else {
    graph.addConditionalEdges("agent", toolsCondition, ["tools", END]);
  }

  const direct = new Set(toolset.node.tools.filter((tool) => tool.returnDirect).map((tool) => tool.name));
  if (direct.size === 0) graph.addEdge("tools", entry);
  else graph.addConditionalEdges("tools", (now) => afterTools(now, direct, entry), [entry, END]);

  const { checkpointer = options.checkpointSaver, interruptBefore, interruptAfter, store, description } = options;
  return graph.compile({ checkpointer, interruptBefore, interruptAfter, store, name, description });
}
