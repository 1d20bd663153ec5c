import { isSpecial, type Json } from "@pawl/trace/format";
import { isRecord } from "../values/json.ts";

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

const isMessage = ({ type, id, content, tool_call_id }: Record<string, Json>): boolean =>
  /^(human|ai|system|tool)$/.test(String(type)) && (id ?? tool_call_id) !== undefined && content !== undefined;

/** Up to this many items or characters, a value is searched whole even if it repeats the state. */
const SMALL = { items: 20, text: 2000 };

/**
 * A large value without the parts that it shares with the value before it. A node that returns a whole conversation
 * at each step would otherwise make the text to search grow with the square of the run's length.
 */
export function withoutSharedParts(value: Json | undefined, before: Json | undefined): Json | undefined {
  if (typeof value === "string" && typeof before === "string") {
    return value.length > SMALL.text && value.startsWith(before) ? value.slice(before.length) : value;
  }
  if (Array.isArray(value) && Array.isArray(before)) {
    return value.length > SMALL.items ? value.filter((item, index) => item !== before[index]) : value;
  }
  if (!isRecord(value) || !isRecord(before)) return value;
  const entries = Object.entries(value);
  const changed = entries.length > SMALL.items ? entries.filter(([key, item]) => item !== before[key]) : entries;
  return Object.fromEntries(changed.map(([key, item]) => [key, withoutSharedParts(item, before[key] as Json) ?? null]));
}
