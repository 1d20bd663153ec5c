import { type Fields, fieldsOf, isDeepStrictEqual, stringOf, toText } from "@pawl/base";
import { type AIMessage, type BaseMessage, HumanMessage, type ToolCall, type ToolMessage } from "@pawl/messages";

// OpenAI calls a hosted MCP server itself, but first asks for approval. Pawl turns that request into an ordinary call
// of a tool that needs approval, whose result holds the approved arguments. While that turn is the latest, the provider
// is sent an approval instead of the result. In later turns it is sent as a normal call, which needs nothing from
// OpenAI's storage.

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

/** Whether this is the AI SDK's name for a tool of a hosted server. */
export const isHostedName = (name: unknown): boolean => String(name).startsWith("mcp.");

/** A text note of a hosted call and its result, for an API that cannot represent one. */
export const hostedCallNote = (call: unknown): string => `[Hosted tool call: ${toText(call)}]`;

/** An `mcp_approval_request` item as a call. */
export function toApprovalCall({ id, server_label, name, arguments: text }: Fields): ToolCall {
  let args: unknown = text;
  try {
    args = JSON.parse(String(text));
  } catch {
    // If the arguments do not parse, show the person the raw text that the server would get.
  }
  return {
    type: "tool_call",
    id: id as string,
    name: hostedToolName(server_label),
    args: { tool: name, arguments: args },
  };
}

/** The answers to requests for approval that a request is to carry, by id. */
export type Approvals = ReadonlyMap<string, boolean>;

/** A new user turn has an id from the state. A message that middleware adds to a single request has none. */
const endsTurn = ({ type, id }: BaseMessage): boolean => type === "ai" || (type === "human" && id !== undefined);

/**
 * The answers to the approval requests in the latest reply. There are none if the user has spoken since, or the server
 * is not in `tools`. A request is approved only if its result holds exactly the arguments that the provider will use.
 */
export function openApprovals(messages: readonly BaseMessage[], tools: readonly object[]): Approvals {
  const start = messages.findLastIndex(endsTurn);
  const requests: Fields[] = (messages[start] as AIMessage | undefined)?.additional_kwargs.approval_requests ?? [];
  const results = messages.slice(start + 1) as ToolMessage[];
  const isOffered = ({ server_label }: Fields): boolean =>
    tools.some((tool) => askingServerOf(fieldsOf(tool).definition ?? tool) === server_label);
  const answers = requests
    .filter(isOffered)
    .map(toApprovalCall)
    .map(({ id, args }): [string, boolean] => {
      const result = results.find(({ tool_call_id }) => tool_call_id === id);
      return [id as string, result?.status !== "error" && isDeepStrictEqual(fieldsOf(result?.artifact).approved, args)];
    });
  return new Map(answers);
}

/** The provider accepts only a bare rejection, so the person's reason is sent as a separate message. */
export function withRejectionNotes(messages: BaseMessage[], approvals: Approvals): BaseMessage[] {
  if (approvals.size === 0) return messages;
  const rejected = (messages as ToolMessage[]).filter(({ tool_call_id }) => approvals.get(tool_call_id) === false);
  const notes = rejected.map(({ tool_call_id, text }) => `[The call ${tool_call_id} was not approved: ${text}]`);
  return notes.length === 0 ? messages : [...messages, new HumanMessage(notes.join("\n"))];
}
