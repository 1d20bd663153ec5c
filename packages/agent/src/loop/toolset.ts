import { type BindableTool, isProviderTool } from "@pawl/models";
import { type RunnableTool, ToolNode, type ToolRecord, toolList } from "@pawl/tools";
import { isRecord } from "../check-options.ts";
import { AgentOptionError } from "../errors.ts";

/** An agent's tools. */
export interface Toolset {
  /** Runs those that are not the provider's. */
  readonly node: ToolNode;
  /** All of them, to declare to a model. */
  readonly declared: readonly BindableTool[];
  /** Those of `declared` that middleware brought. */
  readonly added?: readonly BindableTool[];
}

/** Whether a tool has code to run here, and is not only a declaration. */
export const isInvokable = (tool: object): boolean => typeof (tool as Partial<RunnableTool>).invoke === "function";

/** Reads the `tools` option. */
export function toolsetOf(given: unknown): Toolset {
  if (given instanceof ToolNode) return { node: given, declared: given.tools as BindableTool[] };
  if (!Array.isArray(given) && !(isRecord(given) && !isInvokable(given))) {
    throw new AgentOptionError("tools", "`tools` must be a list, a record of AI SDK tools, or Pawl's ToolNode.");
  }
  const isLocal = (tool: BindableTool): boolean => !tool || isInvokable(tool) || !isProviderTool(tool);
  const declared = toolList<BindableTool>(given as ToolRecord);
  return { node: new ToolNode(declared.filter(isLocal) as RunnableTool[]), declared };
}

/** Whether a tool is defined by the provider but handled, at least partly, by Pawl. */
export const isProviderDefined = (tool: RunnableTool): boolean => tool.extras?.providerToolDefinition !== undefined;
