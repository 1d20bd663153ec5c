import type { ToolCall } from "@pawl/messages";
import { ToolDefinitionError } from "../errors.ts";
import type { RunnableTool } from "../tool-list.ts";
import type { ToolRuntime } from "../tool-runtime.ts";

// Approved calls are tracked by object identity, so that no data from a model or a saved thread can forge an approval.
const approved = new WeakSet<ToolCall>();

/** A copy of a call that is marked as approved. */
export function markApproved(call: ToolCall): ToolCall {
  const copy = Object.freeze({ ...call });
  approved.add(copy);
  return copy;
}

const isCleared = (call: ToolCall): boolean => approved.has(call);

/** Whether a tool needs approval for these validated arguments. */
export async function wantsApproval(
  { needsApproval }: RunnableTool,
  args: unknown,
  runtime: ToolRuntime,
): Promise<boolean> {
  return Boolean(
    typeof needsApproval === "function" ? await needsApproval(args as never, runtime as never) : needsApproval,
  );
}

/** The error for a call that needs approval where nobody can be asked. */
export const cannotAsk = (toolName: string): ToolDefinitionError =>
  new ToolDefinitionError(
    `Tool "${toolName}" needs approval, and there is no way to ask for it here, so it did not run. ` +
      "Run it in an agent or a ToolNode, in a graph that has a checkpointer.",
  );

/** Refuses a call that needs approval and did not come through a ToolNode. */
export async function requireApproval(
  tool: RunnableTool,
  call: ToolCall | undefined,
  args: unknown,
  runtime: ToolRuntime,
): Promise<void> {
  if (!(call && isCleared(call)) && (await wantsApproval(tool, args, runtime))) throw cannotAsk(tool.name);
}
