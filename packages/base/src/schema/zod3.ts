import { ignoreOverride, type OverrideCallback, parseDef, zodToJsonSchema } from "zod-to-json-schema";
import { mapRefs, pointerTo, refsOf, schemaAt } from "./references.ts";
import type { JsonSchema, Schema } from "./schema.ts";

/** What Pawl keeps on a zod 3 schema, which has no metadata of its own. */
interface Notes {
  /** Added to its JSON Schema. */
  readonly jsonSchema?: JsonSchema;
  /** Its reducer and default, as a state key. */
  readonly state?: unknown;
}

interface Definition {
  readonly typeName?: string;
  readonly description?: string;
  readonly innerType?: { readonly _def: Definition };
  readonly pawl?: Notes;
}

/** A zod 3 schema, as far as Pawl looks into it. */
export interface Zod3Schema extends Schema {
  readonly _def: Definition;
}

/** Whether a schema is from zod 3, or from `zod/v3`. */
export const isZod3 = (schema: Schema): schema is Zod3Schema =>
  schema["~standard"].vendor === "zod" && !("_zod" in schema);

/** A copy of a schema with notes. They are in its definition, so that `.describe()` and the like keep them. */
export function withZod3Notes<S extends Zod3Schema>(schema: S, notes: Notes): S {
  const Class = schema.constructor as new (definition: Definition) => S;
  return new Class({ ...schema._def, pawl: { ...schema._def.pawl, ...notes } });
}

/** What `withZod3Notes` put on a schema. */
export const zod3Notes = (schema: Zod3Schema): Notes => schema._def.pawl ?? {};

/**
 * Makes the converter match zod 4: only recursive schemas become references, and an optional schema is its inner
 * schema.
 */
function likeZod4(): OverrideCallback {
  const recursive = new Set<unknown>();
  return (definition, refs, seen) => {
    const { typeName, innerType, description } = definition as Definition;
    if (typeName === "ZodOptional") {
      return { ...parseDef(innerType?._def as never, refs), ...(description && { description }) };
    }
    if (seen === undefined) return ignoreOverride;
    // It has no JSON Schema yet while the converter is inside it.
    if (seen.jsonSchema === undefined) recursive.add(definition);
    if (recursive.has(definition)) return { $ref: pointerTo(seen.path.slice(1)) };
    refs.seen.delete(definition);
    return parseDef(definition, refs);
  };
}

/** The converter points to where a recursive schema was first used, but providers follow only references to definitions. */
function withDefinitions(schema: JsonSchema): JsonSchema {
  const pointers = refsOf(schema).filter((pointer) => pointer !== "#");
  if (pointers.length === 0) return schema;
  const definitions = Object.fromEntries(pointers.map((pointer, at) => [`schema${at}`, schemaAt(schema, pointer)]));
  return mapRefs({ ...schema, definitions }, (pointer) =>
    pointer === "#" ? pointer : pointerTo(["definitions", `schema${pointers.indexOf(pointer)}`]),
  );
}

/** The JSON Schema of what a zod 3 schema accepts. */
export function describeZod3(schema: Zod3Schema): JsonSchema {
  const described = zodToJsonSchema(schema as never, {
    pipeStrategy: "input",
    removeAdditionalStrategy: "strict",
    allowedAdditionalProperties: undefined,
    override: likeZod4(),
    postProcess: (json, definition) => json && Object.assign(json, (definition as Definition).pawl?.jsonSchema),
  });
  return withDefinitions(described as JsonSchema);
}
