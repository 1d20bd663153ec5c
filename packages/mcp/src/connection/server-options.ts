import type { AuthProvider, OAuthClientProvider } from "@modelcontextprotocol/client";
import { describeIssues, fieldsOf, isPlainObject, MAX_DELAY_MS } from "@pawl/base";
import * as z from "zod/v4";
import { McpOptionError } from "../errors.ts";

interface SharedOptions {
  /** Put before the name of each of the server's tools, as in `"github_"`. */
  prefix?: string;
  /** Milliseconds to wait for an answer. Progress restarts the time. Defaults to 60,000. */
  timeout?: number;
  /**
   * Lets the server ask a person for input during a call, as an interrupt. `resend` names the tools, by the server's
   * names or `true` for all, that are safe to call again if a server from before 2026-07-28 has lost the waiting call.
   */
  elicitation?: boolean | { resend: boolean | string[] };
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
  /** The SDK's OAuth client provider, or its `{ token, onUnauthorized }` for a bearer token that changes. */
  authProvider?: OAuthClientProvider | AuthProvider;
}

/** How to reach one server. */
export type McpServer = McpStdioServer | McpHttpServer;

const strings = z.record(z.string(), z.string()).optional();
const shared = {
  prefix: z.string().optional(),
  timeout: z.number().positive().max(MAX_DELAY_MS).optional(),
  elicitation: z
    .union([z.boolean(), z.strictObject({ resend: z.union([z.boolean(), z.array(z.string())]) })], {
      error: "Expected true, false or { resend }, with true or a list of tool names",
    })
    .optional(),
};

function isAuthProvider(value: unknown): boolean {
  const { token, tokens, clientInformation } = fieldsOf(value);
  return typeof token === "function" || (typeof tokens === "function" && typeof clientInformation === "function");
}

const STDIO = z.strictObject({
  ...shared,
  command: z.string().min(1),
  args: z.array(z.string()).optional(),
  env: strings,
  cwd: z.string().optional(),
  stderr: z.enum(["inherit", "ignore"]).optional(),
});

const HTTP = z
  .strictObject({
    ...shared,
    url: z.coerce.string().pipe(z.url({ protocol: /^https?$/ })),
    headers: strings,
    fetch: z.custom((value) => typeof value === "function", "Expected a function").optional(),
    authProvider: z.custom(isAuthProvider, "Expected an OAuthClientProvider, or { token() }").optional(),
  })
  .refine(
    ({ authProvider, headers = {} }) =>
      !authProvider || !Object.keys(headers).some((name) => /^authorization$/i.test(name)),
    "Give an authProvider or an authorization header, not both",
  );

/** Throws unless every server is described well, so that none is started for a list that cannot work. */
export function checkServers(servers: Record<string, McpServer>): void {
  const usage = "Give each server a name, as in connectMcp({ files: { command, args }, search: { url } }).";
  if (!isPlainObject(servers) || !Object.values(servers).every(isPlainObject)) throw new McpOptionError(usage);
  for (const [name, server] of Object.entries(servers)) {
    const { error } = ("url" in server ? HTTP : STDIO).safeParse(server);
    if (error) throw new McpOptionError(`MCP server ${JSON.stringify(name)}: ${describeIssues(error.issues)}`);
  }
}
