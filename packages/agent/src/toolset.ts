import { type BindableTool, isProviderTool } from "@pawl/models";
import { isRunnableTool, type RunnableTool, ToolNode, toolList } from "@pawl/tools";
import { AgentOptionError } from "./errors.ts";

/** An agent's tools. */
export interface Toolset {
  /** Runs those that are not the provider's. */
  readonly node: ToolNode;
  /** All of them, to declare to a model. */
  readonly declared: readonly BindableTool[];
}

export function toolsetOf(given: unknown): Toolset {
  if (given instanceof ToolNode) return { node: given, declared: given.tools as BindableTool[] };
  const tools: unknown = toolList(given as unknown[]);
  if (!Array.isArray(tools)) {
    throw new AgentOptionError("tools", "`tools` must be a list, a record of AI SDK tools, or Pawl's ToolNode.");
  }
  const local: RunnableTool[] = tools.filter((tool) => isRunnableTool(tool) || !tool || !isProviderTool(tool));
  return { node: new ToolNode(local), declared: [...tools] };
}
