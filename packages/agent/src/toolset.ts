import { type BindableTool, isProviderTool } from "@pawl/models";
import { isRunnableTool, type RunnableTool, ToolNode } from "@pawl/tools";
import { AgentOptionError } from "./errors.ts";

/** An agent's tools. */
export interface Toolset {
  /** Runs those that are not the provider's. */
  readonly node: ToolNode;
  /** All of them, to declare to a model. */
  readonly declared: readonly BindableTool[];
}

export function toolsetOf(tools: unknown): Toolset {
  if (tools instanceof ToolNode) return { node: tools, declared: tools.tools as BindableTool[] };
  if (!Array.isArray(tools)) {
    throw new AgentOptionError("tools", "`tools` must be a list, which may be empty, or Pawl's ToolNode.");
  }
  const local: RunnableTool[] = tools.filter((tool) => isRunnableTool(tool) || !tool || !isProviderTool(tool));
  return { node: new ToolNode(local), declared: [...tools] };
}
