import { type JsonSchema, type Schema, toJsonSchema } from "@pawl/base";
import type { Field } from "../state/field.ts";
import type { GraphTable } from "../table/graph-table.ts";

/** What a graph takes, gives and holds. A key declared by `Annotation` has the empty schema. */
export interface GraphSchemas {
  input: JsonSchema;
  output: JsonSchema;
  state: JsonSchema;
  context: JsonSchema | undefined;
}

function describe(fields: Iterable<[string, Field]>, side: "writeSchema" | "valueSchema"): JsonSchema {
  const describeKey = (schema: Schema | undefined): JsonSchema => (schema === undefined ? {} : toJsonSchema(schema));
  const properties = [...fields].map(([key, field]) => [
    key,
    { ...describeKey(field[side]), ...field.jsonSchemaExtra },
  ]);
  return { type: "object", properties: Object.fromEntries(properties) };
}

/** Describes a graph's schemas as JSON Schema. */
export function jsonSchemasOf({
  fields,
  inputFields,
  requiredInput,
  outputKeys,
  contextSchema,
}: GraphTable): GraphSchemas {
  const outputFields = [...fields].filter(([key]) => outputKeys?.includes(key) ?? true);
  return {
    input: { ...describe(inputFields, "writeSchema"), required: [...requiredInput] },
    output: describe(outputFields, "valueSchema"),
    state: describe(fields, "valueSchema"),
    context: contextSchema && toJsonSchema(contextSchema),
  };
}
