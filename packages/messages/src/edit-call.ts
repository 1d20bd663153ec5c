import { isPlainObject } from "@pawl/base";
import type { AIMessage } from "./ai-message.ts";
import { type BaseMessage, copyMessage } from "./message.ts";
import type { ToolMessage } from "./roles.ts";
import type { ToolCall } from "./tool-call.ts";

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

/** A copy of `message` whose call at `position` has the arguments of `call`. */
export function withEditedCall(message: AIMessage, position: number, call: ToolCall): AIMessage {
  return copyMessage(message, {
    tool_calls: message.tool_calls?.map((old, index) => (index === position ? { ...old, args: call.args } : old)),
    content: editCopies(message.content, call),
    additional_kwargs: editCopies(message.additional_kwargs, call),
    response_metadata: editCopies(message.response_metadata, call),
  });
}

/**
 * A tool message that carries the edit of its call, for the reducer to apply. Parallel tasks cannot each write the AI
 * message, because the last write would undo the others' edits.
 */
export const carryingEdit = (answer: ToolMessage, { args }: ToolCall): ToolMessage =>
  copyMessage(answer, { additional_kwargs: { ...answer.additional_kwargs, edited_args: args } });

/** Puts the edit that a new answer carries, if any, into the message of `history` that made its call. */
export function applyCarriedEdit(history: BaseMessage[], answer: ToolMessage): void {
  const args = answer.additional_kwargs?.edited_args;
  if (!isPlainObject(args)) return;
  const isCall = ({ id }: ToolCall): boolean => id === answer.tool_call_id;
  const index = history.findLastIndex((message) => (message as AIMessage).tool_calls?.some(isCall));
  const message = history[index] as AIMessage | undefined;
  if (message?.tool_calls === undefined) return;
  const position = message.tool_calls.findIndex(isCall);
  history[index] = withEditedCall(message, position, { ...(message.tool_calls[position] as ToolCall), args });
}
