import { isRecord, ownValue } from "../values/json.ts";

/** The parts of JSON Schema that forms read. */
export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  const?: unknown;
  nullable?: boolean;
  properties?: Record<string, Schema>;
  additionalProperties?: unknown;
  required?: string[];
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

function partAt(root: Schema, pointer: string): unknown {
  const steps = pointer.split("/").slice(1);
  return steps.reduce<unknown>((at, step) => {
    // Unlike decodeURIComponent, this leaves a stray percent sign as it is.
    const name = new URLSearchParams(`=${step.replaceAll("+", "%2B").replaceAll("&", "%26")}`).get("") ?? "";
    return isRecord(at) ? ownValue(at, name.replaceAll("~1", "/").replaceAll("~0", "~")) : undefined;
  }, root);
}

/** A named or recursive schema is a reference, perhaps in an `allOf`, to another part of `root`. This follows it. */
export function resolved(schema: Schema, root: Schema = schema, followed: string[] = []): Schema {
  const { $ref, allOf, ...beside } = schema;
  const pointer = $ref ?? (allOf?.length === 1 ? allOf[0]?.$ref : undefined);
  const target = pointer?.startsWith("#") && !followed.includes(pointer) ? partAt(root, pointer) : undefined;
  return isRecord(target) ? resolved({ ...target, ...beside }, root, [...followed, pointer as string]) : schema;
}

/** The name that JSON Schema has for a value's type. */
export const typeOf = (value: unknown): string =>
  value === null ? "null" : Array.isArray(value) ? "array" : typeof value;

/** One kind of value that a schema allows. Without a type it is anything; with `values`, only those. */
export interface Alternative {
  type?: string;
  values?: unknown[];
}

const ALL_VALUES = new Map<string | undefined, unknown[]>([
  ["boolean", [true, false]],
  ["null", [null]],
]);

/** What a schema allows, in whichever way it spells a union or a nullable. */
export function alternativesOf(given: Schema, root: Schema, within: Schema[] = []): Alternative[] {
  if (within.includes(given)) return [];
  const schema = resolved(given, root);
  const values = schema.enum ?? ("const" in schema ? [schema.const] : undefined);
  const members = schema.type === undefined ? (schema.anyOf ?? schema.oneOf) : undefined;
  const alternatives =
    values?.map((value) => ({ type: typeOf(value), values: [value] })) ??
    members?.flatMap((member) => alternativesOf(member, root, [...within, given])) ??
    [schema.type].flat().map((type) => ({ type, values: ALL_VALUES.get(type) }));
  return schema.nullable ? [...alternatives, { type: "null", values: [null] }] : alternatives;
}

/** The keys of a value that a schema neither lists nor leaves room for. */
export function unknownKeys({ properties, additionalProperties }: Schema, value: unknown): string[] {
  if (properties === undefined || additionalProperties || !isRecord(value)) return [];
  return Object.keys(value).filter((key) => !Object.hasOwn(properties, key));
}
