import { isPlainObject, toText } from "@pawl/base";
import type { MessageContent } from "../content.ts";
import { ToolMessage } from "../roles.ts";
import type { ToolCall } from "../tool-call.ts";

const BLOCK_TYPES = new Set(["text", "image", "image_url", "audio", "video", "file", "document", "search_result"]);
const BLOCK_PAYLOADS = ["text", "image_url", "data", "url", "source", "file", "fileId"];
const BLOCK_FIELDS = new Set([
  ...BLOCK_PAYLOADS,
  ...["type", "id", "index", "mimeType", "mime_type", "source_type", "filename", "metadata", "extras"],
  ...["annotations", "citations", "cache_control", "providerOptions"],
]);

/** Rows such as `{ type: "file", size: 3 }` are data: a provider would refuse them, or drop their other fields. */
function isContentBlock(value: unknown): boolean {
  if (!isPlainObject(value) || !BLOCK_TYPES.has(value.type as string)) return false;
  if (value.type === "document" || value.type === "search_result") return "source" in value;
  if (!Object.keys(value).every((field) => BLOCK_FIELDS.has(field))) return false;
  return value.type === "text" ? typeof value.text === "string" : BLOCK_PAYLOADS.some((field) => field in value);
}

function toContent(output: unknown): MessageContent {
  if (Array.isArray(output) && output.length > 0 && output.every(isContentBlock)) return output as MessageContent;
  return toText(output);
}

/** The ToolMessage that answers `call` with `output`. */
export function answerToolCall(
  call: ToolCall,
  output: unknown,
  status: "success" | "error",
  artifact?: unknown,
): ToolMessage {
  return new ToolMessage({
    content: toContent(output),
    name: call.name,
    tool_call_id: call.id ?? "",
    status,
    artifact,
  });
}

/** The result for a call whose tool handed off control without returning a message. */
export const handedOver = (call: ToolCall): ToolMessage => answerToolCall(call, "Control was handed over.", "success");
