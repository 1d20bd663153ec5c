import { all, andThen } from "../awaitable.ts";
import { fieldsOf } from "../fields.ts";
import { isPlainObject } from "../objects.ts";
import { isDeepStrictEqual } from "../platform/host.ts";
import { keySchemas } from "./key-schemas.ts";
import { objectOf, toObjectSchema } from "./object-schema.ts";
import { extract } from "./references.ts";
import { type JsonSchema, makeSchema, type Schema, type SchemaIssue, type Validation, validate } from "./schema.ts";
import { describeSchema } from "./to-json-schema.ts";

/** Merges the values that two schemas parsed from one input, and adds to `issues` where they disagree. */
function merge(first: unknown, second: unknown, path: PropertyKey[], issues: SchemaIssue[]): unknown {
  if (first === undefined || second === undefined || isDeepStrictEqual(first, second))
    return first === undefined ? second : first;
  if (Array.isArray(first) && Array.isArray(second) && first.length === second.length) {
    return first.map((item, index) => merge(item, second[index], [...path, index], issues));
  }
  if (isPlainObject(first) && isPlainObject(second)) {
    const shared = Object.keys(first).filter((key) => Object.hasOwn(second, key));
    const merged = shared.map((key) => [key, merge(first[key], second[key], [...path, key], issues)]);
    return { ...first, ...second, ...Object.fromEntries(merged) };
  }
  issues.push({ path, message: "Two schemas give it different values. Make their defaults and transforms agree" });
  return first;
}

function describeAll(schemas: readonly Schema[]): JsonSchema {
  const objects = schemas.map((schema) => toObjectSchema(describeSchema(schema) ?? {}));
  const keys = new Map<string, JsonSchema>();
  for (const object of objects) {
    for (const [key, part] of Object.entries(fieldsOf(object.properties))) {
      if (!keys.has(key)) keys.set(key, extract(fieldsOf(part), object));
    }
  }
  return { ...objectOf(keys), required: [...new Set(objects.flatMap(({ required = [] }) => required))] };
}

/** One schema for an object that must fit several, which may come from different libraries. */
export function combineSchemas(schemas: readonly Schema[]): Schema {
  const declared = schemas.map((schema) => Object.keys(keySchemas(schema) ?? {}));

  /** A strict object would refuse the keys that only the others declare. */
  function partFor(index: number, value: unknown): unknown {
    const own = declared[index] ?? [];
    if (own.length === 0 || !isPlainObject(value)) return value;
    const isForeign = (key: string): boolean => !own.includes(key) && declared.some((keys) => keys.includes(key));
    return Object.fromEntries(Object.entries(value).filter(([key]) => !isForeign(key)));
  }

  const check = (value: unknown) =>
    andThen(
      all(schemas.map((schema, index) => validate(schema, partFor(index, value)))),
      (results): Validation<unknown> => {
        const issues = results.flatMap((result) => Array.from(result.issues ?? []));
        const values = results.map((result) => (result.issues ? undefined : result.value));
        const merged = values.reduce((first, second) => merge(first, second, [], issues));
        return issues.length > 0 ? { issues } : { value: merged };
      },
    );
  return makeSchema(check, () => describeAll(schemas));
}
