export { type AiSdkTool, fromAiSdkTools, type ToolRecord } from "./define/ai-sdk-tools.ts";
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

// For the other packages.
export { suggestTools } from "./errors.ts";
export { isRunnableTool } from "./tool-list.ts";

export { toolList } from "./define/ai-sdk-tools.ts";
export type { Review } from "./approval/request.ts";
export type { ReviewPolicy } from "./approval/turn-review.ts";
export type { CallRequest } from "./call-request.ts";
export type { WrapToolCall } from "./node/call-runner.ts";

export { isFatal, isModelMistake } from "./node/error-handling.ts";
export { plainParameters } from "./define/parameters.ts";
export { extendToolNode } from "./node/tool-node.ts";

export { type Wrapper, wrap } from "./node/wrappers.ts";
