import type { Loose } from "@pawl/base";
import { extendState, type StateDefinition, StateGraph } from "@pawl/graph";

/** The keys that a team has besides its own, and the context of its runs. */
export interface TeamSchemas<Schema> {
  stateSchema?: Schema;
  contextSchema?: StateDefinition;
}

/** The builder that a team is returned as, to `compile()` with a checkpointer. */
export type TeamGraph<State, Update> = StateGraph<{ State: State; Update: Update }>;

/** A team's state, and an empty graph over it. */
export function teamGraph(
  base: StateDefinition,
  { stateSchema, contextSchema }: TeamSchemas<StateDefinition>,
): { state: StateDefinition; graph: TeamGraph<Loose, Loose> } {
  const state = stateSchema ? extendState(base, stateSchema) : base;
  return { state, graph: new StateGraph({ state, context: contextSchema } as never) };
}
