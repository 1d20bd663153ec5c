export type { AgentState } from "./builder/agent-types.ts";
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
export type { CreateReactAgentParams } from "./builder/options.ts";
export { createAgent, createReactAgent, type ReactAgent } from "./builder/react-agent.ts";
export {
  providerStrategy,
  type ResponseFormat,
  type ToolStrategyOptions,
  toolStrategy,
} from "./structured/strategy.ts";
export { dynamicSystemPromptMiddleware } from "./middleware/built-in/dynamic-prompt.ts";
export {
  type HumanInTheLoopMiddlewareConfig,
  humanInTheLoopMiddleware,
  type InterruptOnConfig,
} from "./middleware/built-in/human-in-the-loop.ts";
export { type LargeResultOptions, largeResultMiddleware } from "./middleware/built-in/large-results.ts";
export {
  modelCallLimitMiddleware,
  tokenLimitMiddleware,
  toolCallLimitMiddleware,
} from "./middleware/built-in/limits.ts";
export {
  type ModelRetryMiddlewareConfig,
  modelFallbackMiddleware,
  modelRetryMiddleware,
} from "./middleware/built-in/model-failures.ts";
export { type SummarizationMiddlewareConfig, summarizationMiddleware } from "./middleware/built-in/summarization.ts";
export {
  type ToolErrorMiddlewareConfig,
  type ToolRetryMiddlewareConfig,
  toolErrorMiddleware,
  toolRetryMiddleware,
} from "./middleware/built-in/tool-failures.ts";
export { createHandoffTool } from "./teams/handoff.ts";
export { createSupervisor } from "./teams/supervisor.ts";
export { createSwarm } from "./teams/swarm.ts";
export type { ToolSearchOptions } from "./middleware/built-in/tool-search.ts";
