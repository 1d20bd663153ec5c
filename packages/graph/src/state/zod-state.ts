import type { Loose, Schema, SchemaInput, SchemaOutput } from "@pawl/base";
import * as z from "zod/v4";
import { defaultOf, type Field, type Reducer } from "./field.ts";
import type { Writable } from "./state-types.ts";

/** A zod object, as far as Pawl looks into it. */
export interface ObjectSchema extends Schema<unknown, unknown> {
  readonly shape: Record<string, unknown>;
}

/** What a key of a zod object has besides its schema. */
export interface SchemaMeta<Value = unknown, Update = Value> {
  reducer?: {
    fn: (current: Value, update: Update) => Value;
    /** Checks each write. The key's own schema by default. */
    schema?: Schema<unknown, Update>;
  };
  default?: () => Value;
  /** Added to the key's JSON Schema. */
  jsonSchemaExtra?: Record<string, unknown>;
}

/** Gives a key of a zod object a reducer or default: `z.array(z.string()).register(registry, { reducer: { fn } })`. */
export const registry: z.core.$ZodRegistry<SchemaMeta<z.$output, Loose[string]>> = z.registry();

/** A schema whose key takes writes of another type than it holds. */
export type ReducedSchema<S, Update> = S & { readonly "~update"?: [Update] };

/** A copy of `schema` with a reducer or default, for use as a key of a zod object. */
export function withLangGraph<S extends z.ZodType, Update = z.output<S>>(
  schema: S,
  meta: SchemaMeta<z.output<S>, Update>,
): ReducedSchema<S, Update> {
  const copy = schema.clone();
  registry.add(copy as z.ZodType, meta as never);
  return copy;
}

type WriteOf<S extends Schema> = "~update" extends keyof S ? Extract<S["~update"], [unknown]>[0] : SchemaInput<S>;

/** An update to the state that a zod object declares. */
export type UpdateOfShape<Shape> = {
  -readonly [Key in keyof Shape]?: Shape[Key] extends Schema
    ? Writable<SchemaOutput<Shape[Key]>, WriteOf<Shape[Key]>>
    : never;
};

/** The field that a key of a zod object declares. */
export function zodField(schema: Schema): Field {
  const meta = "_zod" in schema ? (registry.get(schema as z.ZodType) as SchemaMeta | undefined) : undefined;
  return {
    reducer: meta?.reducer?.fn as Reducer | undefined,
    initial: meta?.default ?? defaultOf(schema),
    valueSchema: schema,
    writeSchema: meta?.reducer?.schema ?? schema,
    jsonSchemaExtra: meta?.jsonSchemaExtra,
    partial: true,
  };
}
