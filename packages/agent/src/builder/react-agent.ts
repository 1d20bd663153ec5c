import {
  Annotation,
  type CompiledStateGraph,
  END,
  extendState,
  type GraphNode,
  START,
  type StateDefinition,
  StateGraph,
} from "@pawl/graph";
import { type BaseMessage, coerceMessages, type Messages, type MessagesAnnotation } from "@pawl/messages";
import { chatModel } from "@pawl/models";
import { toolsCondition } from "@pawl/tools";
import { modelChooser } from "../loop/choose-model.ts";
import type { LoopState } from "../loop/loop-state.ts";
import type { ModelCallParts } from "../loop/model-call.ts";
import { modelNode } from "../loop/model-node.ts";
import { PrivateState } from "../loop/private-state.ts";
import { promptRenderer } from "../loop/prompt.ts";
import { afterReply, Routes } from "../loop/routes.ts";
import { toolsNode } from "../loop/tools-node.ts";
import { toolsetOf } from "../loop/toolset.ts";
import { toolSearchMiddleware } from "../middleware/built-in/tool-search.ts";
import { PHASES } from "../middleware/create-middleware.ts";
import type { AnyMiddleware, JumpTarget } from "../middleware/types.ts";
import { AnswerFormat } from "../structured/answer-format.ts";
import type { ResponseFormat } from "../structured/strategy.ts";
import { contextOf, keysOf, plainKeys, stateOf, withoutKeys } from "./agent-state.ts";
import { type AgentMethods, withAgentMethods } from "./agent-tool.ts";
import type { AgentContext, AgentState, AgentUpdate } from "./agent-types.ts";
import { installMiddleware } from "./install-middleware.ts";
import { type AgentNode, type CreateReactAgentParams, checkHooks, checkOptions } from "./options.ts";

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

const RUNS_IN_REPLAY = { runsInReplay: true };

type LoopKeys = { State: LoopState; Update: AgentUpdate & typeof ModelInput.Update };
type Options = CreateReactAgentParams<typeof MessagesAnnotation, undefined, AnyMiddleware[], ResponseFormat>;

function partsOf(options: Options): ModelCallParts {
  const own = toolsetOf(options.tools ?? []);
  const given = options.middleware ?? [];
  // Innermost, so that other middleware sees every tool, and a search cannot bring back one that it withholds.
  const search = options.toolSearch && toolSearchMiddleware(own.node.tools, options.toolSearch);
  const source = options.llm ?? options.model;
  const { promptCaching } = options;
  const settings = (promptCaching ?? options.name) === undefined ? undefined : { promptCaching, speaker: options.name };
  // Binding checks the settings now, and not at the first call.
  const model = typeof source === "function" ? undefined : chatModel(source, settings);
  const isAnswerTool = (name: string): boolean => format?.toolNames.includes(name) === true;
  const { middleware, toolset } = installMiddleware(search ? [given, search].flat() : given, own, model, isAnswerTool);
  const toolNames = toolset.node.tools.map(({ name }) => name);
  checkHooks(options, middleware.find((each) => PHASES.some((phase) => each[phase]))?.name);
  const format = options.responseFormat === undefined ? undefined : new AnswerFormat(options.responseFormat, toolNames);
  return {
    choose: modelChooser(source, own),
    render: promptRenderer(options.prompt ?? options.systemPrompt),
    toolset,
    middleware,
    format,
    name: options.name,
    settings,
  };
}

/** With a `teamKey`, the agent takes its private state from that key of its input, and gives it back there. */
function buildAgent(options: Options, call: ModelCallParts, teamKey?: string): CompiledStateGraph {
  const { preModelHook, postModelHook, name } = options;
  const { middleware, format, toolset } = call;
  const { state: own, privateKeys } = stateOf(options.stateSchema, middleware, format !== undefined);
  const state = teamKey === undefined ? own : extendState(own, plainKeys([teamKey]));
  const open = withoutKeys(state, privateKeys);
  const entry = preModelHook ? "pre_model_hook" : "agent";
  const routes = new Routes(toolset.node.tools, format !== undefined, entry);
  const privateState = teamKey === undefined ? undefined : new PrivateState(teamKey, privateKeys);
  const parts = { ...call, routes, privateState, stateKeys: Object.keys(keysOf(state)) };
  const router =
    (choose: (state: LoopState) => JumpTarget) =>
    (now: LoopState): string =>
      routes.nodeOf(choose(now));

  const context = contextOf(options.contextSchema, middleware);
  const graph = new StateGraph<LoopKeys>({ state, input: open, output: open, context } as never);
  graph.addNode("tools", toolsNode(parts) as GraphNode<LoopKeys>);
  if (preModelHook) {
    graph.addNode("pre_model_hook", preModelHook as GraphNode<LoopKeys>, RUNS_IN_REPLAY);
    graph.addEdge("pre_model_hook", "agent");
  }
  graph.addNode(
    "agent",
    modelNode(parts) as GraphNode<LoopKeys>,
    preModelHook ? { ...RUNS_IN_REPLAY, input: extendState(state, ModelInput) } : RUNS_IN_REPLAY,
  );
  graph.addEdge(START, entry);

  if (postModelHook) {
    graph.addNode("post_model_hook", postModelHook as GraphNode<LoopKeys>, RUNS_IN_REPLAY);
    graph.addEdge("agent", "post_model_hook");
  }
  const mayCallAgain = middleware.length > 0 || format !== undefined || postModelHook !== undefined;
  const replied = postModelHook ? "post_model_hook" : "agent";
  if (mayCallAgain) graph.addConditionalEdges(replied, router(afterReply), ["tools", entry, END]);
  else graph.addConditionalEdges(replied, toolsCondition, ["tools", END]);

  const afterTools = router((now) => routes.afterTools(now));
  if (routes.mayEndAfterTools) graph.addConditionalEdges("tools", afterTools, [entry, END]);
  else graph.addEdge("tools", entry);

  const { checkpointer = options.checkpointSaver, interruptBefore, interruptAfter, store, description } = options;
  const { version, migrations } = options;
  const compiled = graph.compile({
    checkpointer,
    interruptBefore,
    interruptAfter,
    store,
    name,
    description,
    version,
    migrations,
  });
  return withAgentMethods(compiled as never, {
    tools: toolset.node.tools,
    keepingStateIn: privateKeys.length > 0 ? (key) => buildAgent(options, call, key) : undefined,
  });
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
  return buildAgent(options, partsOf(options));
}

/** `createReactAgent`, under LangChain's name. */
export const createAgent: typeof createReactAgent = createReactAgent;
