import { describeSchema, type JsonSchema, objectOf } from "@pawl/base";
import type { Field } from "../state/field.ts";
import type { GraphTable } from "../table/graph-table.ts";

/**
 * JSON Schemas of a graph's input, output, state and context. An `Annotation` key, or one with no JSON Schema, is `{}`.
 */
export interface GraphSchemas {
  input: JsonSchema;
  output: JsonSchema;
  state: JsonSchema;
  context: JsonSchema | undefined;
}

function describe(fields: Iterable<[string, Field]>, side: "writeSchema" | "valueSchema"): JsonSchema {
  return objectOf(
    [...fields].map(([key, { [side]: schema, jsonSchemaExtra }]) => [
      key,
      { ...(schema && describeSchema(schema)), ...jsonSchemaExtra },
    ]),
  );
}

/** Describes a graph's schemas as JSON Schema. */
export function jsonSchemasOf({
  fields,
  inputFields,
  requiredInput,
  outputKeys,
  contextSchema,
  entrypoint,
}: GraphTable): GraphSchemas {
  if (entrypoint !== undefined) return { input: {}, output: {}, state: {}, context: undefined };
  const outputFields = [...fields].filter(([key]) => outputKeys?.includes(key) ?? true);
  return {
    input: { ...describe(inputFields, "writeSchema"), required: [...requiredInput] },
    output: describe(outputFields, "valueSchema"),
    state: describe(fields, "valueSchema"),
    context: contextSchema && (describeSchema(contextSchema) ?? {}),
  };
}
