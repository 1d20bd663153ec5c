import { isSpecial, type Json } from "@pawl/trace/format";

const ENCODED = /^(data:[^,]{0,100};base64,|[A-Za-z0-9+/]{1000})/;

/** The fields of a message that a person reads. Its ids and counts would match any number. */
const SAID = ["content", "tool_calls", "invalid_tool_calls", "artifact"];

/** A value as one line of text, with its keys and without quotes or escapes. */
export function lineOf(value: Json | undefined): string {
  if (typeof value === "string") return ENCODED.test(value) ? "" : value.replace(/\s+/g, " ");
  if (value === undefined) return "";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return value.map(lineOf).filter(Boolean).join(", ");
  if (isSpecial(value)) return lineOf([value.text, value.value ?? ""]);
  if (isMessage(value)) return lineOf(SAID.map((field) => value[field] ?? ""));
  if ("name" in value && "args" in value && "id" in value) return `${lineOf(value.name)}(${lineOf(value.args)})`;
  return Object.entries(value)
    .map(([key, item]) => `${key}: ${lineOf(item)}`)
    .join(", ");
}

const isMessage = ({ type, id, content, tool_calls }: Record<string, Json>): boolean =>
  /^(human|ai|system|tool)$/.test(String(type)) && id !== undefined && (content ?? tool_calls) !== undefined;
