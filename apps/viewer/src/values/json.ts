import { faultIn } from "./json-faults.ts";

/** Whether a value is an object with keys, rather than a list or a scalar. */
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** JSON laid out for a person to edit. */
export const prettyJson = (value: unknown): string => JSON.stringify(value, null, 2) ?? "";

/** Parses what a person typed. What would not arrive as it was typed is refused, with an error that names the field. */
export function parseJson(text: string, field: string): unknown {
  const fault = faultIn(text);
  if (fault !== undefined) throw new Error(`${field} ${fault}`);
  return JSON.parse(text);
}

/** A value in one short line. It looks only at the start of a large value. */
export function preview(value: unknown, depth = 2): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value !== "object" || value === null) return String(value);
  if ("$pawl" in value && "text" in value) return String(value.text);
  const list = Array.isArray(value);
  const all = list ? value.slice(0, 5).map((item) => ["", item]) : Object.entries(value);
  const shown = all
    .slice(0, depth > 0 ? 4 : 0)
    .map(([key, item]) => (list ? "" : `${key}: `) + preview(item, depth - 1));
  const body = [...shown, ...(all.length > shown.length ? ["…"] : [])].join(", ");
  return list ? `[${body}]` : body === "" ? "{}" : `{ ${body} }`;
}

/** What a record holds under a key, never what it inherits. */
export const ownValue = <Value>(record: Record<string, Value>, key: string): Value | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;
