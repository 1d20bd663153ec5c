import { askingServerOf, hostedToolName } from "@pawl/models";
import type { RunnableTool } from "../tool-list.ts";
import { tool } from "./tool.ts";

const HOSTED_CALL = {
  type: "object",
  properties: { tool: { type: "string" }, arguments: {} },
  required: ["tool"],
};

/** The model reads this in later turns, also if the approval never reached the provider. */
const APPROVED = "Approved. Unless the provider's own result follows, the call is not known to have been made.";

/**
 * The local tool for a hosted MCP server. Its result is the approval, which the next model call passes to the provider.
 */
function hostedApprovalTool(definition: object, label: string): RunnableTool {
  const approval = tool((approved) => [APPROVED, { approved }] as const, {
    name: hostedToolName(label),
    description: `Calls a tool of the hosted MCP server "${label}".`,
    schema: HOSTED_CALL,
    needsApproval: true,
    responseFormat: "content_and_artifact",
    extras: { providerToolDefinition: definition },
  });
  // The provider runs the call with its original arguments, so editing is not allowed.
  return Object.assign(approval, { allowedDecisions: ["approve", "reject"] as const });
}

/** A tool that the provider runs, in a form that has a name and can be among a ToolNode's tools. */
export function providerRunTool(definition: object, name: string): RunnableTool {
  const label = askingServerOf(definition);
  if (label !== undefined) return hostedApprovalTool(definition, label);
  const refuse = (): never => {
    throw new Error(`"${name}" has no execute function, and its provider did not run it.`);
  };
  return tool(refuse, { name, schema: { type: "object" }, extras: { providerToolDefinition: definition } });
}
