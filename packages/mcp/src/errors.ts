import { PawlError } from "@pawl/base";

/** The servers given to `connectMcp` are described wrongly. */
export class McpOptionError extends PawlError {
  override name = "McpOptionError";
  constructor(problem: string) {
    super("INVALID_MCP_OPTION", problem);
  }
}

/** A server could not be reached, went away, or has been closed. */
export class McpConnectionError extends PawlError {
  override name = "McpConnectionError";
  constructor(
    readonly server: string,
    problem: string,
    cause?: unknown,
  ) {
    const reason = cause instanceof Error ? ` (${cause.message})` : "";
    super("MCP_CONNECTION", `MCP server ${JSON.stringify(server)} ${problem}${reason}.`, { cause });
  }
}

/** A server wants credentials, or refused those that it got. The request did not run. */
export class McpAuthorizationError extends McpConnectionError {
  override name = "McpAuthorizationError";
  constructor(server: string, cause: unknown) {
    super(server, "needs authorization. Check its headers or authProvider, or finish the sign-in", cause);
  }
}

/** A server answered a request for resources or prompts with an error. */
export class McpRequestError extends PawlError {
  override name = "McpRequestError";
  constructor(
    readonly server: string,
    problem: string,
    options?: { cause?: unknown },
  ) {
    super("MCP_REQUEST_FAILED", `MCP server ${JSON.stringify(server)} ${problem}`, options);
  }
}

/** A server answered a call with an error. The message is the server's own. */
export class McpToolError extends PawlError {
  override name = "McpToolError";
  constructor(
    readonly server: string,
    readonly toolName: string,
    message: string,
    options?: { cause?: unknown },
  ) {
    super("MCP_TOOL_FAILED", message, options);
  }
}
