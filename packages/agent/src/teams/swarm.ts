import type { Loose } from "@pawl/base";
import { Annotation, END, START, type StateDefinition } from "@pawl/graph";
import { MessagesAnnotation } from "@pawl/messages";
import type { AgentState, AgentUpdate } from "../builder/agent-types.ts";
import { checkKeys } from "../check-options.ts";
import { checkMember, handoffsOf, membersOf, type TeamMember } from "./handoff.ts";
import { type TeamGraph, type TeamSchemas, teamGraph } from "./team-graph.ts";

const SwarmState = Annotation.Root({
  ...MessagesAnnotation.spec,
  // Two agents that were handed the same turn may both hand it on.
  activeAgent: Annotation<string | undefined>({ reducer: (_, next) => next }),
});

/** Options of `createSwarm`. */
export interface SwarmOptions<Schema> extends TeamSchemas<Schema> {
  /** Named agents, with tools from `createHandoffTool`. */
  agents: readonly TeamMember[];
  /** The agent that a new thread starts with. */
  defaultActiveAgent: string;
}

type Active = { activeAgent?: string };

/** Agents that hand the conversation to each other. Each turn of a thread starts with the one that had it last. */
export function createSwarm<Schema extends StateDefinition = typeof MessagesAnnotation>(
  options: SwarmOptions<Schema>,
): TeamGraph<AgentState<Schema> & Active, AgentUpdate<Schema> & Active> {
  checkKeys("createSwarm", options, ["agents", "defaultActiveAgent", "stateSchema", "contextSchema"]);
  const { graph, members } = teamGraph(SwarmState, options, membersOf("createSwarm", options.agents));
  const names = [...members.keys()];
  const { defaultActiveAgent } = options;
  checkMember("The defaultActiveAgent is", defaultActiveAgent, names);
  for (const [name, member] of members)
    graph.addNode(name, member, { output: "updates", ends: [...handoffsOf(member, names), END] });
  graph.addConditionalEdges(START, (state: Loose): string => state.activeAgent ?? defaultActiveAgent, names);
  return graph as never;
}
