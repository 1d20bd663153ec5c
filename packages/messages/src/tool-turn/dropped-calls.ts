import {
  type DroppedCall,
  type DroppedCalls,
  isCommand,
  MESSAGE,
  type MessageProtocol,
  type Values,
} from "@pawl/graph";
import { isAIMessage } from "../ai-message.ts";
import type { BaseMessageLike } from "../coerce.ts";
import { type BaseMessage, copyMessage, Message } from "../message.ts";
import { cancelledToolMessage } from "../pairing.ts";
import { isToolMessage, type ToolMessage } from "../roles.ts";
import type { ToolCall } from "../tool-call.ts";
import { answerToolCall } from "./answer.ts";
import { messagesOf } from "./command-answer.ts";
import { readResults, type SavedCall } from "./edited-call.ts";
import { latestToolTurn } from "./turn.ts";
import { abandonedWrites, answerOf } from "./turn-writes.ts";

const UNKNOWN = "Its outcome is unknown: it may still have had an effect.";

/** The limit on how much of a child agent's work a tool message lists. */
const MAX_LISTED = 50;
const MAX_RESULT_LENGTH = 500;

/** The answer to a call that finished, and whose result could not be saved. */
export const unstoredAnswer = (call: ToolCall): ToolMessage =>
  answerToolCall(
    call,
    "This tool call ran and finished, but its result could not be saved. Do not repeat it.",
    "error",
  );

/** The ids of the calls that a saved result answers. */
function answeredIds(result: unknown): unknown[] {
  const messages = [result].flat().flatMap((part) => (isCommand(part) ? messagesOf(part).slice(-1) : [part]));
  return messages.filter(isToolMessage).map(({ tool_call_id }) => tool_call_id);
}

/** A child agent's progress: the results of its tools, and a reply that was cut off. */
function progressIn(state: Values, known: ReadonlySet<unknown>): string[] {
  const messages: unknown[] = Array.isArray(state.messages) ? state.messages : [];
  return messages.flatMap((message) => {
    const isPartial = isAIMessage(message) && message.response_metadata.partial === true;
    if (!(isPartial || isToolMessage(message)) || known.has(message.id)) return [];
    const { name = "tool", text } = message;
    if (isPartial) return `partial reply: ${text}`;
    return `${name}: ${text.length > MAX_RESULT_LENGTH ? `${text.slice(0, MAX_RESULT_LENGTH)}…` : text}`;
  });
}

/**
 * The tool message for a call that did not finish. It lists what the call had done, so that the model does not request
 * that again.
 */
function unfinishedAnswer(
  call: ToolCall,
  dropped: DroppedCall | undefined,
  mayHaveRun: boolean,
  history: readonly BaseMessage[],
): ToolMessage {
  const cancelled = cancelledToolMessage(call);
  const known = new Set(dropped?.children.length ? history.flatMap(({ id }) => id ?? []) : []);
  const results = dropped?.children.flatMap((state) => progressIn(state, known)) ?? [];
  const done = [...(dropped?.finishedTasks.map((name) => `${name}: finished`) ?? []), ...results].slice(-MAX_LISTED);
  const unknown = dropped === undefined ? mayHaveRun : dropped.status === "unknown";
  const content = [
    cancelled.text,
    ...(unknown ? [UNKNOWN] : []),
    ...(done.length > 0 ? ["Within it, so far:"] : []),
  ].join(" ");
  return copyMessage(cancelled, { content: [content, ...done.map((line) => `- ${line}`)].join("\n") });
}

/** The updates that answer the open calls of a history's latest turn when new input drops it. */
function answerOpenCalls(
  history: readonly unknown[],
  { calls, othersMayHaveRun, refusal }: DroppedCalls,
): Record<string, unknown>[] {
  const asked = latestToolTurn(history as BaseMessageLike[]);
  if (!asked?.open.length) return [];
  const byId = new Map<unknown, DroppedCall[]>();
  for (const dropped of calls) {
    const id = dropped.id ?? answeredIds(dropped.result)[0] ?? "";
    byId.set(id, [...(byId.get(id) ?? []), dropped]);
  }
  const saved = asked.open.map(({ call }): SavedCall => {
    const candidates = byId.get(call.id ?? "") ?? [];
    const finished = candidates.findIndex(({ status }) => status === "finished");
    const [dropped] = candidates.splice(Math.max(0, finished), 1);
    if (dropped?.status !== "finished")
      return unfinishedAnswer(call, dropped, othersMayHaveRun, history as BaseMessage[]);
    return (dropped.result as SavedCall | undefined) ?? unstoredAnswer(call);
  });
  const { turn, results } = readResults(asked, saved);
  if (refusal === undefined) return abandonedWrites(turn, results);
  const answers = results.map((settled) => {
    const own = answerOf(settled);
    if (!Array.isArray(settled.outcome)) return own;
    return answerToolCall(
      settled.call,
      `${own.text}\nThe call ran, but its update to the state was refused: ${refusal}`,
      "error",
    );
  });
  return [{ messages: answers }];
}

const withoutId = (message: BaseMessage): BaseMessage => copyMessage(message, { id: undefined });

/**
 * The engine finds this protocol on the messages themselves, so it works with any reducer and however a ToolNode is
 * wrapped.
 */
export const MESSAGE_MARKS: PropertyDescriptorMap = {
  [MESSAGE]: { value: { answerOpenCalls, withoutId } satisfies MessageProtocol },
};

Object.defineProperties(Message.prototype, MESSAGE_MARKS);
