import { isPlainObject } from "../objects.ts";
import type { JsonSchema } from "./schema.ts";

/** Keywords whose keys are names that the author chose, and not keywords. */
const SCHEMAS_BY_NAME = new Set([
  ...["properties", "patternProperties", "dependentSchemas", "dependencies", "dependentRequired"],
  ...["$defs", "definitions"],
]);

/** Keywords that hold data, which may look like a schema. */
const DATA = new Set(["const", "enum", "default", "example", "examples"]);

/** A copy of a schema with `change` applied to each schema that is directly inside it. */
export function mapSubschemas(schema: JsonSchema, change: (inner: JsonSchema) => unknown): JsonSchema {
  const visit = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(visit) : isPlainObject(value) ? change(value) : value;
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (DATA.has(keyword)) return [keyword, value];
    if (!SCHEMAS_BY_NAME.has(keyword) || !isPlainObject(value)) return [keyword, visit(value)];
    return [keyword, Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, visit(inner)]))];
  });
  return Object.fromEntries(entries);
}
