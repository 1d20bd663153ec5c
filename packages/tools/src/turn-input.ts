import { fingerprint, toText } from "@pawl/base";
import type { BaseMessageLike, OpenCall, ToolCall, ToolTurn } from "@pawl/messages";
import { ToolNodeInputError } from "./errors.ts";

/** What ToolNode and `toolsCondition` read: a list of messages, or a state that has one. */
export type ToolNodeInput = readonly BaseMessageLike[] | { readonly messages: readonly BaseMessageLike[] };

/** The messages of `input`. `reader` names the caller in the error. */
export function historyOf(input: ToolNodeInput, reader: string): readonly BaseMessageLike[] {
  const messages: unknown = Array.isArray(input) ? input : (input as { messages?: unknown } | undefined)?.messages;
  if (Array.isArray(messages)) return messages;
  throw new ToolNodeInputError(`${reader} needs a list of messages, or a state whose \`messages\` key holds one.`);
}

const MAX_PLAIN_ARGUMENTS = 128;

/** A short key for a call's name and arguments. */
function callKey({ name, args }: ToolCall): string {
  const text = toText(args);
  return `${name}:${text.length > MAX_PLAIN_ARGUMENTS ? fingerprint(text) : text}`;
}

/** The key of a call's durable unit. It covers the arguments, so a call that someone edits is a new unit. */
export function unitKey(turn: ToolTurn, { call, position }: OpenCall): string {
  return `${turn.message.id ?? ""}:${position}:${callKey(call)}`;
}
