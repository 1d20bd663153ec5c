import { fieldsOf } from "@pawl/base";
import type { Attempt } from "./attempt.ts";
import type { Run } from "./run.ts";
import type { RunningStep } from "./running-step.ts";
import type { Scope } from "./scope.ts";

/** Gives the text of a reply so far as a message that is marked as partial, or undefined if there is none to keep. */
export type PartialReply = () => object | undefined;

/** What a task has streamed in its latest attempt, and the scope that did. Without `reply`, a child graph has it. */
export interface StreamedReply {
  readonly holder: Attempt;
  readonly scope: Scope;
  readonly reply: PartialReply | undefined;
}

/** The codes of stop reasons that are not cancellations: a failure, or a server handing the run to another worker. */
const NO_CANCEL: readonly unknown[] = ["SIBLING_FAILED", "EVENT_NOT_LOGGED", "RUN_SUSPENDED"];

/** See `TaskScope.keepIfCancelled`. */
export function keepIfCancelled(scope: Scope, given: PartialReply): void {
  let reply: PartialReply | undefined = given;
  for (let holder: Attempt | undefined = scope.attempt; holder; holder = holder.run.attachedTo && holder.run.parent) {
    // A child that saves nothing leaves its replies to the graph above it. So does an entrypoint, which has no state.
    if (holder.run.thread === undefined || holder.run.graph.entrypoint !== undefined) continue;
    holder.running.streamed ??= [];
    const streamed: StreamedReply[] = holder.running.streamed;
    if (reply !== undefined || streamed.at(-1)?.holder !== holder) streamed.push({ holder, scope, reply });
    reply = undefined;
  }
}

function wasCancelled(run: Run): boolean {
  if (run.attachedTo !== undefined) return wasCancelled(run.attachedTo);
  return run.signal.aborted && !NO_CANCEL.includes(fieldsOf(run.signal.reason).code);
}

/** Whether a scope lies within a tool call of `holder`, whose model calls are no part of the conversation. */
function isInTool(scope: Scope, holder: Attempt): boolean {
  const { parent, attempt, unit } = scope;
  if (parent === undefined) return attempt !== holder && isInTool(attempt.run.callerScope as Scope, holder);
  const started = attempt.log?.units.get(unit) ?? parent.deferred?.starts.get(unit)?.describe();
  return started?.of === "toolCall" || isInTool(parent, holder);
}

const isUnfinished = ({ step, index }: Attempt): boolean => step.log.results[index] === undefined;

/** If the run was cancelled, records what its unfinished tasks had streamed. */
export function recordPartialReplies(running: RunningStep): void {
  if (running.streamed === undefined || !wasCancelled(running.run)) return;
  const byTask = new Map<number, { holder: Attempt; messages: object[] }>();
  for (const { holder, scope, reply } of running.streamed) {
    if (!isUnfinished(holder) || (holder.closed && holder.log?.paused)) continue;
    if (byTask.get(holder.index)?.holder !== holder) byTask.set(holder.index, { holder, messages: [] });
    const message = isUnfinished(scope.attempt) && !isInTool(scope, holder) ? reply?.() : undefined;
    if (message !== undefined) byTask.get(holder.index)?.messages.push(message);
  }
  for (const [index, { messages }] of byTask) running.append({ kind: "partial", index, messages });
}
