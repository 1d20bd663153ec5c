import type { CallToolResult, Progress, RequestOptions, Tool as ToolDefinition } from "@modelcontextprotocol/client";
import type { ServerLink } from "../connection/server-link.ts";
import type { Session } from "../connection/session.ts";
import { McpToolError } from "../errors.ts";
import { failureText } from "./tool-output.ts";

/** A call of one of a server's tools. */
export interface ServerCall {
  readonly link: ServerLink;
  readonly definition: ToolDefinition;
  readonly args: Record<string, unknown>;
  readonly signal: AbortSignal;
  onprogress(progress: Progress): void;
}

/** What a call with elicitation does differently. */
interface Extras {
  params?: object;
  options?: RequestOptions;
  around?(session: Session, send: () => Promise<CallToolResult>): Promise<CallToolResult>;
}

/** Sends a call, and has the SDK check its result against the output schema that this session lists. */
export function callTool(call: ServerCall, { params, options, around }: Extras = {}): Promise<CallToolResult> {
  const { link, definition, args, signal, onprogress } = call;
  const { name } = definition;
  return link.request({
    what: `a call to ${name}`,
    hasEffects: true,
    signal,
    failed: (message, cause) => new McpToolError(link.name, name, message, { cause }),
    async send(session) {
      // Ignore a failure to list the tools. The call itself then hits the same problem, and reports it.
      const listed = await session.tools(Number.POSITIVE_INFINITY).catch(() => []);
      const toolDefinition = listed.find((tool) => tool.name === name) ?? definition;
      const timing = { timeout: link.server.timeout, resetTimeoutOnProgress: true };
      const all = { signal, onprogress, toolDefinition, ...timing, ...options };
      const send = () => session.client.callTool({ name, arguments: args, ...params }, all);
      return await (around ? around(session, send) : send());
    },
  });
}

/** The result, unless it reports a failure. */
export function unlessFailed({ link, definition }: ServerCall, result: CallToolResult): CallToolResult {
  if (result.isError) throw new McpToolError(link.name, definition.name, failureText(result));
  return result;
}
