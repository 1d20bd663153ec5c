import { type AIMessage, type BaseMessage, copyMessage, type ToolCall, type ToolMessage } from "@pawl/messages";
import type { Vendor } from "./vendor.ts";

/** Providers take only well-formed calls, so an invalid one goes back without arguments, to pair with its error. */
function withInvalidCallsSent(message: BaseMessage): BaseMessage {
  const reply = message as AIMessage;
  if (!reply.invalid_tool_calls?.length) return message;
  const standIns = reply.invalid_tool_calls.map(
    ({ id, name }): ToolCall => ({ id, name: name || "unnamed", args: {} }),
  );
  return copyMessage(reply, { tool_calls: [...(reply.tool_calls ?? []), ...standIns], invalid_tool_calls: [] });
}

/** Anthropic refuses ids that other providers make: ones used in an earlier turn, or with punctuation. */
function withAnthropicCallIds(messages: BaseMessage[]): BaseMessage[] {
  const used = new Set<string>();
  let renamed = new Map<string, string[]>();
  return messages.map((message, turn) => {
    if (message.type === "tool") {
      const result = message as ToolMessage;
      const id = renamed.get(result.tool_call_id)?.shift() ?? result.tool_call_id;
      return id === result.tool_call_id ? result : copyMessage(result, { tool_call_id: id });
    }
    const calls = (message as AIMessage).tool_calls;
    if (!calls?.length) return message;
    renamed = new Map();
    const tool_calls = calls.map((call, position) => {
      const given = call.id as string;
      const id = /^[\w-]+$/.test(given) && !used.has(given) ? given : `pawl_call_${turn}_${position}`;
      used.add(id);
      renamed.set(given, [...(renamed.get(given) ?? []), id]);
      return { ...call, id };
    });
    return copyMessage(message as AIMessage, { tool_calls });
  });
}

/** A paired conversation in which every call is in `tool_calls`, with an id that the vendor accepts. */
export function sendableHistory(messages: BaseMessage[], vendor: Vendor): BaseMessage[] {
  const sendable = messages.map(withInvalidCallsSent);
  return vendor === "anthropic" ? withAnthropicCallIds(sendable) : sendable;
}
