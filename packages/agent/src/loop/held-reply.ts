import type { Loose } from "@pawl/base";
import type { Runtime } from "@pawl/graph";
import { type BaseMessage, isAIMessage } from "@pawl/messages";
import type { AnyMiddleware } from "../middleware/types.ts";

/** The tags of a held model call. The first keeps it out of message streams, and the second out of `streamEvents`. */
export const HELD_TAGS = ["nostream", "pawl:held"] as const;

/** Whether any middleware holds back the replies of this run. */
export async function isReplyHeld(middleware: readonly AnyMiddleware[], runtime: Runtime): Promise<boolean> {
  for (const { holdReply } of middleware) {
    if (typeof holdReply === "function" ? await holdReply(runtime) : holdReply) return true;
  }
  return false;
}

const messagesIn = ({ messages }: Loose): BaseMessage[] => (Array.isArray(messages) ? messages : []);

/**
 * A node's updates with each of its replies only as the `final` history has it. Updates are streamed, and would
 * otherwise hold a reply as the model wrote it, followed by what middleware replaced or removed it with.
 */
export function withFinalReplies(updates: Loose[], before: BaseMessage[], final: BaseMessage[]): Loose[] {
  const earlier = new Set(before.map(({ id }) => id));
  const replies = updates.flatMap(messagesIn).filter((message) => isAIMessage(message) && !earlier.has(message.id));
  const finalById = new Map(replies.map(({ id }) => [id, final.findLast((message) => message.id === id) ?? []]));
  return updates.map((update) =>
    Array.isArray(update.messages)
      ? { ...update, messages: messagesIn(update).flatMap((message) => finalById.get(message.id) ?? message) }
      : update,
  );
}
