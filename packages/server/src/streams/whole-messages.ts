import type { RunListener } from "@pawl/graph";
import { type AIMessageChunk, isAIMessageChunk } from "@pawl/messages";

/** The `messages` mode: a reply as it is so far after each of its chunks, and any other message whole. */
export function wholeMessages(
  subgraphs: boolean,
  send: (name: string, ns: readonly string[], chunk: unknown) => void,
): RunListener {
  /** The replies that are being written, by the id of their call. */
  const replies = new Map<string | undefined, AIMessageChunk>();
  return {
    wants: (type, nested) => (subgraphs || !nested) && (type === "message" || type === "call:end"),
    onEvent(event) {
      if (event.type !== "message") return void replies.delete(event.id);
      const { message, metadata, ns, parentId } = event;
      const { id } = message as { id: string };
      const soFar = replies.get(parentId)?.id === id ? replies.get(parentId) : undefined;
      if (soFar === undefined) send("messages/metadata", ns, { [id]: { metadata } });
      if (!isAIMessageChunk(message)) return send("messages/complete", ns, [message]);
      const reply = soFar?.concat(message) ?? message;
      replies.set(parentId, reply);
      send("messages/partial", ns, [reply]);
    },
  };
}
