import { type BindableTool, isProviderTool } from "@pawl/models";
import { fromAiSdkTools, type RunnableTool, ToolNode, type ToolRecord } from "@pawl/tools";
import { isRecord } from "../check-options.ts";
import { AgentOptionError } from "../errors.ts";

/** An agent's tools. */
export interface Toolset {
  /** Runs those that are not the provider's. */
  readonly node: ToolNode;
  /** All of them, to declare to a model. */
  readonly declared: readonly BindableTool[];
}

/** Whether a tool has code to run here, and is not only a declaration. */
export const isInvokable = (tool: object): boolean => typeof (tool as Partial<RunnableTool>).invoke === "function";

/** Reads the `tools` option. */
export function toolsetOf(given: unknown): Toolset {
  if (given instanceof ToolNode) return { node: given, declared: given.tools as BindableTool[] };
  const tools: unknown = isRecord(given) && !isInvokable(given) ? fromAiSdkTools(given as ToolRecord) : given;
  if (!Array.isArray(tools)) {
    throw new AgentOptionError("tools", "`tools` must be a list, a record of AI SDK tools, or Pawl's ToolNode.");
  }
  const local: RunnableTool[] = tools.filter((tool) => !tool || isInvokable(tool) || !isProviderTool(tool));
  return { node: new ToolNode(local), declared: [...tools] };
}
