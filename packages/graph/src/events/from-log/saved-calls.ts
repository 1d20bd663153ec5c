import { taskNameInSlot } from "../../checkpoint/format-1.ts";
import { unpackResult } from "../../checkpoint/packed-command.ts";
import type { SavedUnit } from "../../checkpoint/saved.ts";
import type { Values } from "../../state/field.ts";
import { isHistory, isMessage } from "../../state/message-protocol.ts";
import type { CallInfo } from "../run-event.ts";

interface ToolCall {
  readonly type?: string;
  readonly id?: string;
  readonly name: string;
  readonly args: unknown;
}

/** A call, as rebuilt from its saved record. */
export interface SavedCall {
  readonly info: CallInfo;
  readonly output: unknown;
}

/** The log holds no arguments, but the state has the reply that asked for the call. */
function askedIn(values: Values, id: string | undefined): ToolCall | undefined {
  for (const history of Object.values(values).filter(isHistory)) {
    const reply = history.findLast((message) => message?.type === "ai") as { tool_calls?: ToolCall[] } | undefined;
    const call = reply?.tool_calls?.find((asked) => asked.id === id);
    if (call !== undefined) return call;
  }
  return undefined;
}

/** The call of a "task" or "toolCall" unit, in a step whose state is `values`. */
export function savedCall({ of, name, label, slot, result }: SavedUnit, values: Values): SavedCall {
  const saved = result && unpackResult(result);
  if (of === "task") {
    return {
      info: { kind: "task", name: slot === undefined ? name : taskNameInSlot(slot), input: undefined },
      output: saved,
    };
  }
  // A call that a person edited is saved in front of its answer.
  const [first, ...rest]: unknown[] = Array.isArray(saved) ? saved : [];
  const edited = (first as ToolCall | undefined)?.type === "tool_call" ? (first as ToolCall) : undefined;
  const output = edited === undefined ? saved : isMessage(rest[0]) ? rest[0] : rest;
  // Format 1 has a call's id only in its answer.
  const toolCallId = label ?? (output as { tool_call_id?: string } | undefined)?.tool_call_id;
  const call = edited ?? askedIn(values, toolCallId);
  return {
    info: { kind: "tool", name: name || (call?.name ?? ""), input: call?.args, attributes: { toolCallId } },
    output,
  };
}
