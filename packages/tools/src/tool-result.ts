import { isPlainObject, toText } from "@pawl/base";
import { Command, isCommand, Send } from "@pawl/graph";
import {
  coerceMessage,
  copyMessage,
  isBaseMessage,
  isToolMessage,
  type MessageContent,
  type ToolCall,
  ToolMessage,
} from "@pawl/messages";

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
export function answer(call: ToolCall, output: unknown, status: "success" | "error", artifact?: unknown): ToolMessage {
  return new ToolMessage({
    content: toContent(output),
    name: call.name,
    tool_call_id: call.id ?? "",
    status,
    artifact,
  });
}

/** The answer to a call whose tool passed control elsewhere and said nothing. */
export const handedOver = (call: ToolCall): ToolMessage => answer(call, "Control was handed over.", "success");

interface LangGraphCommand {
  lg_name: "Command";
  update?: Record<string, unknown>;
  goto?: string | LangGraphSend | (string | LangGraphSend)[];
  graph?: typeof Command.PARENT;
}

interface LangGraphSend {
  node: string;
  args: unknown;
}

const isAnyCommand = (value: unknown): value is Command | LangGraphCommand =>
  isCommand(value) || (value as Partial<LangGraphCommand> | undefined)?.lg_name === "Command";

function toCommand(command: Command | LangGraphCommand): Command {
  if (isCommand(command)) return command;
  const goto = [command.goto ?? []].flat().map((to) => (typeof to === "string" ? to : new Send(to.node, to.args)));
  return new Command({ update: command.update, goto, graph: command.graph });
}

/** The Commands that a tool returned, Pawl's or LangGraph.js's, or undefined when it returned something else. */
export function commandsIn(output: unknown): Command[] | undefined {
  if (isAnyCommand(output)) return [toCommand(output)];
  return Array.isArray(output) && output.length > 0 && output.every(isAnyCommand) ? output.map(toCommand) : undefined;
}

/** The answer to `call` from what its tool returned, which may be a ToolMessage already. */
export function toToolMessage(call: ToolCall, output: unknown, artifact?: unknown): ToolMessage {
  if (!isBaseMessage(output)) return answer(call, output, "success", artifact);
  const message = coerceMessage(output);
  if (!isToolMessage(message)) return answer(call, message.text, "success", artifact);
  const tool_call_id = call.id ?? "";
  if (message.tool_call_id === tool_call_id && message.name !== undefined) return message;
  return copyMessage(message, { name: message.name ?? call.name, tool_call_id });
}
