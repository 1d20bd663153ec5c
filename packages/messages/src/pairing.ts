import type { AIMessage } from "./ai-message.ts";
import { coerceMessage } from "./coerce.ts";
import { type BaseMessage, copyMessage } from "./message.ts";
import { ToolMessage } from "./roles.ts";
import type { InvalidToolCall, ToolCall } from "./tool-call.ts";

type Call = ToolCall | InvalidToolCall;

/** A call, and its result once that is found. */
type Slot = { call: Call; result?: ToolMessage };

const NONE: readonly Call[] = [];

/** The answer to a call that never finished. */
export function cancelledToolMessage(call: { id?: string; name?: string }): ToolMessage {
  return new ToolMessage({
    content: "This tool call was cancelled before it returned a result.",
    tool_call_id: call.id ?? "",
    name: call.name,
    status: "error",
  });
}

/**
 * A list that a model accepts: each tool call, invalid ones included, is followed by exactly one result. Unanswered
 * calls are answered as cancelled, results without a call are dropped, and late results move next to their call.
 * A result belongs to the latest call before it with its id. A list that needs nothing is returned as it is.
 */
export function pairToolCalls<List extends readonly BaseMessage[]>(messages: List): List | BaseMessage[] {
  const list = [...messages];
  return isPaired(list) ? messages : repair(list);
}

function callsOf(message: BaseMessage): readonly Call[] {
  if (message.type !== "ai") return NONE;
  const { tool_calls: valid = NONE, invalid_tool_calls: invalid = NONE } = message as AIMessage;
  return invalid.length === 0 ? valid : [...valid, ...invalid];
}

function isPaired(messages: BaseMessage[]): boolean {
  for (let position = 0; position < messages.length; ) {
    const message = messages[position++] as BaseMessage;
    if (message.type === "tool") return false;
    const calls = callsOf(message);
    if (calls.length > 0 && !answers(messages, position, calls)) return false;
    position += calls.length;
  }
  return true;
}

/** Whether the messages from `start` on answer these calls, in any order. */
function answers(messages: BaseMessage[], start: number, calls: readonly Call[]): boolean {
  let inOrder = true;
  for (let offset = 0; offset < calls.length; offset++) {
    const result = messages[start + offset] as ToolMessage | undefined;
    if (result?.type !== "tool" || !result.tool_call_id) return false;
    inOrder &&= result.tool_call_id === calls[offset]?.id;
  }
  if (inOrder) return true;
  const asked = calls.map((call) => call.id).sort();
  const answered = (messages.slice(start, start + calls.length) as ToolMessage[]).map((result) => result.tool_call_id);
  return answered.sort().every((id, position) => id === asked[position]);
}

function repair(messages: BaseMessage[]): BaseMessage[] {
  const turns: { message: BaseMessage; slots: Slot[] }[] = [];
  /** For each id, the unanswered calls of the latest turn that used it, last first. */
  const open = new Map<string, Slot[]>();
  for (const message of messages) {
    if (message.type === "tool") {
      const slot = open.get((message as ToolMessage).tool_call_id)?.pop();
      if (slot) slot.result = message as ToolMessage;
      continue;
    }
    const slots = callsOf(message).map((call): Slot => ({ call }));
    for (const { call } of slots) open.set(call.id ?? "", []);
    for (const slot of slots.toReversed()) open.get(slot.call.id ?? "")?.push(slot);
    turns.push({ message, slots });
  }
  return turns.flatMap(({ message, slots }, turn) => [
    slots.every(({ call }) => call.id) ? message : withCallIds(message as AIMessage, slots, turn),
    ...slots.map(({ call, result }) => result ?? cancelledToolMessage(call)),
  ]);
}

/** Providers refuse a call without an id. The ids come from positions, so that the prompt is the same every time. */
function withCallIds(message: AIMessage, slots: Slot[], turn: number): AIMessage {
  slots.forEach((slot, position) => {
    if (slot.call.id) return;
    const id = `call_${turn}_${position}`;
    slot.call = { ...slot.call, id };
    slot.result &&= copyMessage(coerceMessage(slot.result) as ToolMessage, { tool_call_id: id });
  });
  const calls = slots.map(({ call }) => call);
  const valid = message.tool_calls?.length ?? 0;
  return copyMessage(coerceMessage(message) as AIMessage, {
    tool_calls: calls.slice(0, valid) as ToolCall[],
    invalid_tool_calls: calls.slice(valid) as InvalidToolCall[],
  });
}
