export { type AiSdkTool, fromAiSdkTools, type ToolRecord } from "./ai-sdk-tools.ts";
export type {
  ActionRequest,
  Decision,
  DecisionType,
  HITLRequest,
  HITLResponse,
  ReviewConfig,
} from "./approval/decision.ts";
export type { ToolErrorHandling } from "./error-handling.ts";
export {
  InvalidToolCallError,
  InvalidToolResultError,
  ToolDefinitionError,
  ToolInputParsingException,
  ToolNodeInputError,
  ToolTimeoutError,
  UnknownToolError,
} from "./errors.ts";
export { type Injected, InjectedState, InjectedStore, InjectedToolCallId } from "./injected.ts";
export { type Tool, type ToolOptions, tool } from "./tool.ts";
export type { RunnableTool } from "./tool-list.ts";
export { ToolNode, type ToolNodeOptions } from "./tool-node.ts";
export type { ToolRuntime } from "./tool-runtime.ts";
export { toolsCondition } from "./tools-condition.ts";
export { createMemoryTools, type MemoryTools, type MemoryToolsOptions } from "./memory-tools.ts";
export { ToolSearchError } from "./search/meaning-ranking.ts";
export { createToolIndex, type ToolIndex, type ToolIndexOptions } from "./search/tool-index.ts";

// For the other packages.
export { suggestTools } from "./errors.ts";
export { isRunnableTool } from "./tool-list.ts";

export { toolList } from "./ai-sdk-tools.ts";
export type { Review } from "./approval/request.ts";
export type { ReviewPolicy } from "./approval/turn-review.ts";
export type { CallRequest } from "./call-request.ts";
export type { WrapToolCall } from "./call-runner.ts";

export { isFatal, isModelMistake } from "./error-handling.ts";
export { plainParameters } from "./parameters.ts";
export { extendToolNode } from "./tool-node.ts";

export { type Wrapper, wrap } from "./wrappers.ts";
