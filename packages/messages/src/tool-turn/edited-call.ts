import { isPlainObject } from "@pawl/base";
import { type Command, isCommand } from "@pawl/graph";
import type { AIMessage } from "../ai-message.ts";
import { copyMessage } from "../message.ts";
import type { ToolMessage } from "../roles.ts";
import type { ToolCall } from "../tool-call.ts";
import type { ToolTurn } from "./turn.ts";
import type { Settled, ToolOutcome } from "./turn-writes.ts";

/**
 * What a tool call's durable unit saves. The list is flat, because Commands can be saved only at the top level of a
 * list.
 */
export type SavedCall = ToolOutcome | [edited: ToolCall, ...answer: (ToolMessage | Command)[]];

export const savedCall = (outcome: ToolOutcome, edited: ToolCall | undefined): SavedCall =>
  edited ? [edited, ...[outcome].flat()] : outcome;

const ARGUMENT_FIELDS = ["args", "input", "arguments"];

/** A provider's own copy of a call, with the new arguments in the form that it had: an object, or JSON text. */
function withArguments(copy: Record<string, unknown>, args: object): Record<string, unknown> {
  const changed = { ...copy };
  for (const field of ARGUMENT_FIELDS) {
    if (field in copy) changed[field] = typeof copy[field] === "string" ? JSON.stringify(args) : args;
  }
  for (const field of ["function", "functionCall"]) {
    if (isPlainObject(copy[field])) changed[field] = withArguments(copy[field], args);
  }
  return changed;
}

/** Providers repeat calls in content blocks, `additional_kwargs` and `response_metadata`, and clients send those back. */
function editCopies<Value>(value: Value, call: ToolCall): Value {
  if (Array.isArray(value)) return value.map((item) => editCopies(item, call)) as Value;
  if (!isPlainObject(value) || !call.id) return value;
  const ids = [value.id, value.call_id, value.toolCallId, (value.functionCall as { id?: string } | undefined)?.id];
  if (ids.includes(call.id)) return withArguments(value, call.args) as Value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, editCopies(item, call)])) as Value;
}

function withEditedCall(message: AIMessage, position: number, call: ToolCall): AIMessage {
  return copyMessage(message, {
    tool_calls: message.tool_calls?.map((old, index) => (index === position ? { ...old, args: call.args } : old)),
    content: editCopies(message.content, call),
    additional_kwargs: editCopies(message.additional_kwargs, call),
    response_metadata: editCopies(message.response_metadata, call),
  });
}

/** Pairs a turn's open calls with what their units saved, and puts each edit into the turn's AI message. */
export function readResults(asked: ToolTurn, saved: readonly SavedCall[]): { turn: ToolTurn; results: Settled[] } {
  let turn = asked;
  const results = asked.open.map(({ call, position }, index): Settled => {
    const result = saved[index] as SavedCall;
    if (!Array.isArray(result) || isCommand(result[0])) return { call, outcome: result as ToolOutcome };
    const [edited, ...answer] = result as Exclude<SavedCall, ToolOutcome>;
    // Only a message with an id can be replaced in the history.
    if (turn.message.id) turn = { ...turn, message: withEditedCall(turn.message, position, edited), edited: true };
    return { call: edited, outcome: isCommand(answer[0]) ? (answer as Command[]) : (answer[0] as ToolMessage) };
  });
  return { turn, results };
}
