import type { Loose, Schema } from "@pawl/base";
import { toText } from "@pawl/base";
import type { CompiledStateGraph, MermaidOptions, StreamOptions } from "@pawl/graph";
import { HumanMessage } from "@pawl/messages";
import { type RunnableTool, type Tool, type ToolOptions, type ToolRuntime, tool } from "@pawl/tools";
import * as z from "zod/v4";
import { AgentOptionError } from "../errors.ts";
import { asToolName } from "./tool-names.ts";

/** Options of `agent.asTool()`. */
export interface AgentToolOptions<State, Update, Input, Args>
  extends Pick<
    ToolOptions<string, NoInfer<Args>>,
    "description" | "needsApproval" | "approvalTimeout" | "returnDirect"
  > {
  /** The agent's name by default. */
  name?: string;
  /** The tool's arguments. `{ task: string }` by default. */
  schema?: Schema<Input, Args>;
  /** The agent's input. By default one human message: the task, or other arguments as JSON. */
  input?: (args: NoInfer<Args>, runtime: ToolRuntime) => Update | Promise<Update>;
  /** The tool's result. By default the agent's `structuredResponse`, or else the text of its last message. */
  output?: (state: State) => unknown;
}

/** What an agent has that other graphs do not. */
export interface AgentMethods<State, Update, Context> {
  /** A tool that gives this agent a task and returns its answer. Its interrupts and streams reach the calling run. */
  asTool<Input = { task: string }, Args = { task: string }>(
    options?: AgentToolOptions<State, Update, Input, Args>,
  ): Tool<Input>;
  /** The agent itself, which is a graph. It exists because LangChain's agents have a `graph` property. */
  readonly graph: this;
  /** The same as `getGraph().drawMermaid()`. */
  drawMermaid(options?: MermaidOptions): Promise<string>;
  /** The same agent, with defaults for the config of its runs. */
  withConfig(config: StreamOptions<Context>): this;
}

const Task = z.object({ task: z.string().describe("What to do, with everything needed to do it") });

const answerOf = ({ structuredResponse, messages }: Loose): unknown => structuredResponse ?? messages.at(-1)?.text;

function agentTool(agent: CompiledStateGraph, options: AgentToolOptions<Loose, Loose, Loose, Loose>): Tool<Loose> {
  const {
    name = agent.name && asToolName(agent.name),
    description = agent.description,
    schema = Task,
    input,
    output = answerOf,
    ...rest
  } = options;
  if (name === undefined)
    throw new AgentOptionError("name", "asTool() needs a name. Name the agent, or pass { name }.");
  async function delegate(args: Loose, runtime: ToolRuntime): Promise<unknown> {
    const given = input
      ? await input(args, runtime)
      : { messages: [new HumanMessage(toText(schema === Task ? args.task : args))] };
    return output(await agent.invoke(given, { signal: runtime.signal }));
  }
  const made = tool(delegate, { ...rest, name, description, schema: schema as Schema<Loose>, runsInReplay: true });
  return Object.assign(made, { graph: agent });
}

/** What a team needs to know of an agent. */
export interface AgentDetails {
  readonly tools: readonly RunnableTool[];
  /** For an agent with private state: the same agent, which keeps that state under a key of its parent graph. */
  readonly keepingStateIn: ((teamKey: string) => CompiledStateGraph) | undefined;
}

const details = new WeakMap<object, AgentDetails>();

/** Undefined for a graph that is no agent. */
export const detailsOf = (agent: object): AgentDetails | undefined => details.get(agent);

/** Makes a compiled graph an agent. */
export function withAgentMethods(
  graph: CompiledStateGraph,
  { tools, keepingStateIn }: AgentDetails,
): CompiledStateGraph {
  const configure = graph.withConfig.bind(graph);
  /** Options that were assigned on this agent also apply to its copy in a team. */
  const withAssigned = (copy: CompiledStateGraph): CompiledStateGraph => {
    const { name, checkpointer, store, cache, interruptBefore, interruptAfter, stepTimeout } = graph;
    return Object.assign(copy, { name, checkpointer, store, cache, interruptBefore, interruptAfter, stepTimeout });
  };
  details.set(graph, { tools, keepingStateIn: keepingStateIn && ((key) => withAssigned(keepingStateIn(key))) });
  Object.defineProperty(graph, "graph", { value: graph });
  return Object.assign(graph, {
    asTool: (options = {}) => agentTool(graph, options),
    drawMermaid: async (options?: MermaidOptions) => graph.getGraph().drawMermaid(options),
    withConfig: (config: StreamOptions) =>
      withAgentMethods(configure(config), {
        tools,
        keepingStateIn: keepingStateIn && ((teamKey) => keepingStateIn(teamKey).withConfig(config)),
      }),
  });
}
