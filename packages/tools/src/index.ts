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

// For the other packages.
export { suggestTools } from "./errors.ts";
export { isRunnableTool } from "./tool-list.ts";
export { latestTurn } from "./turn.ts";
