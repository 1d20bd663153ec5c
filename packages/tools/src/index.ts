export { type AiSdkTool, fromAiSdkTools, type ToolRecord, toolList } from "./define/ai-sdk-tools.ts";
export type {
  ActionRequest,
  Decision,
  DecisionType,
  HITLRequest,
  HITLResponse,
  ReviewConfig,
} from "./approval/decision.ts";
export type { ToolErrorHandling } from "./node/error-handling.ts";
export {
  InvalidToolCallError,
  InvalidToolResultError,
  ToolDefinitionError,
  ToolInputParsingException,
  ToolNodeInputError,
  ToolTimeoutError,
  UnknownToolError,
} from "./errors.ts";
export { type Injected, InjectedState, InjectedStore, InjectedToolCallId } from "./define/injected.ts";
export { type Tool, type ToolOptions, tool } from "./define/tool.ts";
export type { RunnableTool } from "./tool-list.ts";
export { ToolNode, type ToolNodeOptions } from "./node/tool-node.ts";
export type { ToolRuntime } from "./tool-runtime.ts";
export { toolsCondition } from "./node/tools-condition.ts";
export { createMemoryTools, type MemoryTools, type MemoryToolsOptions } from "./memory/memory-tools.ts";
export { ToolSearchError } from "./search/meaning-ranking.ts";
export { createToolIndex, type ToolIndex, type ToolIndexOptions } from "./search/tool-index.ts";

export type { Review } from "./approval/request.ts";
export type { ReviewPolicy } from "./approval/turn-review.ts";
export type { CallRequest } from "./call-request.ts";
export type { WrapToolCall } from "./node/call-runner.ts";

export { isFatalError } from "./node/error-handling.ts";
export { toolParameters } from "./define/parameters.ts";

export { type Wrapper, runWrapper } from "./node/wrappers.ts";
export { suggestTools } from "./errors.ts";
