import { approvalsIn, filesOf, sourcesOf, toolOutputOf, type UiChunk } from "@pawl/chat";
import { type AIMessage, type BaseMessage, isAIMessage, isHumanMessage, isToolMessage } from "@pawl/messages";
import type { Conversation } from "./conversation.ts";

interface UiMessage {
  id: string;
  role: "user" | "assistant";
  parts: UiChunk[];
}

/** `useChat` has one assistant message for all that follows a user's. A stream replaces the message of its id. */
export const replyIdOf = (userMessageId: string): string => `${userMessageId}-reply`;

function contentParts(message: BaseMessage): UiChunk[] {
  const prose = message.contentBlocks.flatMap(({ type, text, reasoning }) =>
    (type === "text" && text) || (type === "reasoning" && reasoning) ? [{ type, text: text ?? reasoning }] : [],
  );
  return [...prose, ...filesOf(message as AIMessage)];
}

/** A thread as the `messages` of `useChat`, with its open interrupts at the end. */
export function toUiMessages({ messages, interrupts }: Conversation): UiMessage[] {
  const shown: UiMessage[] = [];
  const waiting = new Map<string | undefined, UiChunk>();

  function replyParts(): UiChunk[] {
    const last = shown.at(-1);
    if (last?.role === "assistant") return last.parts;
    const parts: UiChunk[] = [];
    shown.push({ id: replyIdOf(last?.id ?? "first"), role: "assistant", parts });
    return parts;
  }

  for (const message of messages) {
    if (isHumanMessage(message)) {
      shown.push({ id: message.id ?? String(shown.length), role: "user", parts: contentParts(message) });
    } else if (isAIMessage(message)) {
      replyParts().push({ type: "step-start" }, ...contentParts(message), ...sourcesOf(message));
      for (const { id: toolCallId, name, args: input } of message.tool_calls ?? []) {
        const part = { type: `tool-${name}`, toolCallId, state: "input-available", input };
        waiting.set(toolCallId, part);
        replyParts().push(part);
      }
    } else if (isToolMessage(message)) {
      const result =
        message.status === "error"
          ? { state: "output-error", errorText: message.text }
          : { state: "output-available", output: toolOutputOf(message) };
      Object.assign(waiting.get(message.tool_call_id) ?? {}, result);
      waiting.delete(message.tool_call_id);
    }
  }

  // `useChat` sends approvals only when nothing else in the last step is unfinished, so they get a step of their own.
  const approvals = interrupts.flatMap(approvalsIn);
  if (approvals.length > 0) replyParts().push({ type: "step-start" });
  for (const { approvalId: id, toolCallId, name, args: input } of approvals) {
    const parts = replyParts();
    const place = parts.findIndex((part) => part === waiting.get(toolCallId) && part.type === `tool-${name}`);
    if (place !== -1) parts.splice(place, 1);
    parts.push({ type: `tool-${name}`, toolCallId, state: "approval-requested", input, approval: { id } });
  }
  for (const { id, value } of interrupts.filter((interrupt) => approvalsIn(interrupt).length === 0)) {
    replyParts().push({ type: "data-interrupt", id, data: value ?? null });
  }
  return shown;
}
