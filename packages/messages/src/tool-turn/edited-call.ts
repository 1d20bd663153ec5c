import { type Command, isCommand } from "@pawl/graph";
import { carryingEdit, withEditedCall } from "../edit-call.ts";
import type { ToolMessage } from "../roles.ts";
import type { ToolCall } from "../tool-call.ts";
import { findAnswer, messagesOf, withMessages } from "./command-answer.ts";
import type { ToolTurn } from "./turn.ts";
import type { Settled, ToolOutcome } from "./turn-writes.ts";

/**
 * What a tool call's durable unit saves. The list is flat, because Commands can be saved only at the top level of a
 * list.
 */
export type SavedCall = ToolOutcome | [edited: ToolCall, ...answer: (ToolMessage | Command)[]];

export const savedCall = (outcome: ToolOutcome, edited: ToolCall | undefined): SavedCall =>
  edited ? [edited, ...[outcome].flat()] : outcome;

function withEditInAnswer(outcome: ToolOutcome, edited: ToolCall): ToolOutcome {
  if (!Array.isArray(outcome)) return carryingEdit(outcome, edited);
  return outcome.map((command) => {
    const messages = messagesOf(command);
    const answer = findAnswer(edited, messages);
    return answer
      ? withMessages(command, messages.with(messages.indexOf(answer), carryingEdit(answer, edited)))
      : command;
  });
}

/** Pairs a turn's open calls with what their units saved, and puts each edit into the turn's AI message. */
export function readResults(asked: ToolTurn, saved: readonly SavedCall[]): { turn: ToolTurn; results: Settled[] } {
  let turn = asked;
  const results = asked.open.map(({ call, position }, index): Settled => {
    const result = saved[index] as SavedCall;
    if (!Array.isArray(result) || isCommand(result[0])) return { call, outcome: result as ToolOutcome };
    const [edited, ...answer] = result as Exclude<SavedCall, ToolOutcome>;
    const outcome = isCommand(answer[0]) ? (answer as Command[]) : (answer[0] as ToolMessage);
    // Only a message with an id can be replaced in the history. A Send delivers a call without its message.
    if (!turn.message.id) return { call: edited, outcome: withEditInAnswer(outcome, edited) };
    turn = { ...turn, message: withEditedCall(turn.message, position, edited), edited: true };
    return { call: edited, outcome };
  });
  return { turn, results };
}
