import { isPlainObject } from "../objects.ts";
import { isDeepStrictEqual } from "../platform/host.ts";
import type { JsonSchema } from "./schema.ts";

const fieldsOf = (value: unknown): JsonSchema => (isPlainObject(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Follows a reference to one of the root's own definitions. */
function resolve(schema: JsonSchema, root: JsonSchema): JsonSchema {
  const [hash, section = "", name = ""] = String(schema.$ref).split("/");
  return hash === "#" ? fieldsOf(fieldsOf(root[section])[name]) : schema;
}

/** Whether a schema is an object, or a union or intersection of objects. */
export function describesObjects(schema: JsonSchema): boolean {
  const branches = [schema.anyOf, schema.oneOf, schema.allOf].flatMap(listOf);
  if (branches.length === 0) return schema.type === "object";
  return branches.every((branch) => resolve(fieldsOf(branch), schema).type === "object");
}

/**
 * Providers take only an object schema for a tool: they refuse a top-level union, and ChatAnthropic drops the tool
 * without a word. This widens such a schema to one object with every branch's fields. The tool still validates
 * against the original.
 */
export function toObjectSchema(schema: JsonSchema): JsonSchema {
  const { anyOf, oneOf, allOf, ...rest } = schema;
  if (!(anyOf || oneOf || allOf)) return schema.type ? schema : { type: "object", properties: {}, ...schema };

  const branches = (list: unknown[]): JsonSchema[] => list.map((branch) => resolve(fieldsOf(branch), schema));
  const alternatives = branches([...listOf(anyOf), ...listOf(oneOf)]);
  const always = [rest, ...branches(listOf(allOf))];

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
