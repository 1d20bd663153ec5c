import {
  GraphValueError,
  isSchema,
  keySchemas,
  quote,
  refinementsOf,
  type Schema,
  type SchemaOutput,
  validate,
} from "@pawl/base";
import { AnnotatedKey, AnnotationRoot } from "./annotation.ts";
import { defaultOf, type Field } from "./field.ts";
import type { ObjectCheck } from "./object-checks.ts";
import { StateSchema } from "./state-schema.ts";
import { type ObjectSchema, objectField, type UpdateOfObject } from "./zod-state.ts";

interface TypedState {
  readonly State: unknown;
  readonly Update: unknown;
}

/** A state in any of its three forms: a StateSchema, an object's schema, or an `Annotation.Root`. */
export type StateDefinition = TypedState | ObjectSchema;

/** The state that a definition declares. */
export type StateOf<Definition> = Definition extends TypedState
  ? Definition["State"]
  : Definition extends ObjectSchema
    ? SchemaOutput<Definition>
    : Definition;

/** An update to the state that a definition declares. */
export type UpdateOf<Definition> = Definition extends TypedState
  ? Definition["Update"]
  : Definition extends ObjectSchema
    ? UpdateOfObject<Definition>
    : Partial<Definition>;

/** Whether a value declares a state. */
export function isStateDefinition(value: unknown): value is StateDefinition {
  return value instanceof StateSchema || value instanceof AnnotationRoot || isSchema(value);
}

function declaredField(key: string, entry: unknown): Field {
  if (isSchema(entry)) return { initial: defaultOf(entry), valueSchema: entry, writeSchema: entry };
  const { field } = (typeof entry === "function" ? entry() : (entry ?? {})) as { field?: Field };
  if (field !== undefined) return field;
  throw new GraphValueError(
    "INVALID_STATE",
    `State key ${quote(key)} must be a schema, a ReducedValue, an UntrackedValue or an Annotation from Pawl.`,
  );
}

function keysOf(definition: unknown): object | undefined {
  if (definition instanceof StateSchema) return definition.fields;
  if (definition instanceof AnnotationRoot) return definition.spec;
  return isSchema(definition) ? keySchemas(definition) : undefined;
}

/** The fields that a definition declares, in its order. */
export function fieldsOf(definition: unknown): Map<string, Field> {
  const entries = keysOf(definition);
  if (entries === undefined) {
    throw new GraphValueError(
      "INVALID_STATE",
      "State must be declared by Pawl's `new StateSchema({...})` or `Annotation.Root({...})`, or by a zod object or another library's object schema.",
    );
  }
  const fields = new Map<string, Field>();
  for (const [key, entry] of Object.entries(entries)) {
    if (/^__.*__$/.test(key)) {
      throw new GraphValueError("INVALID_STATE", `State keys such as ${quote(key)} are reserved. Rename it.`);
    }
    const field = isSchema(definition) ? objectField(entry as Schema) : declaredField(key, entry);
    if (field.initial !== undefined && typeof field.initial !== "function") {
      throw new GraphValueError(
        "INVALID_STATE",
        `The default of ${quote(key)} must be a function: default: () => value.`,
      );
    }
    fields.set(key, field);
  }
  return fields;
}

/** The keys of an object's schema that must have a value. */
export function requiredKeysOf(definition: StateDefinition | undefined): string[] {
  if (!isSchema(definition)) return [];
  const refusesAbsence = ({ initial, valueSchema }: Field): boolean =>
    initial === undefined && Reflect.get(validate(valueSchema as Schema, undefined), "issues") !== undefined;
  return [...fieldsOf(definition)].filter(([, field]) => refusesAbsence(field)).map(([key]) => key);
}

/** The checks that definitions from `extendState` have from their parts. */
const inheritedChecks = new WeakMap<object, readonly ObjectCheck[]>();

/** What a definition checks of several keys together. Undefined if nothing. */
export function checksOf(definition: StateDefinition | undefined): readonly ObjectCheck[] | undefined {
  if (!isSchema(definition)) return definition && inheritedChecks.get(definition);
  const refinements = refinementsOf(definition);
  return refinements && [{ keys: [...fieldsOf(definition).keys()], required: requiredKeysOf(definition), refinements }];
}

/** One definition with the keys of both. `extra` wins, except that a key does not lose its reducer. */
export function extendState(base: StateDefinition, extra: StateDefinition): StateDefinition {
  const fields = fieldsOf(base);
  for (const [key, field] of fieldsOf(extra)) {
    if (field.reducer !== undefined || fields.get(key)?.reducer === undefined) fields.set(key, field);
  }
  const keys = Object.fromEntries([...fields].map(([key, field]) => [key, new AnnotatedKey(field)]));
  const extended = new AnnotationRoot(keys);
  const checks = [base, extra].flatMap((part) => checksOf(part) ?? []);
  if (checks.length > 0) inheritedChecks.set(extended, checks);
  return extended;
}
