import { ServerLink } from "./server-link.ts";
import { checkServers, type McpServer } from "./server-options.ts";
import { type McpTool, serverTool } from "./server-tool.ts";
import { loadSdk, Session } from "./session.ts";
import { toolNames } from "./tool-names.ts";

/** Open connections to MCP servers. */
export interface McpConnection extends AsyncDisposable {
  /** The tools of all the servers, as they were listed on connecting. */
  readonly tools: McpTool[];
  /** Ends every session, and resolves once the child processes are gone. Calls under way fail. */
  close(): Promise<void>;
}

async function toolsOf(links: readonly ServerLink[]): Promise<McpTool[]> {
  const lists = await Promise.all(
    links.map(async (link) => {
      // A list that changes between pages can name a tool twice.
      const distinct = new Map((await link.listTools()).map((definition) => [definition.name, definition]));
      return [...distinct.values()].map((definition) => ({ link, definition }));
    }),
  );
  const listed = lists.flat();
  const names = toolNames(
    listed.map(({ link, definition }) => ({
      server: link.name,
      prefix: link.server.prefix ?? "",
      name: definition.name,
    })),
  );
  return listed.map(({ link, definition }, at) => serverTool(link, definition, names[at] as string));
}

/** Connects to MCP servers, by name, and gives their tools. If one cannot be reached, none is left running. */
export async function connectMcp(servers: Record<string, McpServer>): Promise<McpConnection> {
  checkServers(servers);
  const sdk = await loadSdk();
  const links = Object.entries(servers).map(
    ([name, server]) => new ServerLink(name, server, () => new Session(sdk, server)),
  );
  async function close(): Promise<void> {
    await Promise.all(links.map((link) => link.close()));
  }
  try {
    return { tools: await toolsOf(links), close, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}
