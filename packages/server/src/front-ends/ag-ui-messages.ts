import { filesOf } from "@pawl/chat";
import { type AIMessage, type BaseMessage, isAIMessage, isHumanMessage, isToolMessage } from "@pawl/messages";
import { toJson } from "../protocol/json.ts";

function userContent(message: BaseMessage): unknown {
  const files = filesOf(message as AIMessage).map(({ mediaType, url }) => {
    const mimeType = String(mediaType);
    const header = /^data:[^,]*,/.exec(String(url))?.[0];
    const source = { type: header ? "data" : "url", value: String(url).slice(header?.length), mimeType };
    return { type: /^(image|audio|video)\//.exec(mimeType)?.[1] ?? "document", source };
  });
  const { text } = message;
  return files.length === 0 ? text : [...(text ? [{ type: "text", text }] : []), ...files];
}

/** A thread's messages as AG-UI's. System messages stay on the server. */
export function toAgUiMessages(messages: readonly BaseMessage[]): object[] {
  return messages.flatMap((message, place): object[] => {
    const { id = String(place), text } = message;
    if (isHumanMessage(message)) return [{ id, role: "user", content: userContent(message) }];
    if (isToolMessage(message)) {
      const error = message.status === "error" ? text : undefined;
      return [{ id, role: "tool", toolCallId: message.tool_call_id, content: text, error }];
    }
    if (!isAIMessage(message)) return [];
    const toolCalls = (message.tool_calls ?? []).map(({ id, name, args }) => ({
      id,
      type: "function",
      function: { name, arguments: toJson(args) },
    }));
    return [{ id, role: "assistant", content: text, ...(toolCalls.length > 0 && { toolCalls }) }];
  });
}
