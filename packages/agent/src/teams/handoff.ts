import { didYouMean, type Loose } from "@pawl/base";
import { Command, type CompiledStateGraph, getParentKeys } from "@pawl/graph";
import { ToolMessage } from "@pawl/messages";
import { type Tool, tool } from "@pawl/tools";
import * as z from "zod/v4";
import { detailsOf } from "../builder/agent-tool.ts";
import { slug } from "../builder/tool-names.ts";
import { checkKeys } from "../check-options.ts";
import { AgentOptionError } from "../errors.ts";

/** An agent, or any compiled graph that has a name and a `messages` key. */
export type TeamMember = Pick<CompiledStateGraph, "name" | "description"> & {
  invoke(input: never, config?: never): Promise<unknown>;
};

/** Options of `createHandoffTool`. */
export interface HandoffToolOptions {
  /** The node of the parent graph that takes over. */
  agentName: string;
  /** `transfer_to_` and the agent's name by default. */
  name?: string;
  description?: string;
  /** Further keys to write in the parent graph, from the state of the agent that hands over. */
  updateState?: (state: Loose) => Loose;
}

/** A tool that passes the conversation to another agent of the parent graph, and sets its `activeAgent` if it has that key. */
export function createHandoffTool(options: HandoffToolOptions): Tool<Record<string, never>, Command> {
  checkKeys("createHandoffTool", options, ["agentName", "name", "description", "updateState"]);
  const { agentName, updateState } = options;
  if (typeof agentName !== "string") throw new AgentOptionError("agentName", "createHandoffTool needs an agentName.");
  const { name = `transfer_to_${slug(agentName)}`, description = `Hand the conversation to ${agentName}.` } = options;
  return tool(
    (_, { state, toolCallId }): Command => {
      const answer = new ToolMessage({ content: `Transferred to ${agentName}.`, name, tool_call_id: toolCallId });
      const active = getParentKeys()?.includes("activeAgent") ? { activeAgent: agentName } : undefined;
      const update = { ...updateState?.(state), ...active, messages: [...state.messages, answer] };
      return new Command({ graph: Command.PARENT, goto: agentName, update, withWrites: true });
    },
    { name, description, schema: z.object({}), metadata: { handoffTo: agentName } },
  );
}

/** Refuses a name that is no member's. */
export function checkMember(subject: string, name: string, names: readonly string[]): void {
  if (names.includes(name)) return;
  throw new AgentOptionError(
    "agents",
    `${subject} "${name}", which is not one of the agents.${didYouMean(name, names)}`,
  );
}

/** The members by name. Each needs its own. */
export function membersOf(owner: string, agents: readonly TeamMember[]): Map<string, CompiledStateGraph> {
  const named = Array.isArray(agents) ? agents.filter((agent) => agent?.name) : [];
  const members = new Map(named.map((agent) => [agent.name as string, agent as CompiledStateGraph]));
  if (members.size > 0 && members.size === agents.length) return members;
  throw new AgentOptionError("agents", `${owner} needs a list of agents, each with a name of its own.`);
}

/** The agents that a member has handoff tools for, all of which must be among `names`. */
export function handoffsOf(member: CompiledStateGraph, names: readonly string[]): string[] {
  const targets: string[] = (detailsOf(member)?.tools ?? []).flatMap(
    (each) => (each as Loose).metadata?.handoffTo ?? [],
  );
  for (const target of targets) checkMember(`Agent "${member.name}" hands over to`, target, names);
  return targets;
}
