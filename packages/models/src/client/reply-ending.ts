import type { AIMessage } from "@pawl/messages";

/**
 * For a reply that hit the token limit: makes its last call invalid even though it parses, since what was cut off may
 * be all of its arguments, and Anthropic closes the JSON of a whole reply itself.
 */
export function invalidateLastCall(reply: AIMessage): void {
  const last = reply.tool_calls?.at(-1);
  if (!last || reply.invalid_tool_calls?.length) return;
  const error = "The reply reached its token limit, so the arguments may be cut off.";
  reply.tool_calls = reply.tool_calls?.slice(0, -1);
  reply.invalid_tool_calls = [
    { type: "invalid_tool_call", id: last.id, name: last.name, args: JSON.stringify(last.args), error },
  ];
}
