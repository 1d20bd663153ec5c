import { isRecord, ownValue, parseJson, prettyJson } from "../values/json.ts";
import { isDecimal, roundingOf } from "../values/numbers.ts";
import { alternativesOf, resolved, type Schema, typeOf } from "./schema.ts";

export type { Schema } from "./schema.ts";

/** One input of a form. "any" takes JSON, or else text. */
export interface Field {
  name: string;
  kind: "text" | "number" | "choice" | "json" | "any";
  required: boolean;
  schema: Schema;
  choices: unknown[];
  /** The types that it takes. Empty if it takes all. */
  types: string[];
}

/** What is typed in each field, by name. */
export type Draft = ReadonlyMap<string, string>;

/** Stands for null in the draft of a text field, where "null" is text. No keyboard types it. */
export const NULL_TEXT = "\0null";

/** The name of the only field of a schema that is not an object. */
const WHOLE = "Value";

function kindOf(types: string[]): Field["kind"] {
  const real = types.filter((type) => type !== "null");
  if (types.length === 0) return "any";
  if (real.includes("string")) return real.length === 1 ? "text" : "any";
  return real.every((type) => type === "number" || type === "integer") ? "number" : "json";
}

function fieldOf(name: string, schema: Schema, root: Schema, required: boolean): Field {
  const alternatives = alternativesOf(schema, root);
  const named = alternatives.flatMap(({ type }) => type ?? []);
  const types = named.length < alternatives.length ? [] : [...new Set(named)];
  const choices = alternatives.every(({ values }) => values) ? alternatives.flatMap(({ values }) => values) : [];
  const kind = choices.length > 0 ? "choice" : kindOf(types);
  return { name, kind, required, schema: resolved(schema, root), choices, types };
}

const propertiesOf = (schema: Schema): Record<string, Schema> => resolved(schema).properties ?? {};

const hasFields = (schema: Schema): boolean => Object.keys(propertiesOf(schema)).length > 0;

/** A field for each property of an object's schema, or one field for any other schema. */
export function fieldsOf(schema: Schema): Field[] {
  if (!hasFields(schema)) return [fieldOf(WHOLE, schema, schema, true)];
  const { required = [] } = resolved(schema);
  return Object.entries(propertiesOf(schema)).map(([name, part]) =>
    fieldOf(name, part, schema, required.includes(name)),
  );
}

function textOf({ kind }: Field, value: unknown): string {
  if (kind !== "text") return prettyJson(value);
  return value === null ? NULL_TEXT : typeof value === "string" ? value : prettyJson(value);
}

/** The draft that shows a value. */
export function draftOf(schema: Schema, value: unknown): Draft {
  const record = hasFields(schema) && isRecord(value) ? value : { [WHOLE]: value };
  return new Map(fieldsOf(schema).map((field) => [field.name, textOf(field, ownValue(record, field.name))]));
}

function takes({ types }: Field, value: unknown): boolean {
  return types.length === 0 || types.includes(typeOf(value)) || (Number.isInteger(value) && types.includes("integer"));
}

function readNumber(field: Field, text: string): number | null {
  const { name } = field;
  if (text === "null" && takes(field, null)) return null;
  if (!isDecimal(text)) {
    const advice = /^[+-]?\d[\d\s,.']*$/.test(text) ? ", with a point for decimals and nothing between thousands" : "";
    throw new Error(`${name} must be a number${advice}.`);
  }
  const rounding = roundingOf(text);
  if (rounding !== undefined) throw new Error(`${name} cannot be kept as typed: ${rounding}.`);
  if (!takes(field, Number(text))) throw new Error(`${name} must be a whole number.`);
  return Number(text);
}

/** A number, `true`, `false` or `null` counts as one only if it reads back as typed, so `1.10` and `007` are text. */
export function readAny(field: Field, text: string): unknown {
  const opens = (mark: string, like: unknown): boolean => text.trimStart().startsWith(mark) && takes(field, like);
  if (opens("{", {}) || opens("[", [])) {
    try {
      return parseJson(text, field.name);
    } catch (cause) {
      throw new Error(`${(cause as Error).message} To send it all as text, put it in double quotes.`, { cause });
    }
  }
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "string" || (JSON.stringify(value) === text && takes(field, value)) ? value : text;
  } catch {
    return text;
  }
}

function readField(field: Field, text: string): unknown {
  const { name, kind } = field;
  if ((kind === "text" || kind === "any" ? text : text.trim()) === "") {
    if (!field.required) return undefined;
    if (field.types.includes("null")) return null;
    throw new Error(`${name} is required.`);
  }
  if (kind === "text") return text === NULL_TEXT ? null : text;
  if (kind === "number") return readNumber(field, text.trim());
  return kind === "any" ? readAny(field, text) : parseJson(text, name);
}

/** The value that a draft stands for, without its empty fields. Throws for the first field that is wrong. */
export function readDraft(schema: Schema, draft: Draft): unknown {
  if (hasFields(schema)) return applyDraft(schema, draft);
  return readField(fieldOf(WHOLE, schema, schema, true), draft.get(WHOLE) ?? "");
}

/** `original` with the changes that a draft makes to it. A field that is untouched or not shown stays exactly as it is. */
export function applyDraft(schema: Schema, draft: Draft, original: object = {}): Record<string, unknown> {
  const values = new Map<string, unknown>(Object.entries(original));
  for (const field of hasFields(schema) ? fieldsOf(schema) : []) {
    const text = draft.get(field.name) ?? "";
    if (values.has(field.name) && text === textOf(field, values.get(field.name))) continue;
    values.set(field.name, readField(field, text));
  }
  return Object.fromEntries([...values].filter(([, value]) => value !== undefined));
}

/** A schema for editing a value that came with none. */
export function schemaFor(value: Record<string, unknown>): Schema {
  const properties = Object.entries(value).map(([name, part]) => [name, part === null ? {} : { type: typeOf(part) }]);
  return { type: "object", properties: Object.fromEntries(properties) };
}
