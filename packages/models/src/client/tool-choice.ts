import { fieldsOf, stringOf } from "@pawl/base";
import { ModelConfigError } from "./errors.ts";

/** Whether the model must call a tool: a mode, a tool's name, or either vendor's object form. */
export type ToolChoice = "auto" | "none" | "any" | "required" | (string & {}) | Record<string, unknown>;

/** The one form that every {@link ToolChoice} is read into. */
export type ParsedToolChoice = { type: "auto" | "none" | "required" } | { type: "tool"; toolName: string };

/** Reads any spelling of a tool choice. */
export function parseToolChoice(choice: ToolChoice): ParsedToolChoice {
  const fields = fieldsOf(choice);
  const named = stringOf(fields.name ?? fields.toolName ?? fieldsOf(fields.function).name);
  if (named !== undefined) return { type: "tool", toolName: named };
  const word = stringOf(choice) ?? stringOf(fields.type);
  if (word === undefined) {
    throw new ModelConfigError('tool_choice must be "auto", "none", "any", a tool\'s name or { type: "tool", name }.');
  }
  if (word === "any" || word === "required") return { type: "required" };
  return word === "auto" || word === "none" ? { type: word } : { type: "tool", toolName: word };
}
