import type { CallToolResult, RequestOptions, Tool as ToolDefinition } from "@modelcontextprotocol/client";
import { McpConnectionError, McpToolError } from "./errors.ts";
import type { McpServer } from "./server-options.ts";
import type { Session } from "./session.ts";

/** The way to one server. After a session is lost, the next call opens another; the call that was cut off is not repeated. */
export class ServerLink {
  readonly name: string;
  readonly server: McpServer;
  readonly #open: () => Session;
  #session: Session | undefined;
  #closing: Promise<void> | undefined;

  constructor(name: string, server: McpServer, open: () => Session) {
    this.name = name;
    this.server = server;
    this.#open = open;
  }

  async #connected(): Promise<Session> {
    if (this.#closing) throw new McpConnectionError(this.name, "has been closed. Call close() only after the last run");
    const session = this.#session?.alive ? this.#session : this.#open();
    this.#session = session;
    try {
      await session.ready;
      return session;
    } catch (cause) {
      await session.close();
      const check = "url" in this.server ? "url and headers" : "command and its log";
      throw new McpConnectionError(this.name, `could not be reached. Check its ${check}`, cause);
    }
  }

  /** The tools of every page of the server's list. */
  async listTools(): Promise<ToolDefinition[]> {
    const { client } = await this.#connected();
    if (!client.getServerCapabilities()?.tools) return [];
    try {
      return (await client.listTools(undefined, { timeout: this.server.timeout })).tools;
    } catch (cause) {
      throw new McpConnectionError(this.name, "did not list its tools", cause);
    }
  }

  async callTool(name: string, args: Record<string, unknown>, options: RequestOptions): Promise<CallToolResult> {
    const session = await this.#connected();
    try {
      const timing = { timeout: this.server.timeout, resetTimeoutOnProgress: true };
      return await session.client.callTool({ name, arguments: args }, { ...options, ...timing });
    } catch (cause) {
      options.signal?.throwIfAborted();
      if (await session.survived()) throw new McpToolError(this.name, name, (cause as Error).message, { cause });
      throw new McpConnectionError(
        this.name,
        `went away during a call to ${name}, which may have had an effect`,
        cause,
      );
    }
  }

  close(): Promise<void> {
    this.#closing ??= this.#session?.close() ?? Promise.resolve();
    return this.#closing;
  }
}
