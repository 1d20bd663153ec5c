import { isPlainObject } from "@pawl/base";
import type { RunEvent, RunListener } from "@pawl/graph";
import { isAIMessage, isAIMessageChunk, isToolMessage } from "@pawl/messages";
import type { MessageWriter, UiChunk } from "./message-writer.ts";

type Handlers = { [Type in RunEvent["type"]]?: (event: Extract<RunEvent, { type: Type }>) => void };

/**
 * Shows a run and its subgraphs, but not what goes on inside a tool. Results are taken from the messages that nodes
 * return rather than from the ends of calls, so that the page gets them as middleware left them.
 */
export function chatListener(writer: MessageWriter, send: (chunk: UiChunk) => void): RunListener {
  const runsInTools = new WeakSet<string[]>();
  /** Tasks of those runs. */
  const tasksInTools = new Set<string | undefined>();
  /** Tasks that have run a tool, whose model calls are that tool's own business. */
  const toolTasks = new Set<string>();

  const handlers: Handlers = {
    "run:start"({ ns, caller, call }) {
      if (call !== undefined || tasksInTools.has(caller)) runsInTools.add(ns);
    },
    "task:start"({ ns, taskId, input }) {
      if (runsInTools.has(ns)) return void tasksInTools.add(taskId);
      // After a resume, the reply whose calls are about to run came in an earlier request.
      const messages = isPlainObject(input) ? input.messages : undefined;
      const reply = Array.isArray(messages) ? messages.findLast(isAIMessage) : undefined;
      if (reply) writer.expect(reply);
    },
    "task:retry": ({ taskId }) => writer.endPart(taskId),
    "task:end": ({ taskId }) => writer.endPart(taskId),
    "call:start"({ kind, taskId, attributes }) {
      if (kind !== "tool" || tasksInTools.has(taskId)) return;
      toolTasks.add(taskId);
      writer.startCall(String(attributes?.toolCallId));
    },
    message({ taskId, message }) {
      const withinTool = tasksInTools.has(taskId);
      if (isToolMessage(message)) writer.endCall(message, withinTool);
      if (withinTool || !isAIMessage(message)) return;
      if (!isAIMessageChunk(message)) writer.expect(message);
      else if (toolTasks.has(taskId)) return;
      writer.write(taskId, message);
    },
    custom({ data: chunk }) {
      if (!isPlainObject(chunk) || typeof chunk.type !== "string" || !chunk.type.startsWith("data-")) return;
      send({ type: chunk.type, id: chunk.id, data: chunk.data ?? null, transient: chunk.transient });
    },
  };
  return { wants: (type) => type in handlers, onEvent: (event) => handlers[event.type]?.(event as never) };
}
