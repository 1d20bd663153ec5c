import type { AgentMiddleware } from "@pawl/agent";
import { ServerLink } from "../connection/server-link.ts";
import { checkServers, type McpServer } from "../connection/server-options.ts";
import { loadSdk } from "../sdk.ts";
import { type McpMiddlewareOptions, toolListMiddleware } from "../tools/middleware.ts";
import type { McpTool } from "../tools/server-tool.ts";
import { ToolCatalog } from "../tools/tool-catalog.ts";
import { type McpResourcesAndPrompts, resourcesAndPrompts } from "./resources-and-prompts.ts";

/** Open connections to MCP servers. */
export interface McpConnection extends McpResourcesAndPrompts, AsyncDisposable {
  /** The tools of all the servers, as they were listed on connecting. */
  readonly tools: McpTool[];
  /** Asks the servers for the tools that they have now. */
  listTools(): Promise<McpTool[]>;
  /** Middleware that gives an agent the servers' tools, and follows their changes. */
  middleware(options?: McpMiddlewareOptions): AgentMiddleware;
  /** Ends every session, and resolves once the child processes are gone. Calls under way fail. */
  close(): Promise<void>;
}

/** Connects to MCP servers, by name, and gives their tools. If one cannot be reached, none is left running. */
export async function connectMcp(servers: Record<string, McpServer>): Promise<McpConnection> {
  checkServers(servers);
  const sdk = await loadSdk();
  const links = Object.entries(servers).map(([name, server]) => new ServerLink(sdk, name, server));
  const catalog = new ToolCatalog(links);
  async function close(): Promise<void> {
    catalog.close();
    await Promise.all(links.map((link) => link.close()));
  }
  try {
    return {
      tools: await catalog.list(),
      listTools: () => catalog.list(),
      middleware: (options = {}) => toolListMiddleware(catalog, `mcp(${Object.keys(servers)})`, options),
      ...resourcesAndPrompts(links),
      close,
      [Symbol.asyncDispose]: close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
