import { didYouMean, PawlError } from "@pawl/base";

/** A tool, or a list of tools, is set up wrongly. Never shown to a model, which could not fix it. */
export class ToolDefinitionError extends PawlError {
  override name = "ToolDefinitionError";
  constructor(message: string, options?: { cause?: unknown }) {
    super("INVALID_TOOL", message, options);
  }
}

/** The arguments of a call do not fit the tool's schema. The tool did not run. */
export class ToolInputParsingException extends PawlError {
  override name = "ToolInputParsingException";
  constructor(
    readonly toolName: string,
    readonly problem: string,
  ) {
    super("INVALID_TOOL_ARGUMENTS", `Invalid arguments for tool "${toolName}": ${problem}`);
  }
}

/** A call arrived unusable, such as with cut-off JSON or for a tool that was not on offer. The tool did not run. */
export class InvalidToolCallError extends PawlError {
  override name = "InvalidToolCallError";
  constructor(
    readonly toolName: string,
    problem: string,
  ) {
    super("INVALID_TOOL_CALL", `The call to "${toolName}" was not run. ${problem}`);
  }
}

const MAX_LISTED_TOOLS = 50;

/** Tells a model which tools it can call in place of `name`. */
export function suggestTools(name: string, available: readonly string[]): string {
  if (available.length === 0) return "No tools are available.";
  const unlisted = available.length - MAX_LISTED_TOOLS;
  const list = available.slice(0, MAX_LISTED_TOOLS).join(", ") + (unlisted > 0 ? ` and ${unlisted} more` : "");
  return `Available tools: ${list}.${unlisted > 0 ? didYouMean(name, available) : ""}`;
}

/** A call names a tool that the ToolNode does not have. */
export class UnknownToolError extends PawlError {
  override name = "UnknownToolError";
  constructor(
    readonly toolName: string,
    readonly available: readonly string[],
  ) {
    super("UNKNOWN_TOOL", `Tool "${toolName}" not found. ${suggestTools(toolName, available)}`);
  }
}

/** A call exceeded the ToolNode's `timeout`. */
export class ToolTimeoutError extends PawlError {
  override name = "ToolTimeoutError";
  constructor(
    readonly toolName: string,
    readonly timeout: number,
  ) {
    super("TOOL_TIMEOUT", `Tool "${toolName}" did not finish within ${timeout} ms. It may still have had an effect.`);
  }
}

/** A tool returned something that cannot answer its call. Never shown to a model, which could not fix it. */
export class InvalidToolResultError extends PawlError {
  override name = "InvalidToolResultError";
  constructor(
    readonly toolName: string,
    problem: string,
  ) {
    super("INVALID_TOOL_RESULT", `Tool "${toolName}" ${problem}`);
  }
}

/** A ToolNode or `toolsCondition` was given a state that it cannot read tool calls from. */
export class ToolNodeInputError extends PawlError {
  override name = "ToolNodeInputError";
  constructor(message: string) {
    super("INVALID_TOOL_NODE_INPUT", message);
  }
}
