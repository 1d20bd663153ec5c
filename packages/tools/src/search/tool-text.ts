import { describeSchema, isPlainObject, isSchema } from "@pawl/base";

/** What can be indexed: a tool, or just its definition. */
export interface SearchableTool {
  readonly name: string;
  readonly description?: string;
  readonly schema?: unknown;
}

/** The text by which a tool is found. */
export interface ToolText {
  name: string;
  description: string;
  /** The names, descriptions and allowed values of its parameters, at any depth. */
  parameters: string;
}

const SUBSCHEMAS = ["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf"];

function parameterText(root: unknown): string {
  const texts: unknown[] = [];
  // The set grows while it is read, and takes each schema once.
  const schemas = new Set([root]);
  for (const schema of schemas) {
    if (!isPlainObject(schema)) continue;
    texts.push(
      schema === root ? [] : schema.description,
      schema.enum,
      schema.const,
      Object.keys(schema.properties ?? {}),
    );
    const named = [schema.properties, schema.$defs, schema.definitions].flatMap((group) => Object.values(group ?? {}));
    for (const inner of [...named, ...SUBSCHEMAS.flatMap((keyword) => schema[keyword])]) schemas.add(inner);
  }
  return texts
    .flat()
    .filter((text) => typeof text === "string")
    .join("\n");
}

export function toolText({ name, description = "", schema }: SearchableTool): ToolText {
  return { name, description, parameters: parameterText(isSchema(schema) ? describeSchema(schema) : schema) };
}
