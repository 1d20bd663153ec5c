export {
  connectMcp,
  type McpArtifact,
  type McpConnection,
  McpConnectionError,
  type McpHttpServer,
  McpOptionError,
  type McpProgress,
  type McpServer,
  type McpStdioServer,
  McpToolError,
} from "@pawl/mcp";
