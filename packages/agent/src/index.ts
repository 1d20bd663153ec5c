export type { AgentState } from "./agent-types.ts";
export { AgentLimitError, AgentOptionError, ToolRetryError } from "./errors.ts";
export { createMiddleware } from "./middleware/create-middleware.ts";
export type {
  AgentMiddleware,
  AgentTool,
  AnyMiddleware,
  ModelCallHandler,
  ModelRequest,
  ToolCallHandler,
  ToolCallRequest,
} from "./middleware/types.ts";
export type { CreateReactAgentParams } from "./options.ts";
export { createAgent, createReactAgent, type ReactAgent } from "./react-agent.ts";
export {
  providerStrategy,
  type ResponseFormat,
  type ToolStrategyOptions,
  toolStrategy,
} from "./structured/strategy.ts";
export { dynamicSystemPromptMiddleware } from "./shipped/dynamic-prompt.ts";
export {
  type HumanInTheLoopMiddlewareConfig,
  humanInTheLoopMiddleware,
  type InterruptOnConfig,
} from "./shipped/human-in-the-loop.ts";
export { modelCallLimitMiddleware, tokenLimitMiddleware, toolCallLimitMiddleware } from "./shipped/limits.ts";
export {
  type ModelRetryMiddlewareConfig,
  modelFallbackMiddleware,
  modelRetryMiddleware,
} from "./shipped/model-failures.ts";
export { type SummarizationMiddlewareConfig, summarizationMiddleware } from "./shipped/summarization.ts";
export {
  type ToolErrorMiddlewareConfig,
  type ToolRetryMiddlewareConfig,
  toolErrorMiddleware,
  toolRetryMiddleware,
} from "./shipped/tool-failures.ts";
export { createHandoffTool } from "./teams/handoff.ts";
export { createSupervisor } from "./teams/supervisor.ts";
export { createSwarm } from "./teams/swarm.ts";
export type { ToolSearchOptions } from "./tool-search.ts";
