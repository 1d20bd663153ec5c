import { andThen } from "../awaitable.ts";
import { fieldsOf } from "../fields.ts";
import { extract } from "./references.ts";
import { type JsonSchema, makeSchema, pathOf, type Schema, type Validation, validate } from "./schema.ts";
import { describeSchema } from "./to-json-schema.ts";

/** Where zod and Valibot keep an object's keys, and how ArkType narrows an object. */
interface ObjectLike extends Schema {
  readonly shape?: Record<string, Schema>;
  readonly entries?: Record<string, Schema>;
  pick?(key: string): Schema;
}

/**
 * Standard Schema cannot validate a single key. So validate an object with only that key, and ignore issues about
 * others.
 */
function keySchema(object: ObjectLike, key: string, described: JsonSchema): Schema {
  const narrowed = object["~standard"].vendor === "arktype" ? (object.pick?.(key) ?? object) : object;
  const check = (value: unknown) =>
    andThen(validate(narrowed, value === undefined ? {} : { [key]: value }), (result): Validation<unknown> => {
      const issues = Array.from(result.issues ?? [])
        .filter((issue) => pathOf(issue)[0] === key)
        .map((issue) => ({ message: issue.message, path: pathOf(issue).slice(1), expected: fieldsOf(issue).expected }));
      if (issues.length > 0) return { issues };
      // Valibot gives what it has parsed even though other keys are missing.
      if ("value" in result) return { value: fieldsOf(result.value)[key] };
      return { value: value === undefined ? structuredClone(described.default) : value };
    });
  return makeSchema(check, () => described);
}

/**
 * A schema for each key of an object schema. Undefined for other schemas, and for those that do not expose their keys.
 */
export function keySchemas(schema: Schema): Record<string, Schema> | undefined {
  const object = schema as ObjectLike;
  const { vendor } = schema["~standard"];
  const own = vendor === "zod" ? object.shape : vendor === "valibot" ? object.entries : undefined;
  if (own !== undefined) return own;
  const described = vendor === "zod" ? undefined : describeSchema(schema);
  if (described?.type !== "object") return undefined;
  const keys = Object.entries(fieldsOf(described.properties));
  return Object.fromEntries(
    keys.map(([key, part]) => [key, keySchema(object, key, extract(fieldsOf(part), described))]),
  );
}
