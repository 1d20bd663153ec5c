import type { Loose } from "@pawl/base";
import type { Runtime, UnitSpec } from "@pawl/graph";
import { type OpenCall, type ToolCall, type ToolMessage, type ToolTurn, unstoredAnswer } from "@pawl/messages";
import type { RunnableTool } from "./tool-list.ts";
import { unitKey } from "./turn-input.ts";

/** One call, as middleware sees it. */
export interface CallRequest<State = Loose, Context = Loose> {
  toolCall: ToolCall;
  /** Undefined when the agent has no tool of that name. Pass one on to have it run. */
  tool: RunnableTool | undefined;
  state: State;
  runtime: Runtime<Context>;
}

/** The durable unit of a call that a model made, with its wrappers and approval. */
export function toolCallUnit(turn: ToolTurn, open: OpenCall, signal?: AbortSignal): UnitSpec<ToolMessage> {
  const { call } = open;
  return {
    kind: "toolCall",
    name: call.name,
    key: unitKey(turn, open),
    label: call.id,
    parallel: turn.open.length > 1,
    signal,
    ifUnstorable: () => unstoredAnswer(call),
  };
}

/**
 * The durable unit of one run of a tool, inside its call's unit. Only its arguments identify it, so wrappers can be
 * added or removed.
 */
export function toolRunUnit(
  call: ToolCall,
  wrappers = 0,
  timeout?: UnitSpec["timeout"],
  runsInReplay?: boolean,
): UnitSpec<ToolMessage> {
  // A wrapper may pause or fail after the tool has finished, so with wrappers the result is saved at once.
  const saves = wrappers > 0;
  return {
    kind: "tool",
    name: call.name,
    args: [call.args],
    wrappers,
    saves,
    timeout,
    runsInReplay,
    ifUnstorable: () => unstoredAnswer(call),
  };
}
