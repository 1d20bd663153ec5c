import { isPlainObject, type JsonSchema, type Schema } from "@pawl/base";
import * as z from "zod";
import { ToolDefinitionError } from "./errors.ts";
import { errorText } from "./text.ts";

const SCHEMAS_BY_NAME = new Set(["properties", "patternProperties"]);
const LITERALS = new Set(["const", "enum", "examples"]);
// `default` only annotates in JSON Schema, but zod would let it stand in for a required field.
const LEFT_OUT = new Set(["default", "$schema", "$defs", "definitions"]);

function resolvePointer(root: JsonSchema, pointer: string): unknown {
  let target: unknown = root;
  for (const segment of pointer.split("/").slice(1)) {
    const key = decodeURIComponent(segment).replaceAll("~1", "/").replaceAll("~0", "~");
    if (typeof target !== "object" || target === null || !Object.hasOwn(target, key)) {
      throw new Error(`$ref "${pointer}" points at nothing`);
    }
    target = (target as Record<string, unknown>)[key];
  }
  return target;
}

/** The same constraints with every local `$ref` pointing into `$defs`, the only place where zod looks. */
function withPlainRefs(root: JsonSchema): JsonSchema {
  const refs = new Map<string, number>();

  function rewriteKeyword(keyword: string, value: unknown): unknown {
    if (keyword === "$ref" && typeof value === "string" && value.startsWith("#/")) {
      if (!refs.has(value)) refs.set(value, refs.size);
      return `#/$defs/${refs.get(value)}`;
    }
    if (LITERALS.has(keyword)) return value;
    if (!SCHEMAS_BY_NAME.has(keyword) || !isPlainObject(value)) return rewrite(value);
    return Object.fromEntries(Object.entries(value).map(([name, schema]) => [name, rewrite(schema)]));
  }

  function rewrite(schema: unknown): unknown {
    if (Array.isArray(schema)) return schema.map(rewrite);
    if (!isPlainObject(schema)) return schema;
    const kept = Object.entries(schema).filter(([keyword]) => !LEFT_OUT.has(keyword));
    return Object.fromEntries(kept.map(([keyword, value]) => [keyword, rewriteKeyword(keyword, value)]));
  }

  const rewritten = rewrite(root) as JsonSchema;
  const $defs: Record<number, unknown> = {};
  // The map grows while it is read, as definitions refer to further ones.
  for (const [pointer, index] of refs) $defs[index] = rewrite(resolvePointer(root, pointer));
  return { ...rewritten, $defs };
}

/** A validator for a tool's JSON Schema. */
export function compileJsonSchema(toolName: string, schema: JsonSchema): Schema {
  try {
    return z.fromJSONSchema(withPlainRefs(schema), { registry: z.registry() });
  } catch (cause) {
    throw new ToolDefinitionError(
      `The JSON Schema of tool "${toolName}" cannot be checked: ${errorText(cause)}. Change that part, or use a zod schema.`,
      { cause },
    );
  }
}
