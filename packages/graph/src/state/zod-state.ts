import {
  GraphValueError,
  isZod3,
  type Loose,
  type Schema,
  type SchemaInput,
  type SchemaOutput,
  withZod3Notes,
  zod3Notes,
} from "@pawl/base";
import * as z from "zod/v4/core";
import { defaultOf, type Field, type Reducer } from "./field.ts";
import type { Writable } from "./state-types.ts";

/** The schema of an object, from zod or another library. */
export type ObjectSchema = Schema<unknown, object>;

// Not an interface, which the registry of zod 3.25 refuses.
/** What a key of a zod object has besides its schema. */
export type SchemaMeta<Value = unknown, Update = Value> = {
  reducer?: {
    fn: (current: Value, update: Update) => Value;
    /** Checks each write. The key's own schema by default. */
    schema?: Schema<unknown, Update>;
  };
  default?: () => Value;
  /** Added to the key's JSON Schema. */
  jsonSchemaExtra?: Record<string, unknown>;
};

/** Gives a key of a zod object a reducer or default: `z.array(z.string()).register(registry, { reducer: { fn } })`. */
export const registry: z.$ZodRegistry<SchemaMeta<z.$output, Loose[string]>> = z.registry();

/** A schema whose key takes writes of another type than it holds. */
export type ReducedSchema<S, Update> = S & { readonly "~update"?: [Update] };

/** A copy of `schema` with a reducer or default, for use as a key of a zod object. */
export function withLangGraph<S extends Schema, Update = SchemaOutput<S>>(
  schema: S,
  meta: SchemaMeta<SchemaOutput<S>, Update>,
): ReducedSchema<S, Update> {
  if (isZod3(schema)) return withZod3Notes(schema, { state: meta });
  if (!("_zod" in schema)) {
    const message = "withLangGraph takes a zod schema. With another library, use a ReducedValue in a StateSchema.";
    throw new GraphValueError("INVALID_STATE", message);
  }
  const copy = z.clone(schema as S & z.$ZodType);
  registry.add(copy as z.$ZodType, meta as never);
  return copy;
}

/** The reducer and default that `withLangGraph` or the registry gave a schema. */
export function metaOf(schema: Schema): unknown {
  if (isZod3(schema)) return zod3Notes(schema).state;
  return "_zod" in schema ? registry.get(schema as z.$ZodType) : undefined;
}

type WriteOf<S extends Schema> = "~update" extends keyof S ? Extract<S["~update"], [unknown]>[0] : SchemaInput<S>;

type UpdateOfShape<Shape> = {
  -readonly [Key in keyof Shape]?: Shape[Key] extends Schema
    ? Writable<SchemaOutput<Shape[Key]>, WriteOf<Shape[Key]>>
    : never;
};

type UpdateOfValues<Input, Output> = {
  -readonly [Key in keyof Output]?: Writable<Output[Key], Input[Key & keyof Input]>;
};

/** An update to the state that an object's schema declares. */
export type UpdateOfObject<S extends Schema> = S extends { readonly shape: infer Shape }
  ? UpdateOfShape<Shape>
  : UpdateOfValues<SchemaInput<S>, SchemaOutput<S>>;

/** The field that a key of an object's schema declares. */
export function objectField(schema: Schema): Field {
  const meta = metaOf(schema) as SchemaMeta | undefined;
  return {
    reducer: meta?.reducer?.fn as Reducer | undefined,
    initial: meta?.default ?? defaultOf(schema),
    valueSchema: schema,
    writeSchema: meta?.reducer?.schema ?? schema,
    jsonSchemaExtra: meta?.jsonSchemaExtra,
    partial: true,
  };
}
