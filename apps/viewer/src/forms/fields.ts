import { isRecord, ownValue, parseJson, prettyJson } from "../values/json.ts";

/** The parts of JSON Schema that forms read. */
export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  properties?: Record<string, Schema>;
  required?: string[];
  $ref?: string;
  allOf?: Schema[];
}

/** One input of a form. "any" takes JSON, or else text. */
export interface Field {
  name: string;
  kind: "text" | "number" | "choice" | "json" | "any";
  required: boolean;
  schema: Schema;
  choices: unknown[];
}

/** What is typed in each field, by name. */
export type Draft = ReadonlyMap<string, string>;

/** The name of the only field of a schema that is not an object. */
const WHOLE = "Value";

function partAt(root: Schema, pointer: string): unknown {
  const steps = pointer.split("/").slice(1);
  return steps.reduce<unknown>((at, step) => {
    // Unlike decodeURIComponent, this leaves a stray percent sign as it is.
    const name = new URLSearchParams(`=${step.replaceAll("+", "%2B").replaceAll("&", "%26")}`).get("") ?? "";
    return isRecord(at) ? ownValue(at, name.replaceAll("~1", "/").replaceAll("~0", "~")) : undefined;
  }, root);
}

/** A named or recursive schema is a reference, perhaps in an `allOf`, to another part of `root`. This follows it. */
function resolved(schema: Schema, root: Schema = schema, followed: string[] = []): Schema {
  const { $ref, allOf, ...beside } = schema;
  const pointer = $ref ?? (allOf?.length === 1 ? allOf[0]?.$ref : undefined);
  const target = pointer?.startsWith("#") && !followed.includes(pointer) ? partAt(root, pointer) : undefined;
  return isRecord(target) ? resolved({ ...target, ...beside }, root, [...followed, pointer as string]) : schema;
}

function fieldOf(name: string, schema: Schema, required: boolean): Field {
  const choices = schema.enum ?? (schema.type === "boolean" ? [true, false] : []);
  const kinds: Record<string, Field["kind"]> = { string: "text", number: "number", integer: "number" };
  const plain = schema.type === undefined ? "any" : (kinds[String(schema.type)] ?? "json");
  return { name, kind: choices.length > 0 ? "choice" : plain, required, schema, choices };
}

const propertiesOf = (schema: Schema): Record<string, Schema> => resolved(schema).properties ?? {};

const hasFields = (schema: Schema): boolean => Object.keys(propertiesOf(schema)).length > 0;

/** A field for each property of an object's schema, or one field for any other schema. */
export function fieldsOf(schema: Schema): Field[] {
  if (!hasFields(schema)) return [fieldOf(WHOLE, resolved(schema), true)];
  return Object.entries(propertiesOf(schema)).map(([name, property]) =>
    fieldOf(name, resolved(property, schema), resolved(schema).required?.includes(name) ?? false),
  );
}

/** The draft that shows a value. */
export function draftOf(schema: Schema, value: unknown): Draft {
  const record = hasFields(schema) && isRecord(value) ? value : { [WHOLE]: value };
  return new Map(
    fieldsOf(schema).map(({ name, kind }) => {
      const part = ownValue(record, name);
      return [name, kind === "text" && typeof part === "string" ? part : prettyJson(part)];
    }),
  );
}

function readField({ name, kind, required, choices }: Field, text: string): unknown {
  if (text.trim() === "") {
    if (required) throw new Error(`${name} is required.`);
    return undefined;
  }
  if (kind === "text") return text;
  if (kind === "choice") return choices.find((choice) => prettyJson(choice) === text);
  if (kind === "number") {
    if (!Number.isFinite(Number(text))) throw new Error(`${name} must be a number.`);
    return Number(text);
  }
  try {
    return parseJson(text, name);
  } catch (error) {
    if (kind === "json" || /^\s*[[{]/.test(text)) throw error;
    return text;
  }
}

/** The value that a draft stands for, without its empty fields. Throws for the first field that is wrong. */
export function readDraft(schema: Schema, draft: Draft): unknown {
  const entries = fieldsOf(schema).map((field) => [field.name, readField(field, draft.get(field.name) ?? "")]);
  return hasFields(schema) ? Object.fromEntries(entries.filter(([, value]) => value !== undefined)) : entries[0]?.[1];
}

/** The object that a draft stands for, with those fields of `original` that the form does not show. */
export function readOver(schema: Schema, draft: Draft, original: object = {}): Record<string, unknown> {
  const unshown = Object.entries(original).filter(([name]) => !Object.hasOwn(propertiesOf(schema), name));
  return { ...Object.fromEntries(unshown), ...(hasFields(schema) && (readDraft(schema, draft) as object)) };
}

/** A schema for editing a value that came with none. */
export function schemaFor(value: Record<string, unknown>): Schema {
  const typeOf = (part: unknown): string => (Array.isArray(part) ? "array" : typeof part);
  const properties = Object.entries(value).map(([name, part]) => [name, { type: typeOf(part) }]);
  return { type: "object", properties: Object.fromEntries(properties) };
}
