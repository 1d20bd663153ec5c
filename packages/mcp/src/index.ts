export { connectMcp, type McpConnection } from "./client/connect.ts";
export { McpAuthorizationError, McpConnectionError, McpOptionError, McpRequestError, McpToolError } from "./errors.ts";
export type { McpMiddlewareOptions } from "./tools/middleware.ts";
export type { McpElicitation, McpElicitationAnswer } from "./calls/question.ts";
export type { McpRequestOptions } from "./client/resources-and-prompts.ts";
export type { McpHttpServer, McpServer, McpStdioServer } from "./connection/server-options.ts";
export type { McpProgress } from "./tools/server-tool.ts";
export { finishMcpSignIn } from "./connection/sign-in.ts";
export type { McpArtifact } from "./calls/tool-output.ts";
