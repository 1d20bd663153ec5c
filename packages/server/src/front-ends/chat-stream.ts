import { fieldsOf } from "@pawl/base";
import { approvalsIn, type ChatTurn, chatListener, MessageWriter, type UiChunk } from "@pawl/chat";
import type { Interrupt, RunListener } from "@pawl/graph";
import { isHumanMessage, isToolMessage } from "@pawl/messages";
import type { Backend } from "../backend/backend.ts";
import { isUnfinished, type RunRecord } from "../tables/runs.ts";
import { replyIdOf } from "./chat-history.ts";
import { type ChatThread, conversationAt, inputMessageId } from "./conversation.ts";
import { DataFrames, playRun, wasCancelled } from "./play-run.ts";

const PAGE = 20;

/**
 * The runs that make up a thread's latest assistant message, oldest first: one with input, and those that resumed it.
 * None if their events have expired, or if the thread has been changed since.
 */
export async function latestReplyRuns(backend: Backend, { threadId, snapshot }: ChatThread): Promise<RunRecord[]> {
  const runs: RunRecord[] = [];
  for (let offset = 0; ; offset += PAGE) {
    const page = await backend.runs.list(threadId, { limit: PAGE, offset });
    for (const run of page) {
      const ended = !isUnfinished(run.status);
      // The run was refused before any node ran.
      if (ended && run.checkpointId === undefined) continue;
      if (run.eventsExpired) return [];
      // The snapshot is older than the list, so only a later checkpoint means that something else changed the thread.
      const head = snapshot.config.configurable.checkpoint_id ?? "";
      if (runs.length === 0 && ended && head > (run.checkpointId ?? "")) return [];
      runs.unshift(run);
      if (run.request.input != null) return runs;
    }
    if (page.length < PAGE) return runs;
  }
}

/** The calls that a run's answers reject. */
function rejectedBy({ request }: RunRecord, interrupts: readonly Interrupt[]): string[] {
  return interrupts.flatMap((interrupt) => {
    const { decisions } = fieldsOf(fieldsOf(request.command?.resume)[interrupt.id]);
    return approvalsIn(interrupt)
      .filter((_, place) => Array.isArray(decisions) && fieldsOf(decisions[place]).type === "reject")
      .map(({ toolCallId }) => toolCallId);
  });
}

/** The id of the last human message, if it came after the input of a reply's first run, as a steered one does. */
export async function laterQuestion(backend: Backend, first: RunRecord): Promise<string | undefined> {
  const ids = (await conversationAt(backend, first)).messages.filter(isHumanMessage).map(({ id }) => id);
  const asked = inputMessageId(first);
  return asked !== undefined && ids.slice(0, -1).includes(asked) ? ids.at(-1) : undefined;
}

/** Calls `onHeard` whenever a message is in the state, or is given to a model. */
function messageListener(id: string, onHeard: () => void): RunListener {
  return {
    wants: (type, nested) => type === "call:start" || (type === "values" && !nested),
    onEvent(event) {
      const { input, values } = fieldsOf(event);
      const messages = Array.isArray(input) ? input : fieldsOf(values ?? input).messages;
      if (Array.isArray(messages) && messages.some((message) => fieldsOf(message).id === id)) onHeard();
    },
  };
}

/** Which part of an assistant message a stream is for. With `after`, it is the reply to the human message of that id. */
export type Reply = Omit<ChatTurn, "input"> & { after?: string | undefined };

/** Streams runs as one assistant message of the AI SDK, or as the rest of the one that `turn` continues. */
export async function* chatStream(
  backend: Backend,
  runs: readonly RunRecord[],
  { continues, denied = [], after }: Reply,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const frames = new DataFrames();
  let answered = false;
  let isEarlier = after !== undefined;
  const send = (chunk: UiChunk): void => {
    if (isEarlier) return;
    if (!answered || chunk.type !== "tool-approval-request") frames.send(chunk);
  };
  const writer = new MessageWriter(send, continues, true);
  writer.calls.deny(denied);
  const first = runs[0] as RunRecord;
  frames.send({ type: "start", messageId: continues?.id ?? replyIdOf(after ?? inputMessageId(first) ?? first.id) });
  function begin(): void {
    if (isEarlier) writer.close();
    isEarlier = false;
  }
  yield* frames.take();

  for (const [place, run] of runs.entries()) {
    const raised = new Map<string, Interrupt>();
    const interrupts: RunListener = {
      wants: (type, nested) => type === "task:end" && !nested,
      onEvent(event) {
        if (event.type === "task:end") for (const each of event.interrupts ?? []) raised.set(each.id, each);
      },
    };
    const listeners = [chatListener(writer, send), interrupts];
    if (after !== undefined && isEarlier) listeners.unshift(messageListener(after, begin));
    const end = yield* playRun(backend, run, listeners, frames, signal);
    if (end === undefined) return;
    const next = runs[place + 1];
    if (next === undefined) begin();
    answered = next !== undefined;
    if (next !== undefined) {
      writer.ask([...raised.values()]);
      writer.calls.deny(rejectedBy(next, [...raised.values()]));
    } else if (await wasCancelled(backend, run)) {
      writer.close();
      send({ type: "abort" });
    } else if (end.failure) {
      writer.close();
      // A refused run ran nothing, so its calls are still pending.
      if (end.checkpointId !== undefined) writer.calls.failAll(end.failure.message);
      send({ type: "error", errorText: end.failure.message });
    } else await finish(backend, run, end.checkpointId, writer, send);
  }
  yield `${[...frames.take()].join("")}data: [DONE]\n\n`;
}

async function finish(
  backend: Backend,
  run: RunRecord,
  checkpointId: string | undefined,
  writer: MessageWriter,
  send: (chunk: UiChunk) => void,
): Promise<void> {
  const { messages, interrupts, isWaiting } = await conversationAt(backend, run, checkpointId);
  // A process may have died between saving a result and logging it. Only calls that still show as running are ended.
  const results = messages.slice(messages.findLastIndex(isHumanMessage) + 1).filter(isToolMessage);
  const asked = new Set(interrupts.flatMap(approvalsIn).map(({ toolCallId }) => toolCallId));
  for (const result of results) if (!asked.has(result.tool_call_id)) writer.calls.end(result, true);
  const paused = interrupts.length > 0;
  if (paused) writer.ask(interrupts);
  else if (!isWaiting) writer.calls.failUnstarted();
  writer.close();
  send({ type: "finish", finishReason: paused ? "tool-calls" : writer.finishReason.replace("_", "-") });
}
