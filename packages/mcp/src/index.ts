export { connectMcp, type McpConnection } from "./connect.ts";
export { McpAuthorizationError, McpConnectionError, McpOptionError, McpRequestError, McpToolError } from "./errors.ts";
export type { McpMiddlewareOptions } from "./middleware.ts";
export type { McpElicitation, McpElicitationAnswer } from "./question.ts";
export type { McpRequestOptions } from "./resources-and-prompts.ts";
export type { McpHttpServer, McpServer, McpStdioServer } from "./server-options.ts";
export type { McpProgress } from "./server-tool.ts";
export { finishMcpSignIn } from "./sign-in.ts";
export type { McpArtifact } from "./tool-output.ts";
