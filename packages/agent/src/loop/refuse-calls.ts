import { type AIMessage, copyMessage, type InvalidToolCall } from "@pawl/messages";
import { suggestTools } from "@pawl/tools";

/**
 * Moves calls of tools that were not on offer to `invalid_tool_calls`, which are answered and never run.
 * The refusal is then part of the saved message, so it holds in whichever process resumes the thread.
 */
export function refuseOtherTools(reply: AIMessage, offered: readonly string[]): AIMessage {
  const calls = reply.tool_calls ?? [];
  const refused = calls
    .filter((call) => !offered.includes(call.name))
    .map(
      ({ id, name, args }): InvalidToolCall => ({
        type: "invalid_tool_call",
        id,
        name,
        args: JSON.stringify(args),
        error: `That tool was not offered this turn. ${suggestTools(name, offered)}`,
      }),
    );
  if (refused.length === 0) return reply;
  return copyMessage(reply, {
    tool_calls: calls.filter((call) => offered.includes(call.name)),
    invalid_tool_calls: [...(reply.invalid_tool_calls ?? []), ...refused],
  });
}
