import type { Loose } from "@pawl/base";
import { type CompiledStateGraph, extendState, type StateDefinition, StateGraph } from "@pawl/graph";
import { plainKeys, withoutKeys } from "../builder/agent-state.ts";
import { detailsOf } from "../builder/agent-tool.ts";

/** The keys that a team has besides its own, and the context of its runs. */
export interface TeamSchemas<Schema> {
  stateSchema?: Schema;
  contextSchema?: StateDefinition;
}

/** The builder that a team is returned as, to `compile()` with a checkpointer. */
export type TeamGraph<State, Update> = StateGraph<{ State: State; Update: Update }>;

/** An empty graph over a team's state, and the agents as they run in it, which keep their private state there. */
export function teamGraph(
  base: StateDefinition,
  { stateSchema, contextSchema }: TeamSchemas<StateDefinition>,
  agents: Iterable<readonly [string, CompiledStateGraph]>,
): { graph: TeamGraph<Loose, Loose>; members: Map<string, CompiledStateGraph> } {
  const members = new Map(agents);
  const privateKeys: string[] = [];
  for (const [name, agent] of members) {
    const key = `_private[${name}]`;
    const member = detailsOf(agent)?.keepingStateIn?.(key);
    if (member === undefined) continue;
    members.set(name, member);
    privateKeys.push(key);
  }
  const state = extendState(stateSchema ? extendState(base, stateSchema) : base, plainKeys(privateKeys));
  const open = withoutKeys(state, privateKeys);
  return { graph: new StateGraph({ state, input: open, output: open, context: contextSchema } as never), members };
}
