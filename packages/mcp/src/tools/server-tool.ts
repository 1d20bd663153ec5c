import { AsyncResource } from "node:async_hooks";
import type { Progress, Tool as ToolDefinition } from "@modelcontextprotocol/client";
import { fromJsonSchema, type JsonSchema } from "@pawl/base";
import type { MessageContent } from "@pawl/messages";
import { type Tool, type ToolRuntime, tool } from "@pawl/tools";
import { callTool, type ServerCall, unlessFailed } from "../calls/call-tool.ts";
import type { Elicitor } from "../calls/elicitor.ts";
import { toOutput } from "../calls/tool-output.ts";
import type { ServerLink } from "../connection/server-link.ts";

/** What the `custom` stream mode yields when a server reports progress. */
export interface McpProgress {
  type: "mcp_progress";
  server: string;
  /** The name that the model knows. */
  tool: string;
  toolCallId: string;
  progress: number;
  total?: number;
  message?: string;
}

export type McpTool = Tool<Record<string, unknown>, MessageContent>;

function canCheck(schema: JsonSchema): boolean {
  try {
    fromJsonSchema(schema);
    return true;
  } catch {
    return false;
  }
}

/** One of a server's tools, under `name`. */
export function serverTool(link: ServerLink, definition: ToolDefinition, name: string, elicitor?: Elicitor): McpTool {
  const server = link.name;

  async function call(args: Record<string, unknown>, runtime: ToolRuntime): Promise<ReturnType<typeof toOutput>> {
    const { signal, toolCallId } = runtime;
    const serverCall: ServerCall = {
      link,
      definition,
      args,
      signal,
      // Bind the async context, or progress would be attributed to whichever task opened the connection.
      onprogress: AsyncResource.bind(({ progress, total, message }: Progress) => {
        runtime.heartbeat();
        const report: McpProgress = { type: "mcp_progress", server, tool: name, toolCallId, progress, total, message };
        runtime.writer(report);
      }),
    };
    if (elicitor) return toOutput(await elicitor.call(serverCall, { server, tool: name, toolCallId }));
    return toOutput(unlessFailed(serverCall, await callTool(serverCall)));
  }

  const schema: JsonSchema = { properties: {}, ...definition.inputSchema };
  const made = tool(call, {
    name,
    description: definition.description ?? definition.title,
    // What cannot be checked here is left to the server. The model sees the whole schema either way.
    schema: canCheck(schema) ? schema : { type: "object" },
    responseFormat: "content_and_artifact",
    metadata: { mcp: { server, name: definition.name, annotations: definition.annotations } },
  });
  return Object.assign(made, { schema });
}
