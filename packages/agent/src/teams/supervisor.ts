import { type Loose, newId } from "@pawl/base";
import { type CompiledStateGraph, END, START, type StateDefinition } from "@pawl/graph";
import { AIMessage, type BaseMessage, MessagesAnnotation } from "@pawl/messages";
import type { ChatModelLike } from "@pawl/models";
import { answer } from "@pawl/tools";
import { keysOf } from "../agent-state.ts";
import type { AgentState, AgentUpdate } from "../agent-types.ts";
import { AgentOptionError } from "../errors.ts";
import { checkKeys } from "../middleware/create-middleware.ts";
import type { AgentTool, AnyMiddleware } from "../middleware/types.ts";
import type { Prompt } from "../prompt.ts";
import { createReactAgent } from "../react-agent.ts";
import { createHandoffTool, handoffsOf, membersOf, slug, type TeamMember } from "./handoff.ts";
import { type TeamGraph, type TeamSchemas, teamGraph } from "./team-graph.ts";

/** Options of `createSupervisor`. `llm` or `model`, `prompt`, `tools` and `middleware` are the supervisor's own. */
export interface SupervisorOptions<Schema> extends TeamSchemas<Schema> {
  /** Named agents. The supervisor gets a handoff tool for each, described by the agent's `description`. */
  agents: readonly TeamMember[];
  llm?: ChatModelLike;
  model?: ChatModelLike;
  prompt?: Prompt<NoInfer<AgentState<Schema>>, Loose>;
  tools?: readonly AgentTool[];
  middleware?: readonly AnyMiddleware[];
  /** `"supervisor"` by default. */
  supervisorName?: string;
  /** What an agent adds to the shared history. Its last message by default. */
  outputMode?: "last_message" | "full_history";
}

const OPTIONS = [
  ...["agents", "llm", "model", "prompt", "tools", "middleware"],
  ...["stateSchema", "contextSchema", "supervisorName", "outputMode"],
];

/** A history that ended on an agent's reply would look to the supervisor's model like its own finished turn. */
function handBack(from: string, to: string): BaseMessage[] {
  const call = { id: newId(), name: `transfer_back_to_${slug(to)}`, args: {} };
  return [
    new AIMessage({ content: "", name: from, tool_calls: [call] }),
    answer(call, `Transferred back to ${to}.`, "success"),
  ];
}

/** A result is kept with its call. */
const lastTurn = (messages: BaseMessage[]): BaseMessage[] =>
  messages.slice(messages.findLastIndex(({ type }) => type !== "tool"));

/** An agent that hands work to others. Each hands back when it has answered, and the supervisor has the last word. */
export function createSupervisor<Schema extends StateDefinition = typeof MessagesAnnotation>(
  options: SupervisorOptions<Schema>,
): TeamGraph<AgentState<Schema>, AgentUpdate<Schema>> {
  checkKeys("createSupervisor", options, OPTIONS);
  const { agents, supervisorName = "supervisor", outputMode = "last_message", tools = [], ...own } = options;
  if (outputMode !== "last_message" && outputMode !== "full_history") {
    throw new AgentOptionError("outputMode", 'The outputMode must be "last_message" or "full_history".');
  }
  const members = membersOf("createSupervisor", agents);
  const handoffs = [...members].map(([agentName, { description }]) => createHandoffTool({ agentName, description }));
  const supervisor: CompiledStateGraph = createReactAgent({
    ...own,
    tools: [...tools, ...handoffs],
    name: supervisorName,
  } as never);
  const names = [supervisorName, ...members.keys()];
  const { graph, state } = teamGraph(MessagesAnnotation, options);
  const shared = keysOf(state);

  graph.addNode(supervisorName, supervisor, { ends: [...handoffsOf(supervisor, names), END] });
  graph.addEdge(START, supervisorName);
  for (const [name, member] of members) {
    const work = async (input: Loose): Promise<Loose> => {
      const output = await member.invoke(input);
      const said = outputMode === "full_history" ? output.messages : lastTurn(output.messages);
      const kept = Object.entries(output).filter(([key]) => Object.hasOwn(shared, key));
      return { ...Object.fromEntries(kept), messages: [...said, ...handBack(name, supervisorName)] };
    };
    graph.addNode(name, work, { subgraphs: [member], ends: handoffsOf(member, names) });
    graph.addEdge(name, supervisorName);
  }
  return graph as never;
}
