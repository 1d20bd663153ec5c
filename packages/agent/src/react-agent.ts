import {
  Annotation,
  type CompiledStateGraph,
  END,
  extendState,
  type GraphNode,
  type Runtime,
  START,
  type StateDefinition,
  StateGraph,
} from "@pawl/graph";
import { type BaseMessage, coerceMessages, type Messages, type MessagesAnnotation } from "@pawl/messages";
import { toolsCondition } from "@pawl/tools";
import { contextOf, stateOf } from "./agent-state.ts";
import type { AgentContext, AgentState, AgentUpdate } from "./agent-types.ts";
import { PHASES } from "./middleware/create-middleware.ts";
import { install } from "./middleware/install.ts";
import type { ModelCallParts } from "./middleware/model-call.ts";
import { hookedModelNode, hookedToolNode } from "./middleware/nodes.ts";
import type { AnyMiddleware, JumpTarget } from "./middleware/types.ts";
import { modelNode } from "./model-node.ts";
import { offerChooser } from "./offer.ts";
import { type AgentNode, type CreateReactAgentParams, checkHooks, checkOptions, type LoopState } from "./options.ts";
import { promptRenderer } from "./prompt.ts";
import { afterReply, Routes } from "./routes.ts";
import { AnswerFormat } from "./structured/answer-format.ts";
import type { ResponseFormat } from "./structured/strategy.ts";
import { type AgentMethods, withAgentMethods } from "./teams/agent-tool.ts";
import { toolSearchMiddleware } from "./tool-search.ts";
import { toolsetOf } from "./toolset.ts";

type Graph<State, Update, Context> = AgentMethods<State, Update, Context> &
  CompiledStateGraph<State, Update, AgentNode, Update, State, Context>;

/** The graph that `createReactAgent` returns. */
export type ReactAgent<
  Schema = typeof MessagesAnnotation,
  ContextSchema = undefined,
  Middleware = [],
  Format = undefined,
> = Graph<
  AgentState<Schema, Middleware, Format>,
  AgentUpdate<Schema, Middleware>,
  AgentContext<ContextSchema, Middleware>
>;

/** Only the `agent` node reads this key, so it stays out of the agent's input and output. */
const ModelInput = Annotation.Root({
  llmInputMessages: Annotation<BaseMessage[], Messages>({
    reducer: (_, messages) => coerceMessages(messages),
    default: () => [],
  }),
});

type LoopKeys = { State: LoopState; Update: AgentUpdate & typeof ModelInput.Update };
type Options = CreateReactAgentParams<typeof MessagesAnnotation, undefined, AnyMiddleware[], ResponseFormat>;

function partsOf(options: Options): ModelCallParts {
  const own = toolsetOf(options.tools ?? []);
  const given = options.middleware ?? [];
  // Innermost, so that other middleware sees every tool, and a search cannot bring back one that it withholds.
  const search = options.toolSearch && toolSearchMiddleware(own.node.tools, options.toolSearch);
  const { middleware, toolset } = install(search ? [given, search].flat() : given, own);
  const toolNames = toolset.node.tools.map(({ name }) => name);
  checkHooks(options, middleware.find((each) => PHASES.some((phase) => each[phase]))?.name);
  return {
    choose: offerChooser(options.llm ?? options.model, own),
    render: promptRenderer(options.prompt ?? options.systemPrompt),
    toolset,
    middleware,
    format: options.responseFormat === undefined ? undefined : new AnswerFormat(options.responseFormat, toolNames),
    name: options.name,
  };
}

/** Builds an agent that calls a model, runs the tools that it asks for, and repeats until it answers. */
export function createReactAgent<
  Schema extends StateDefinition = typeof MessagesAnnotation,
  ContextSchema extends StateDefinition | undefined = undefined,
  const Middleware extends readonly AnyMiddleware[] = [],
  const Format extends ResponseFormat | undefined = undefined,
>(
  options: CreateReactAgentParams<Schema, ContextSchema, Middleware, Format>,
): ReactAgent<Schema, ContextSchema, Middleware, Format>;
export function createReactAgent(given: object): unknown {
  checkOptions({ ...given });
  const options = given as Options;
  const { preModelHook, postModelHook, name } = options;
  const parts = partsOf(options);
  const { middleware, format, toolset } = parts;
  const plain = middleware.length === 0 && format === undefined;
  const routes = new Routes(toolset.node.tools, format !== undefined);
  const { state, open } = stateOf(options.stateSchema, middleware, format !== undefined);
  const entry = preModelHook ? "pre_model_hook" : "agent";
  const nodes: Record<JumpTarget, string> = { model: entry, tools: "tools", end: END };
  const router = (choose: (state: LoopState) => JumpTarget) => (now: LoopState, runtime: Runtime) =>
    nodes[routes.jumpOf(runtime) ?? choose(now)];

  const context = contextOf(options.contextSchema, middleware);
  const graph = new StateGraph<LoopKeys>({ state, input: open, output: open, context } as never);
  graph.addNode("tools", hookedToolNode(toolset.node, parts, routes) as GraphNode<LoopKeys>);
  if (preModelHook) {
    graph.addNode("pre_model_hook", preModelHook as GraphNode<LoopKeys>);
    graph.addEdge("pre_model_hook", "agent");
  }
  const callModel = plain ? modelNode(parts.choose, parts.render, name) : hookedModelNode(parts, routes);
  graph.addNode(
    "agent",
    callModel as GraphNode<LoopKeys>,
    preModelHook ? { input: extendState(state, ModelInput) } : {},
  );
  graph.addEdge(START, entry);

  if (postModelHook) {
    graph.addNode("post_model_hook", postModelHook as GraphNode<LoopKeys>);
    graph.addEdge("agent", "post_model_hook");
  }
  const replied = postModelHook ? "post_model_hook" : "agent";
  if (plain && !postModelHook) graph.addConditionalEdges("agent", toolsCondition, ["tools", END]);
  else graph.addConditionalEdges(replied, router(afterReply), ["tools", entry, END]);

  if (routes.mayEndAfterTools)
    graph.addConditionalEdges(
      "tools",
      router((now) => routes.afterTools(now)),
      [entry, END],
    );
  else graph.addEdge("tools", entry);

  const { checkpointer = options.checkpointSaver, interruptBefore, interruptAfter, store, description } = options;
  const compiled = graph.compile({ checkpointer, interruptBefore, interruptAfter, store, name, description });
  return withAgentMethods(compiled as never, toolset.node.tools);
}

/** `createReactAgent`, under LangChain's name. */
export const createAgent: typeof createReactAgent = createReactAgent;
