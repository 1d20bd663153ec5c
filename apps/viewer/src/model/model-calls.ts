import type { TraceEvent, TraceRequest } from "@pawl/trace/format";
import { isRecord } from "../values/json.ts";
import type { Span, Step, Thread } from "./thread.ts";

/** One request to a model. A reply that came from a log or a cache made none. */
export interface ModelCall {
  span: Span;
  taskId: string;
  /** The tool call within which its task made it. */
  toolCallId: string | undefined;
  ns: string;
  /** The checkpoint whose state its request refers to. */
  checkpointId: string;
  /** The nodes and tools on the way to it, outermost first. Calls with the same path are those of one agent. */
  path: string[];
  request: TraceRequest | undefined;
  /** In an older trace, how many messages it was sent. */
  promptLength: number | undefined;
}

/** A thread's model calls, on all its branches. */
export interface ModelCalls {
  /** Oldest first. */
  byId: Map<string, ModelCall>;
  /** By the id of the message that each gave. */
  byReply: Map<string, ModelCall>;
  /** Rises with each start and end. */
  version: number;
}

/** Notes a model call whose span has been made. */
export function startModelCall(thread: Thread, event: TraceEvent<"call:start">): void {
  const { callId, taskId, ns, request, promptLength } = event;
  const [span, task] = [thread.spans.get(callId), thread.spans.get(taskId)];
  if (span?.kind !== "model" || task === undefined) return;
  const parts = ns === "" ? [] : ns.split("|");
  const callers = parts.map((_, end) => thread.callers.get(parts.slice(0, end + 1).join("|")));
  const tool = thread.spans.get(event.parentCall ?? "");
  const path = [...callers, task, tool].flatMap((on) => on?.name ?? []);
  const checkpointId = task.checkpointId ?? "";
  thread.modelCalls.byId.set(callId, {
    span,
    taskId,
    toolCallId: tool?.toolCallId,
    ns,
    checkpointId,
    path,
    request,
    promptLength,
  });
  thread.modelCalls.version++;
}

/** Notes which message a model call gave. */
export function endModelCall({ modelCalls }: Thread, { callId, output }: TraceEvent<"call:end">): void {
  const call = modelCalls.byId.get(callId);
  if (call === undefined) return;
  if (isRecord(output) && typeof output.id === "string") modelCalls.byReply.set(output.id, call);
  modelCalls.version++;
}

/** Who makes a call, as a person reads it. */
export const callerOf = ({ path }: ModelCall): string => path.join(" › ");

/** The same agent's last call before this one on its branch. Of parallel ones, that of the same task or child graph. */
export function callBefore({ modelCalls }: Thread, call: ModelCall): ModelCall | undefined {
  const steps = new Set<Step>();
  for (let step: Step | undefined = call.span.step; step !== undefined; step = step.parent) steps.add(step);
  const all = [...modelCalls.byId.values()];
  const caller = callerOf(call);
  const earlier = all.slice(0, all.indexOf(call)).filter((one) => steps.has(one.span.step) && callerOf(one) === caller);
  return (
    earlier.findLast(({ taskId }) => taskId === call.taskId) ??
    earlier.findLast(({ ns }) => ns === call.ns) ??
    earlier.at(-1)
  );
}
