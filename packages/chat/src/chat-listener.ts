import { isPlainObject } from "@pawl/base";
import type { RunEvent, RunListener } from "@pawl/graph";
import { type AIMessage, isAIMessage, isAIMessageChunk, isToolMessage } from "@pawl/messages";
import type { CallParts } from "./call-parts.ts";
import type { MessageWriter } from "./message-writer.ts";
import type { UiChunk } from "./ui-chunk.ts";

type Handlers = { [Type in RunEvent["type"]]?: (event: Extract<RunEvent, { type: Type }>) => void };

/** Writes replies and their tool calls in one wire protocol. */
export interface ReplyWriter extends Pick<MessageWriter, "startBlock" | "addToBlock" | "endBlock" | "endReply"> {
  readonly endCall?: MessageWriter["endCall"];
  readonly calls: Pick<CallParts, "end"> & Partial<Pick<CallParts, "expect" | "start" | "startDraft" | "endDrafts">>;
}

/**
 * Shows a run and its subgraphs, but not what goes on inside a tool. Results are taken from the messages that nodes
 * return rather than from the ends of calls, so that the page gets them as middleware left them.
 */
export function chatListener(writer: ReplyWriter, send: (chunk: UiChunk) => void): RunListener {
  /** The ids of tool calls, and of all that has started within them. */
  const inTools = new Set<string | undefined>();
  /** Tasks that have run a tool. Their model calls belong to that tool or its middleware, and are not shown. */
  const toolTasks = new Set<string>();

  /** The running model calls outside tools, and whether each has produced output. One tagged `nostream` never does. */
  const modelCalls = new Map<string | undefined, boolean>();
  /** Whole replies that nodes have returned. Their blocks come after them, so they are ended with their tasks. */
  const returned: AIMessage[] = [];

  /** The messages that subgraphs started or resumed with. A subgraph's node returns them again, but the page has them. */
  const earlier = new Set<unknown>();
  const subgraphRuns = new Set<string | undefined>();

  /** Notes whether something starts within a tool, and says so. */
  function startsInTool({ id, parentId }: RunEvent): boolean {
    if (inTools.has(parentId)) inTools.add(id);
    return inTools.has(id);
  }

  const handlers: Handlers = {
    "run:start": startsInTool,
    "task:start"(event) {
      if (startsInTool(event)) return;
      // After a resume, the reply whose calls are about to run came in an earlier request.
      const messages = isPlainObject(event.input) ? event.input.messages : undefined;
      if (!Array.isArray(messages)) return;
      if (event.ns.length > 0 && !subgraphRuns.has(event.parentId)) {
        subgraphRuns.add(event.parentId);
        for (const message of messages) if (message?.id) earlier.add(message.id);
      }
      const reply = messages.findLast(isAIMessage);
      if (reply) writer.calls.expect?.(reply);
    },
    "call:start"(event) {
      const { id, kind, taskId, attributes } = event;
      if (startsInTool(event)) return;
      if (kind === "tool" || (kind === "model" && toolTasks.has(taskId))) inTools.add(id);
      else if (kind === "model") modelCalls.set(id, false);
      // A node may call a tool with bare arguments, which answers no call of a model.
      if (kind !== "tool" || attributes?.toolCallId === undefined) return;
      toolTasks.add(taskId);
      writer.calls.start?.(String(attributes.toolCallId));
    },
    "call:end"({ id, output }) {
      const wasHeard = modelCalls.get(id);
      modelCalls.delete(id);
      if (!wasHeard) return;
      const reply = isAIMessage(output) ? output : undefined;
      writer.endCall?.(id, reply === undefined);
      writer.calls.endDrafts?.(id, reply);
      if (reply) writer.endReply(reply);
    },
    "task:end"() {
      for (const reply of returned.splice(0)) writer.endReply(reply);
    },
    message({ parentId, message }) {
      if (earlier.has((message as { id?: string }).id) && !modelCalls.has(parentId)) return;
      const withinTool = inTools.has(parentId);
      if (isToolMessage(message)) writer.calls.end(message, withinTool);
      else if (modelCalls.has(parentId)) modelCalls.set(parentId, true);
      else if (!withinTool && isAIMessage(message) && !isAIMessageChunk(message)) {
        writer.calls.expect?.(message);
        returned.push(message);
      }
    },
    "block:start"(event) {
      if (event.role !== "ai" || inTools.has(event.parentId)) return;
      if (earlier.has(event.messageId) && !modelCalls.has(event.parentId)) return;
      const { blockId, parentId: replyId, toolCallId, name } = event;
      writer.startBlock(event, modelCalls.has(replyId) ? replyId : undefined);
      if (modelCalls.has(replyId) && toolCallId && name)
        writer.calls.startDraft?.(blockId, { replyId, toolCallId, name });
    },
    "block:delta": ({ blockId, delta }) => writer.addToBlock(blockId, delta),
    "block:end": ({ blockId }) => writer.endBlock(blockId),
    custom({ data: chunk }) {
      if (!isPlainObject(chunk) || typeof chunk.type !== "string" || !chunk.type.startsWith("data-")) return;
      send({ type: chunk.type, id: chunk.id, data: chunk.data ?? null, transient: chunk.transient });
    },
  };
  return { wants: (type) => type in handlers, onEvent: (event) => handlers[event.type]?.(event as never) };
}
