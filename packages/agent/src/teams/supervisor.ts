import { type Loose, toText } from "@pawl/base";
import {
  type CompiledStateGraph,
  END,
  getIdempotencyKey,
  previewUpdate,
  START,
  type StateDefinition,
} from "@pawl/graph";
import {
  AIMessage,
  answerToolCall,
  type BaseMessage,
  MessagesAnnotation,
  REMOVE_ALL_MESSAGES,
  RemoveMessage,
} from "@pawl/messages";
import type { ChatModelLike, PromptCaching } from "@pawl/models";
import type { AgentState, AgentUpdate } from "../builder/agent-types.ts";
import { createReactAgent } from "../builder/react-agent.ts";
import { slug } from "../builder/tool-names.ts";
import { checkKeys } from "../check-options.ts";
import { AgentOptionError } from "../errors.ts";
import type { Prompt } from "../loop/prompt.ts";
import type { AgentTool, AnyMiddleware } from "../middleware/types.ts";
import { createHandoffTool, handoffsOf, membersOf, type TeamMember } from "./handoff.ts";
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
  promptCaching?: PromptCaching;
  /** `"supervisor"` by default. */
  supervisorName?: string;
  /** What an agent adds to the shared history. Its last message by default. */
  outputMode?: "last_message" | "full_history";
}

const OPTIONS = [
  ...["agents", "llm", "model", "prompt", "tools", "middleware", "promptCaching"],
  ...["stateSchema", "contextSchema", "supervisorName", "outputMode"],
];

/**
 * The messages that hand control back. If the history ended with an agent's reply, the supervisor's model would take it
 * for its own.
 */
function handBack(from: string, to: string): BaseMessage[] {
  const call = { id: getIdempotencyKey(), name: `transfer_back_to_${slug(to)}`, args: {} };
  return [
    new AIMessage({ content: "", name: from, tool_calls: [call] }),
    answerToolCall(call, `Transferred back to ${to}.`, "success"),
  ];
}

/** A result is kept with its call. */
const lastTurn = (messages: BaseMessage[]): BaseMessage[] =>
  messages.slice(messages.findLastIndex(({ type }) => type !== "tool"));

/** If an agent has summarised the shared history, the write that applies that summary to the team's history. */
function summarisedHistory(given: BaseMessage[], final: BaseMessage[]): BaseMessage[] {
  const known = new Set(given.map(({ id }) => id));
  const summary = final.findLastIndex(
    ({ id, additional_kwargs }) => !known.has(id) && additional_kwargs?.lc_source === "summarization",
  );
  if (summary < 0) return [];
  const kept = final.filter(({ id }, index) => index === summary || known.has(id));
  // Remove messages by id, so that the reply of an agent that runs in parallel is kept.
  return [new RemoveMessage({ id: REMOVE_ALL_MESSAGES, additional_kwargs: { only: [...known] } }), ...kept];
}

/** Whether writing an agent's final value of a key would leave the team's state as it is. */
async function changesNothing(state: Loose, key: string, value: unknown): Promise<boolean> {
  const isCurrent = (other: unknown): boolean =>
    typeof other === typeof state[key] && toText(other) === toText(state[key]);
  try {
    return isCurrent(value) && isCurrent((await previewUpdate(state, { [key]: value }))[key]);
  } catch {
    // The key has a reducer that takes updates of another shape than its value.
    return false;
  }
}

/**
 * An agent that delegates to other agents. Each returns control when it has answered, and the supervisor gives the
 * final reply.
 */
export function createSupervisor<Schema extends StateDefinition = typeof MessagesAnnotation>(
  options: SupervisorOptions<Schema>,
): TeamGraph<AgentState<Schema>, AgentUpdate<Schema>> {
  checkKeys("createSupervisor", options, OPTIONS);
  const { agents, supervisorName = "supervisor", outputMode = "last_message", tools = [], ...own } = options;
  if (outputMode !== "last_message" && outputMode !== "full_history") {
    throw new AgentOptionError("outputMode", 'The outputMode must be "last_message" or "full_history".');
  }
  const workers = membersOf("createSupervisor", agents);
  const handoffs = [...workers].map(([agentName, { description }]) => createHandoffTool({ agentName, description }));
  const supervisor: CompiledStateGraph = createReactAgent({
    ...own,
    tools: [...tools, ...handoffs],
    name: supervisorName,
  } as never);
  const names = [supervisorName, ...workers.keys()];
  const { graph, members } = teamGraph(MessagesAnnotation, options, [[supervisorName, supervisor], ...workers]);

  graph.addNode(supervisorName, members.get(supervisorName) as CompiledStateGraph, {
    output: "updates",
    ends: [...handoffsOf(supervisor, names), END],
  });
  graph.addEdge(START, supervisorName);
  for (const name of workers.keys()) {
    const member = members.get(name) as CompiledStateGraph;
    const work = async (input: Loose): Promise<Loose> => {
      const output = await member.invoke(input);
      const said = outputMode === "full_history" ? output.messages : lastTurn(output.messages);
      const summarised = summarisedHistory(input.messages, output.messages);
      // Drop the keys that the agent did not change, as they would conflict with a parallel agent's writes.
      for (const key of Object.keys(output)) {
        if (key !== "messages" && (await changesNothing(input, key, output[key]))) delete output[key];
      }
      // Return the same output object, so that the engine passes the team's reducers only what the agent wrote.
      return Object.assign(output, { messages: [...summarised, ...said, ...handBack(name, supervisorName)] });
    };
    graph.addNode(name, work, { subgraphs: [member], ends: handoffsOf(member, names), runsInReplay: true });
    graph.addEdge(name, supervisorName);
  }
  return graph as never;
}
