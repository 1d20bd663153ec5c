import { sha256, toJsonText } from "@pawl/base";
import type { AIMessage, BaseMessage, ToolMessage } from "@pawl/messages";
import { hasReasoning, withoutReasoning } from "./provider-parts.ts";

// Newer Claude models tie each thinking block to the system prompt, tools and messages before it, and reject a request
// in which those have changed. So each reply stores a fingerprint of its prompt in `additional_kwargs.thinking_prefix`,
// and its thinking is sent back only after that same prompt. This needs no beta option, and works with every client.

/** Cache control marks move from turn to turn, and the model does not read them. */
const withoutCacheMarks = (key: string, value: unknown): unknown => (key === "cache_control" ? undefined : value);

function extended(prefix: string, message: BaseMessage): string {
  const { type, content, tool_calls, tool_call_id, status } = message as BaseMessage &
    Pick<AIMessage, "tool_calls"> &
    Pick<ToolMessage, "tool_call_id" | "status">;
  const calls = tool_calls?.map(({ id, name, args }) => [id, name, toJsonText(args)]);
  const read = [prefix, type, content, calls, tool_call_id, status === "error", hasReasoning(message as AIMessage)];
  return sha256(JSON.stringify(read, withoutCacheMarks)).slice(0, 32);
}

/** Leaves out thinking that was written for another prompt. `setup` is all that the model reads before the messages. */
export function withCurrentThinking(
  history: BaseMessage[],
  setup: unknown,
): { messages: BaseMessage[]; prefix: string } {
  let prefix = sha256(toJsonText(setup)).slice(0, 32);
  const messages = history.map((message) => {
    const reply = message as AIMessage;
    const isStale = message.type === "ai" && hasReasoning(reply) && reply.additional_kwargs.thinking_prefix !== prefix;
    const sent = isStale ? withoutReasoning(reply) : message;
    prefix = extended(prefix, sent);
    return sent;
  });
  return { messages, prefix };
}
