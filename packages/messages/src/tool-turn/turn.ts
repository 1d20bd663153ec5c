import { type AIMessage, isAIMessage } from "../ai-message.ts";
import { type BaseMessageLike, coerceMessage } from "../coerce.ts";
import { isToolMessage, type ToolMessage } from "../roles.ts";
import type { ToolCall } from "../tool-call.ts";

/** A call that has no answer yet. */
export interface OpenCall {
  readonly call: ToolCall;
  /** Its index among its message's tool calls. */
  readonly position: number;
  /** Why it cannot run, for one of `invalid_tool_calls`. */
  readonly problem?: string;
}

/** The latest AI message, and which of its tool calls are still unanswered. */
export interface ToolTurn {
  readonly message: AIMessage;
  readonly answers: readonly ToolMessage[];
  readonly open: readonly OpenCall[];
  /** Set once a person has edited a call: `message` then differs from the one in the history. */
  readonly edited?: boolean;
}

function callsOf(message: AIMessage): OpenCall[] {
  const calls: OpenCall[] = (message.tool_calls ?? []).map((call, position) => ({ call, position }));
  for (const { id, name = "", args = "", error } of message.invalid_tool_calls ?? []) {
    const problem = error ?? `Its arguments are not valid JSON: ${args}`;
    calls.push({ call: { type: "tool_call", id, name, args: {} }, position: calls.length, problem });
  }
  return calls;
}

/** Each answer closes one call, so two calls that share an id need two answers. */
function unanswered(calls: OpenCall[], answers: readonly ToolMessage[]): OpenCall[] {
  if (answers.length === 0) return calls;
  const unused = new Map<string, number>();
  for (const { tool_call_id } of answers) unused.set(tool_call_id, (unused.get(tool_call_id) ?? 0) + 1);
  return calls.filter(({ call: { id = "" } }) => {
    const count = unused.get(id) ?? 0;
    unused.set(id, count - 1);
    return count <= 0;
  });
}

/** Reads back from the end of `history` only as far as its latest AI message. */
export function latestToolTurn(history: readonly BaseMessageLike[]): ToolTurn | undefined {
  const answers: ToolMessage[] = [];
  for (let index = history.length - 1; index >= 0; index--) {
    const message = coerceMessage(history[index] as BaseMessageLike);
    if (isAIMessage(message))
      return { message, answers: answers.reverse(), open: unanswered(callsOf(message), answers) };
    if (isToolMessage(message)) answers.push(message);
  }
  return undefined;
}
