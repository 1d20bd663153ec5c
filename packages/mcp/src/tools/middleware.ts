import type { AgentMiddleware } from "@pawl/agent";
import { checkOptions } from "@pawl/base";
import { McpOptionError } from "../errors.ts";
import type { McpTool } from "./server-tool.ts";
import type { ToolCatalog } from "./tool-catalog.ts";

/** Options of a connection's `middleware()`. */
export interface McpMiddlewareOptions {
  /** Picks the tools that the agent may use, of those that the servers have now or add later. By default, all. */
  filter?: (tool: McpTool) => boolean;
}

/** Keeps the tools that an agent offers and runs the same as those that the servers list. */
export function toolListMiddleware(catalog: ToolCatalog, name: string, options: McpMiddlewareOptions): AgentMiddleware {
  checkOptions(options, ["filter"], "mcp.middleware()", (message) => new McpOptionError(message));
  const { filter = () => true } = options;
  if (typeof filter !== "function") throw new McpOptionError("The filter of mcp.middleware() must be a function.");

  const byName = (tools: McpTool[]) => new Map(tools.filter((tool) => filter(tool)).map((tool) => [tool.name, tool]));

  return {
    name,
    forTools(toolNames) {
      const own = new Set(toolNames);
      return {
        async wrapModelCall(request, handler) {
          const current = byName(await catalog.current());
          const kept = request.tools.flatMap((tool): typeof request.tools =>
            catalog.owns(tool) ? [current.get(tool.name as string) ?? []].flat() : [tool],
          );
          // If the agent has a tool that the request lacks, other middleware removed it, so do not add it back.
          const taken = new Set([...own, ...kept.map((tool) => tool.name)]);
          const added = [...current.values()].filter((tool) => !taken.has(tool.name));
          return await handler({ ...request, tools: [...kept, ...added] });
        },
        async wrapToolCall(request, handler) {
          if (request.tool !== undefined && !catalog.owns(request.tool)) return await handler(request);
          const tool = byName(await catalog.current()).get(request.toolCall.name);
          return await handler(tool ? { ...request, tool } : request);
        },
      };
    },
  };
}
