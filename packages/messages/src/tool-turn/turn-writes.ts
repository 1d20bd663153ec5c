import { Command, Overwrite } from "@pawl/graph";
import { v4 } from "uuid";
import { type BaseMessage, copyMessage } from "../message.ts";
import type { ToolMessage } from "../roles.ts";
import type { ToolCall } from "../tool-call.ts";
import { handedOver } from "./answer.ts";
import {
  findAnswer,
  isForParent,
  makesCalls,
  messagesOf,
  overwritesMessages,
  updateOf,
  withMessages,
} from "./command-answer.ts";
import type { ToolTurn } from "./turn.ts";

/** The result of a tool call. */
export type ToolOutcome = ToolMessage | Command[];

export interface Settled {
  readonly call: ToolCall;
  readonly outcome: ToolOutcome;
  /** The id for its answer, if that has none. */
  readonly answerId?: string;
}

/** One of the writes that a ToolNode returns when its tools gave Commands. */
export type TurnWrite = Command | { messages: BaseMessage[] | Overwrite<BaseMessage[]> };

const commandsOf = ({ outcome }: Settled): Command[] => (Array.isArray(outcome) ? outcome : []);

/** The message with which a call is answered. */
export function answerOf(settled: Settled): ToolMessage {
  const { call, outcome } = settled;
  if (!Array.isArray(outcome)) return outcome;
  const own = outcome.map((command) => findAnswer(call, messagesOf(command))).find(Boolean);
  return own ?? handedOver(call);
}

function identifiedAnswer(settled: Settled): BaseMessage {
  const answer = answerOf(settled);
  const id = answer.id ?? settled.answerId;
  return id === answer.id ? answer : copyMessage(answer, { id });
}

/**
 * Merges the messages of several Commands into one write, with all tool messages directly after the AI message. Applied
 * one by one, a Command's other messages could separate the tool messages, or remove a sibling's.
 */
function gather(
  turn: ToolTurn,
  results: readonly Settled[],
  forParent: boolean,
): BaseMessage[] | Overwrite<BaseMessage[]> {
  const earlier = new Map<unknown, BaseMessage>();
  const later: BaseMessage[] = [];
  const answered = new Set(turn.answers.map((message) => message.id));
  let repeatsTurn = forParent || turn.edited === true;
  let overwrites = false;
  for (const result of results) {
    for (const command of commandsOf(result).filter((each) => isForParent(each) === forParent)) {
      const messages = messagesOf(command);
      const own = findAnswer(result.call, messages);
      const turnAt = messages.findLastIndex((message) => isTurnMessage(turn, message));
      const split = turnAt >= 0 ? turnAt : own ? messages.indexOf(own) : 0;
      for (const message of messages.slice(0, split))
        earlier.set(message.id ? message.type + message.id : message, message);
      for (const message of messages.slice(turnAt >= 0 ? split + 1 : split)) {
        if (message !== own && !(message.id && answered.has(message.id))) later.push(message);
      }
      repeatsTurn ||= turnAt >= 0;
      overwrites ||= overwritesMessages(command);
    }
  }
  const opening = repeatsTurn ? [turn.message, ...turn.answers] : [];
  const messages = [...earlier.values(), ...opening, ...results.map(identifiedAnswer), ...later];
  return overwrites ? new Overwrite(messages) : messages;
}

const isTurnMessage = (turn: ToolTurn, message: BaseMessage): boolean =>
  makesCalls(message) && message.id === turn.message.id;

const writesOnlyItsAnswer = (command: Command): boolean =>
  !overwritesMessages(command) && messagesOf(command).length <= 1;

function localWrites(turn: ToolTurn, results: readonly Settled[]): TurnWrite[] {
  const commands = results.flatMap(commandsOf);
  if (!turn.edited && !commands.some(isForParent) && (results.length === 1 || commands.every(writesOnlyItsAnswer))) {
    return results.flatMap<TurnWrite>(({ outcome }) => (Array.isArray(outcome) ? outcome : { messages: [outcome] }));
  }
  const local = commands.filter((command) => !isForParent(command));
  return [...local.map((command) => withMessages(command, undefined)), { messages: gather(turn, results, false) }];
}

/** A handoff ends this graph before its state reaches the parent, so the Command must carry the whole turn. */
function parentWrites(turn: ToolTurn, results: readonly Settled[], parentHas: (key: string) => boolean): Command[] {
  const commands = results.flatMap(commandsOf);
  const handoffs = commands.filter(isForParent);
  if (handoffs.length === 0) return [];
  const toParent = (update: Record<string, unknown>): Command => new Command({ graph: Command.PARENT, update });
  const mentionsTurn = handoffs.flatMap(messagesOf).some((m) => m.type === "tool" || isTurnMessage(turn, m));
  const carriesTurn = mentionsTurn || (results.length + turn.answers.length > 1 && parentHas("messages"));
  const carriesWrites = handoffs.some(({ withWrites }) => withWrites !== false);
  // `withWrites` brings the other calls' updates, but for the keys that a handoff writes itself.
  const isLeftOut = (key: string): boolean => !carriesWrites || handoffs.some((each) => key in updateOf(each));
  const writes = commands.flatMap((command) => {
    if (isForParent(command)) {
      const handoff = new Command({ ...command, withWrites: command.withWrites ?? "exceptMessages" });
      return carriesTurn ? withMessages(handoff, undefined) : handoff;
    }
    const shared = Object.entries(updateOf(command)).filter(
      ([key]) => key !== "messages" && parentHas(key) && isLeftOut(key),
    );
    return shared.length === 0 ? [] : toParent(Object.fromEntries(shared));
  });
  return carriesTurn ? [...writes, toParent({ messages: gather(turn, results, true) })] : writes;
}

/** What a turn in which some tool returned a Command writes, in call order. */
export function turnWrites(
  turn: ToolTurn,
  results: readonly Settled[],
  parentHas: (key: string) => boolean,
): TurnWrite[] {
  // After a handoff both graphs write each tool message. They must share an id, or a client would show it twice.
  const handsOver = results.flatMap(commandsOf).some(isForParent);
  const settled = handsOver ? results.map((result) => ({ ...result, answerId: v4() })) : results;
  return [...localWrites(turn, settled), ...parentWrites(turn, settled, parentHas)];
}

/** The state updates of a turn that was cut short. New input decides what runs next, so no route is kept. */
export function abandonedWrites(turn: ToolTurn, results: readonly Settled[]): Record<string, unknown>[] {
  return localWrites(turn, results).map((write) => (write instanceof Command ? updateOf(write) : write));
}
