import { chatListener, type ReplyWriter } from "@pawl/chat";
import { type RunEvent, type RunListener, VIEWS } from "@pawl/graph";
import { isHumanMessage, type ToolMessage } from "@pawl/messages";
import type { Backend } from "../backend/backend.ts";
import { toJson } from "../protocol/json.ts";
import type { RunRecord } from "../tables/runs.ts";
import { toAgUiInterrupts } from "./ag-ui-input.ts";
import { toAgUiMessages } from "./ag-ui-messages.ts";
import { type Conversation, continuedBy, conversationAt, toConversation } from "./conversation.ts";
import { DataFrames, playRun, wasCancelled } from "./play-run.ts";

/** Writes replies, tool results and snapshots as AG-UI's events. */
class AgUiWriter implements ReplyWriter {
  readonly #send: (event: object) => void;
  /** For each open block, the event that carries its deltas and those that end it. */
  readonly #blocks = new Map<string, { delta: object; ends: object[] }>();
  #state: string | undefined;
  #sentIds: Set<string | undefined> | undefined;

  constructor(send: (event: object) => void) {
    this.#send = send;
  }

  readonly calls = {
    end: ({ id, tool_call_id: toolCallId, text: content }: ToolMessage, withinTool: boolean): void => {
      if (withinTool) return;
      this.#send({ type: "TOOL_CALL_RESULT", messageId: id ?? `${toolCallId}-result`, toolCallId, content });
    },
  };

  /** Whether a reply is being written, which a snapshot would take from under its next delta. */
  get isWriting(): boolean {
    return this.#blocks.size > 0;
  }

  startBlock(block: Extract<RunEvent, { type: "block:start" }>): void {
    const { blockId, kind, messageId = blockId, toolCallId, name } = block;
    if (kind === "text") {
      this.#send({ type: "TEXT_MESSAGE_START", messageId, role: "assistant" });
      const ends = [{ type: "TEXT_MESSAGE_END", messageId }];
      this.#blocks.set(blockId, { delta: { type: "TEXT_MESSAGE_CONTENT", messageId }, ends });
    } else if (kind === "reasoning") {
      const event = (type: string): object => ({ type: `REASONING_${type}`, messageId: blockId });
      this.#send(event("START"));
      this.#send({ ...event("MESSAGE_START"), role: "reasoning" });
      this.#blocks.set(blockId, { delta: event("MESSAGE_CONTENT"), ends: [event("MESSAGE_END"), event("END")] });
    } else if (toolCallId && name) {
      this.#send({ type: "TOOL_CALL_START", toolCallId, toolCallName: name, parentMessageId: messageId });
      const ends = [{ type: "TOOL_CALL_END", toolCallId }];
      this.#blocks.set(blockId, { delta: { type: "TOOL_CALL_ARGS", toolCallId }, ends });
    }
  }

  addToBlock(blockId: string, delta: string): void {
    const block = this.#blocks.get(blockId);
    if (block && delta !== "") this.#send({ ...block.delta, delta });
  }

  endBlock(blockId: string): void {
    for (const end of this.#blocks.get(blockId)?.ends ?? []) this.#send(end);
    this.#blocks.delete(blockId);
  }

  /** AG-UI has no event for a reply's files or sources. */
  endReply(): void {}

  /** The place of the first human message that has come since the last snapshot, as a steered one does. */
  newQuestionIn({ messages }: Conversation): number {
    return messages.findIndex((message) => isHumanMessage(message) && this.#sentIds?.has(message.id) === false);
  }

  sendMessages(conversation: Conversation): void {
    const { messages } = conversation;
    // A client keeps the order that it has, and would put such a message after the reply to it.
    const end = this.newQuestionIn(conversation) + 1;
    if (end > 0 && end < messages.length) {
      this.#send({ type: "MESSAGES_SNAPSHOT", messages: toAgUiMessages(messages.slice(0, end)) });
    }
    this.#sentIds = new Set(messages.map(({ id }) => id));
    this.#send({ type: "MESSAGES_SNAPSHOT", messages: toAgUiMessages(messages) });
  }

  sendState({ state }: Conversation): void {
    const text = toJson(state);
    if (text !== this.#state) this.#send({ type: "STATE_SNAPSHOT", snapshot: state });
    this.#state = text;
  }
}

/**
 * Sends the state as it changes, and the messages at the start of each attempt, which discards an earlier attempt's
 * partial reply. An attempt that continues earlier work may be in a subgraph with more messages, so it waits for that
 * first.
 */
function snapshotListener(writer: AgUiWriter, hasInput: boolean): RunListener {
  let attempts = 0;
  let begins = false;
  let unsent: Conversation | undefined;

  let outputKeys: readonly string[] | undefined;

  function flush(): void {
    if (unsent) writer.sendMessages(unsent);
    unsent = undefined;
  }

  return {
    wants: (type, nested) =>
      type === "call:start" || type === "message" || (nested ? ["task:start"] : ["run:start", "values"]).includes(type),
    onEvent(event) {
      if (event.type === "run:start") {
        outputKeys = event.returnedKeys;
        attempts++;
        begins = true;
      } else if (event.type === "values") {
        const conversation = toConversation(
          (VIEWS.values.values as (event: RunEvent) => unknown)({ ...event, outputKeys }),
        );
        writer.sendState(conversation);
        if (begins || writer.newQuestionIn(conversation) !== -1) unsent = conversation;
        if (!begins || (hasInput && attempts === 1)) flush();
        begins = false;
      } else if (event.type !== "task:start") flush();
      else if (unsent) unsent.messages = continuedBy(unsent.messages, event.input);
    },
  };
}

/** Sends the messages again when a model call follows one that failed, which takes the failed text off the page. */
function retryListener(writer: AgUiWriter): RunListener {
  const modelCalls = new Set<string>();
  let latest: Conversation | undefined;
  let hasFailed = false;
  return {
    wants: (type, nested) =>
      type === "call:start" || type === "call:end" || type === (nested ? "task:start" : "values"),
    onEvent(event) {
      if (event.type === "values") latest = toConversation(VIEWS.values.values?.(event));
      else if (event.type === "task:start" && latest) latest.messages = continuedBy(latest.messages, event.input);
      else if (event.type === "call:end") hasFailed = (modelCalls.delete(event.id) && "error" in event) || hasFailed;
      else if (event.type === "call:start" && event.kind === "model") {
        modelCalls.add(event.id);
        if (!hasFailed || !latest?.messages.length || writer.isWriting) return;
        writer.sendMessages(latest);
        hasFailed = false;
      }
    },
  };
}

/** Streams a run from its start as one of AG-UI's, under the client's ids. A conversation is sent as it stands. */
export async function* agUiStream(
  backend: Backend,
  ids: { threadId: string; runId: string },
  source: RunRecord | Conversation,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const frames = new DataFrames();
  const { send } = frames;
  const writer = new AgUiWriter(send);
  send({ type: "RUN_STARTED", ...ids });
  yield* frames.take();

  function finish(conversation: Conversation, last?: object): void {
    writer.sendMessages(conversation);
    writer.sendState(conversation);
    const interrupts = conversation.interrupts.flatMap(toAgUiInterrupts);
    const outcome = interrupts.length > 0 ? { type: "interrupt", interrupts } : { type: "success" };
    send(last ?? { type: "RUN_FINISHED", ...ids, outcome });
  }

  if ("messages" in source) finish(source);
  else {
    const replies = chatListener(writer, ({ type, data }) => send({ type: "CUSTOM", name: type, value: data }));
    const snapshots = snapshotListener(writer, source.request.input != null);
    const end = yield* playRun(backend, source, [snapshots, retryListener(writer), replies], frames, signal);
    if (end === undefined) return;
    const { failure, checkpointId } = end;
    const failed = failure && { type: "RUN_ERROR", message: failure.message, code: failure.code ?? failure.error };
    const cancelled = { type: "RUN_FINISHED", ...ids, outcome: { type: "cancelled" } };
    const last = (await wasCancelled(backend, source)) ? cancelled : failed;
    // A refused run has not saved the client's message, so a snapshot would remove it from the page.
    if (last !== undefined && checkpointId === undefined) send(last);
    else finish(await conversationAt(backend, source, checkpointId), last);
  }
  yield* frames.take();
}
