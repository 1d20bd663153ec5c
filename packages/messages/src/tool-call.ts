import { InvalidMessageError } from "./errors.ts";
import { continued, mergeLists } from "./merge.ts";

/** A model's request to run a tool. */
export type ToolCall = {
  type?: "tool_call";
  id?: string;
  name: string;
  // biome-ignore lint/suspicious/noExplicitAny: callers read `call.args.field` without a cast, as in LangChain.
  args: Record<string, any>;
};

/** A call whose arguments were cut off or malformed. It is never run. */
export type InvalidToolCall = {
  type?: "invalid_tool_call";
  id?: string;
  name?: string;
  /** The text that the model sent. */
  args?: string;
  error?: string;
};

/** A streamed piece of a tool call. Pieces with the same `index` belong to one call. */
export type ToolCallChunk = {
  type?: "tool_call_chunk";
  id?: string;
  name?: string;
  args?: string;
  index?: number;
};

/** A tool call in OpenAI's wire format. */
export type OpenAIToolCall = { id: string; type: "function"; function: { name: string; arguments: string } };

/** Calls sorted into those that can be run and those that cannot. */
export type ParsedToolCalls = { tool_calls: ToolCall[]; invalid_tool_calls: InvalidToolCall[] };

type RawCall = { id?: string; name?: string; args?: unknown; isCustomTool?: boolean };

/**
 * Parses calls whose arguments are text, objects or in OpenAI's format. Text must be a whole JSON object, or empty
 * for no arguments. Nothing is repaired: `{"cents":45` may have been the start of 4500.
 */
export function parseToolCalls(calls: readonly (ToolCall | ToolCallChunk | OpenAIToolCall)[]): ParsedToolCalls {
  const parsed: ParsedToolCalls = { tool_calls: [], invalid_tool_calls: [] };
  for (const call of calls) {
    if (typeof call !== "object" || call === null) {
      throw new InvalidMessageError("Each tool call must be an object such as { id, name, args }.", call);
    }
    addCall(
      parsed,
      "function" in call ? { id: call.id, name: call.function?.name, args: call.function?.arguments } : call,
    );
  }
  return parsed;
}

/** Joins streamed pieces and parses them. Pieces with no id or name are the input of a tool that the provider ran. */
export function parseToolCallChunks(pieces: readonly ToolCallChunk[]): ParsedToolCalls {
  return parseToolCalls(mergeLists([], pieces, continued).filter((call) => call.id || call.name));
}

function addCall(parsed: ParsedToolCalls, call: RawCall): void {
  const { args } = call;
  const { index: _position, ...fields } = call as RawCall & { index?: number };
  const refuse = (error: string): void => {
    const text = typeof args === "string" ? args : JSON.stringify(args);
    parsed.invalid_tool_calls.push({ ...fields, args: text, error, type: "invalid_tool_call" });
  };
  if (!call.name) {
    refuse("The call names no tool.");
    return;
  }
  let value: unknown = args ?? {};
  if (typeof args === "string") {
    try {
      // OpenAI's custom tools take free text, which LangChain's client hands over as `input`.
      value = call.isCustomTool ? { input: args } : JSON.parse(args.trim() || "{}");
    } catch (error) {
      refuse(`The arguments are cut off or are not valid JSON: ${(error as Error).message}`);
      return;
    }
  }
  if (typeof value !== "object" || value === null || Array.isArray(value))
    refuse("The arguments must be a JSON object.");
  else parsed.tool_calls.push(Object.assign(fields, { name: call.name, args: value, type: "tool_call" as const }));
}
