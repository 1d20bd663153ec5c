import { describeIssues, isPlainObject, MAX_DELAY_MS } from "@pawl/base";
import * as z from "zod/v4";
import { McpOptionError } from "./errors.ts";

interface SharedOptions {
  /** Put before the name of each of the server's tools, as in `"github_"`. */
  prefix?: string;
  /** Milliseconds to wait for an answer. Progress restarts the time. Defaults to 60,000. */
  timeout?: number;
}

/** A server that runs as a child process. */
export interface McpStdioServer extends SharedOptions {
  /** The program. No shell is involved. */
  command: string;
  args?: string[];
  /** Added to a few harmless variables such as `PATH` and `HOME`. The rest of your environment is not passed on. */
  env?: Record<string, string>;
  cwd?: string;
  /** Where the server's log goes. Defaults to `"inherit"`. */
  stderr?: "inherit" | "ignore";
}

/** A server that is reached by streamable HTTP. */
export interface McpHttpServer extends SharedOptions {
  url: string | URL;
  headers?: Record<string, string>;
  /** Makes the requests, for a proxy or a token that changes. */
  fetch?: (url: string | URL, init?: RequestInit) => Promise<Response>;
}

/** How to reach one server. */
export type McpServer = McpStdioServer | McpHttpServer;

const strings = z.record(z.string(), z.string()).optional();
const shared = { prefix: z.string().optional(), timeout: z.number().positive().max(MAX_DELAY_MS).optional() };

const STDIO = z.strictObject({
  ...shared,
  command: z.string().min(1),
  args: z.array(z.string()).optional(),
  env: strings,
  cwd: z.string().optional(),
  stderr: z.enum(["inherit", "ignore"]).optional(),
});

const HTTP = z.strictObject({
  ...shared,
  url: z.coerce.string().pipe(z.url({ protocol: /^https?$/ })),
  headers: strings,
  fetch: z.function().optional(),
});

/** Throws unless every server is described well, so that none is started for a list that cannot work. */
export function checkServers(servers: Record<string, McpServer>): void {
  const usage = "Give each server a name, as in connectMcp({ files: { command, args }, search: { url } }).";
  if (!isPlainObject(servers) || !Object.values(servers).every(isPlainObject)) throw new McpOptionError(usage);
  for (const [name, server] of Object.entries(servers)) {
    const { error } = ("url" in server ? HTTP : STDIO).safeParse(server);
    if (error) throw new McpOptionError(`MCP server ${JSON.stringify(name)}: ${describeIssues(error.issues)}`);
  }
}
