import { toJsonValue } from "@pawl/base";
import { type BaseMessage, isToolMessage, type StandardContentBlock } from "@pawl/messages";

const ROLES: Record<string, string> = { human: "user", ai: "assistant" };

/** JSON for an attribute. A getter or `toJSON` that throws must not lose the span. */
export function toJson(value: unknown): string | undefined {
  try {
    return JSON.stringify(toJsonValue(value));
  } catch {
    return undefined;
  }
}

function toPart(block: StandardContentBlock): object {
  switch (block.type) {
    case "text":
      return { type: "text", content: block.text };
    case "reasoning":
      return { type: "reasoning", content: block.reasoning };
    case "tool_call":
      return { type: "tool_call", id: block.id, name: block.name, arguments: block.args };
    default:
      // Media would swamp an exporter, so only its kind is recorded.
      return { type: block.type, mime_type: block.mimeType };
  }
}

/** A message in the conventions' schema for `gen_ai.input.messages` and `gen_ai.output.messages`. */
export function toConventionalMessage(message: BaseMessage): object {
  const role = ROLES[message.type] ?? message.type;
  if (isToolMessage(message)) {
    return { role, parts: [{ type: "tool_call_response", id: message.tool_call_id, response: message.text }] };
  }
  return { role, parts: message.contentBlocks.map(toPart) };
}
