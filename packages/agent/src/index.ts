export { AgentOptionError } from "./errors.ts";
export type { AgentState, CreateReactAgentParams } from "./options.ts";
export { createReactAgent, type ReactAgent } from "./react-agent.ts";
