export { connectMcp, type McpConnection } from "./connect.ts";
export { McpConnectionError, McpOptionError, McpToolError } from "./errors.ts";
export type { McpHttpServer, McpServer, McpStdioServer } from "./server-options.ts";
export type { McpArtifact } from "./tool-output.ts";
export type { McpProgress } from "./server-tool.ts";
