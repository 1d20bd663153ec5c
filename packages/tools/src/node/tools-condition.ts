import { END } from "@pawl/graph";
import { type BaseMessageLike, coerceMessage, isAIMessage } from "@pawl/messages";
import { historyOf, type ToolNodeInput } from "../turn-input.ts";

/** A router that goes to `"tools"` when the last message has tool calls, malformed ones included, and else ends. */
export function toolsCondition(state: ToolNodeInput): "tools" | typeof END {
  const history = historyOf(state, "toolsCondition");
  if (history.length === 0) return END;
  const last = coerceMessage(history.at(-1) as BaseMessageLike);
  return isAIMessage(last) && (last.tool_calls?.length || last.invalid_tool_calls?.length) ? "tools" : END;
}
