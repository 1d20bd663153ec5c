import { Command, Overwrite } from "@pawl/graph";
import { isAIMessage } from "../ai-message.ts";
import { coerceMessages } from "../coerce.ts";
import type { BaseMessage } from "../message.ts";
import { isToolMessage, type ToolMessage } from "../roles.ts";
import type { ToolCall } from "../tool-call.ts";
import { answerToolCall } from "./answer.ts";

export const isForParent = (command: Command): boolean => command.graph === Command.PARENT;

export const updateOf = ({ update = {} }: Command): Record<string, unknown> =>
  Array.isArray(update) ? Object.fromEntries(update) : (update as Record<string, unknown>);

export const overwritesMessages = (command: Command): boolean => updateOf(command).messages instanceof Overwrite;

/** The messages that a Command writes, in whichever form it gave them. */
export function messagesOf(command: Command): BaseMessage[] {
  const written = updateOf(command).messages;
  return coerceMessages((written instanceof Overwrite ? written.value : written) ?? []);
}

/** A copy of `command` that writes `messages` in place of its own, or none. */
export function withMessages(command: Command, messages: BaseMessage[] | undefined): Command {
  const { messages: _replaced, ...update } = updateOf(command);
  if (messages) update.messages = overwritesMessages(command) ? new Overwrite(messages) : messages;
  return new Command({ ...command, update });
}

export const makesCalls = (message: BaseMessage): boolean =>
  isAIMessage(message) && Boolean(message.tool_calls?.length || message.invalid_tool_calls?.length);

/** The answer to `call` among `messages`. They may repeat earlier turns, whose calls may have had the same id. */
export function findAnswer(call: ToolCall, messages: readonly BaseMessage[]): ToolMessage | undefined {
  const turnStart = messages.findLastIndex(makesCalls);
  const answers = messages.slice(turnStart + 1).filter(isToolMessage);
  return answers.findLast((message) => message.tool_call_id === (call.id ?? ""));
}

export const answersCall = (call: ToolCall, command: Command): boolean =>
  findAnswer(call, messagesOf(command)) !== undefined;

/** `commands` with their final AI message converted to the tool message for `call`, if they contain no such message. */
export function withAnswer(call: ToolCall, commands: Command[]): Command[] {
  if (commands.some((command) => answersCall(call, command))) return commands;
  const index = commands.findLastIndex((command) => !isForParent(command) && messagesOf(command).length > 0);
  const command = commands[index];
  if (!command) return commands;
  const messages = messagesOf(command);
  const closing = messages.at(-1) as BaseMessage;
  if (!isAIMessage(closing) || makesCalls(closing)) return commands;
  return commands.with(index, withMessages(command, messages.with(-1, answerToolCall(call, closing.text, "success"))));
}
