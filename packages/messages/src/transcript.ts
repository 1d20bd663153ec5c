import type { AIMessage } from "./ai-message.ts";
import type { BaseMessage } from "./message.ts";

const MEDIA = ["image", "audio", "video", "file"];

function readable({ contentBlocks }: BaseMessage): string {
  return contentBlocks
    .map((block) => (block.type === "text" ? block.text : MEDIA.includes(block.type) ? `[${block.type}]` : ""))
    .join("");
}

/** A conversation as text for a prompt: each message's speaker, name, text and calls. Media become `[image]` and so on. */
export function getBufferString(messages: readonly BaseMessage[], humanPrefix = "Human", aiPrefix = "AI"): string {
  const speakers = new Map([
    ["human", humanPrefix],
    ["ai", aiPrefix],
    ["system", "System"],
    ["tool", "Tool"],
  ]);
  const line = (message: BaseMessage): string => {
    const name = message.name ? `${message.name}, ` : "";
    const calls = (message as AIMessage).tool_calls?.map(({ id, name, args }) => ({ id, name, args })) ?? [];
    const speaker = speakers.get(message.type) ?? message.type;
    return `${speaker}: ${name}${readable(message)}${calls.length > 0 ? JSON.stringify(calls) : ""}`;
  };
  return messages.map(line).join("\n");
}
