import { type Fields, fieldsOf, isDeepStrictEqual, stringOf } from "@pawl/base";
import type { AIMessage, BaseMessage, ToolCall, ToolMessage } from "@pawl/messages";

// OpenAI calls a hosted MCP server itself, but first asks for approval. Such a request becomes an ordinary call of a
// tool that needs approval, and whose result holds the arguments that were approved. While that turn is the latest, the
// provider gets an approval in place of the result. Later it is a call like any other, and needs nothing that OpenAI stores.

/** The name of the tool that stands for a hosted server. */
export const hostedToolName = (label: unknown): string => `mcp_${String(label).replace(/[^\w-]/g, "_")}`.slice(0, 64);

/** The label of a hosted MCP server that may ask for approval. Undefined for any other tool of a provider. */
export function askingServerOf(definition: object): string | undefined {
  const { type, id, args, server_label, require_approval } = definition as Fields;
  if (type === "mcp") return require_approval === "never" ? undefined : stringOf(server_label);
  // The AI SDK's own default is not to ask.
  const { serverLabel, requireApproval = "never" } = fieldsOf(args);
  return id === "openai.mcp" && requireApproval !== "never" ? stringOf(serverLabel) : undefined;
}

/** Whether an item of OpenAI's output asks for approval. */
export const isApprovalRequest = (item: unknown): boolean => fieldsOf(item).type === "mcp_approval_request";

/** An `mcp_approval_request` item as a call. */
export function toApprovalCall({ id, server_label, name, arguments: text }: Fields): ToolCall {
  let args: unknown = text;
  try {
    args = JSON.parse(String(text));
  } catch {
    // The person sees the text that the server would get.
  }
  return {
    type: "tool_call",
    id: id as string,
    name: hostedToolName(server_label),
    args: { tool: name, arguments: args },
  };
}

/**
 * The answers to the requests for approval in the latest reply, by id, if only results follow that reply. A request is
 * approved only by a result for the very arguments that the provider will use.
 */
export function openApprovals(messages: readonly BaseMessage[]): Map<string, boolean> {
  const start = messages.findLastIndex(({ type }) => type !== "tool");
  const requests: Fields[] = (messages[start] as AIMessage | undefined)?.additional_kwargs.approval_requests ?? [];
  const results = messages.slice(start + 1) as ToolMessage[];
  const answers = requests.map(toApprovalCall).map(({ id, args }): [string, boolean] => {
    const result = results.find(({ tool_call_id }) => tool_call_id === id);
    return [id as string, result?.status !== "error" && isDeepStrictEqual(fieldsOf(result?.artifact).approved, args)];
  });
  return new Map(answers);
}
