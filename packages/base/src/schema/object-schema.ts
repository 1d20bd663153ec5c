import { isPlainObject } from "../objects.ts";
import { isDeepStrictEqual } from "../platform/host.ts";
import { inlineRoot, placeAt, resolveRef } from "./references.ts";
import type { JsonSchema } from "./schema.ts";

const fieldsOf = (value: unknown): JsonSchema => (isPlainObject(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const optional = ({ properties }: JsonSchema): JsonSchema => ({ properties });

/** The objects that a schema is a union or intersection of, at any depth. `seen` ends a recursive union. */
function leavesOf(schema: unknown, root: JsonSchema, seen = new Set<unknown>()): JsonSchema[] {
  const own = resolveRef(fieldsOf(schema), root);
  if (seen.has(schema)) return [];
  seen.add(schema);
  const branches = [own.anyOf, own.oneOf, own.allOf].flatMap(listOf);
  return own.type === undefined && branches.length > 0
    ? branches.flatMap((branch) => leavesOf(branch, root, seen))
    : [own];
}

/** Whether a schema is an object, or a union or intersection of objects. */
export const describesObjects = (schema: JsonSchema): boolean =>
  leavesOf(schema, schema).every(({ type }) => type === "object");

/** An object with these keys. Each key's schema was a document of its own, so its references move with it. */
export function objectOf(keys: Iterable<readonly [string, JsonSchema]>): JsonSchema {
  const properties = Array.from(keys, ([key, schema]) => [key, placeAt(schema, ["properties", key])]);
  return { type: "object", properties: Object.fromEntries(properties) };
}

/**
 * Providers take only an object schema for a tool: they refuse a top-level union, and ChatAnthropic drops the tool
 * without a word. This widens such a schema to one object with every branch's fields. The tool still validates
 * against the original.
 */
export function toObjectSchema(given: JsonSchema): JsonSchema {
  const schema = inlineRoot(given);
  const { anyOf, oneOf, allOf, ...rest } = schema;
  if (!(anyOf || oneOf || allOf)) return schema.type ? schema : { type: "object", properties: {}, ...schema };

  const branches = (list: unknown[]): JsonSchema[] => list.flatMap((branch) => leavesOf(branch, schema));
  const parts = listOf(allOf).map((part) => branches([part]));
  const alternatives = branches([...listOf(anyOf), ...listOf(oneOf)]);
  // A part that is itself a union has fields, but requires none of them for certain.
  const always = [rest, ...parts.flatMap((part) => (part.length > 1 ? part.map(optional) : part))];

  const variants = new Map<string, unknown[]>();
  for (const branch of [...always, ...alternatives]) {
    for (const [key, variant] of Object.entries(fieldsOf(branch.properties))) {
      const known = variants.get(key) ?? [];
      if (!known.some((other) => isDeepStrictEqual(other, variant))) variants.set(key, [...known, variant]);
    }
  }
  const inEvery = listOf(alternatives[0]?.required).filter((key) =>
    alternatives.every((branch) => listOf(branch.required).includes(key)),
  );
  return {
    ...rest,
    type: "object",
    properties: Object.fromEntries([...variants].map(([key, all]) => [key, all.length > 1 ? { anyOf: all } : all[0]])),
    required: [...new Set([...always.flatMap((branch) => listOf(branch.required)), ...inEvery])],
  };
}
