import { fieldsOf } from "../fields.ts";
import { isPlainObject } from "../objects.ts";
import type { JsonSchema } from "./schema.ts";
import { mapSubschemas } from "./subschemas.ts";

const isLocal = (ref: unknown): ref is string => typeof ref === "string" && /^#(\/|$)/.test(ref);

function decodeStep(step: string): string {
  // Some generators do not escape a percent sign in a name, so decode only valid escapes.
  const decoded = step.replace(/(%[0-9a-f]{2})+/gi, (bytes) => new URLSearchParams(`=${bytes}`).get("") ?? bytes);
  return decoded.replaceAll("~1", "/").replaceAll("~0", "~");
}

/** The steps of a JSON pointer such as `#/properties/a`. */
export const stepsOf = (pointer: string): string[] => pointer.split("/").slice(1).map(decodeStep);

/** The JSON pointer for some steps. */
export const pointerTo = (steps: readonly string[]): string =>
  ["#", ...steps.map((step) => encodeURIComponent(step.replaceAll("~", "~0").replaceAll("/", "~1")))].join("/");

/** The part of a document that a pointer leads to. */
export function schemaAt(root: JsonSchema, pointer: string): JsonSchema | undefined {
  const found = stepsOf(pointer).reduce<unknown>((at, step) => fieldsOf(at)[step], root);
  return isPlainObject(found) ? found : undefined;
}

/** A copy with each pointer into the document changed. An inner schema with an `$id` is a document of its own. */
export function mapRefs(schema: JsonSchema, change: (pointer: string) => string): JsonSchema {
  const copy = mapSubschemas(schema, (inner) => (typeof inner.$id === "string" ? inner : mapRefs(inner, change)));
  if (isLocal(copy.$ref)) copy.$ref = change(copy.$ref);
  return copy;
}

/** The pointers with which a schema refers to parts of its document. */
export function refsOf(schema: JsonSchema): string[] {
  const pointers = new Set<string>();
  mapRefs(schema, (pointer) => {
    pointers.add(pointer);
    return pointer;
  });
  return [...pointers];
}

/** Whether a schema contains itself. */
export const refersToRoot = (schema: JsonSchema): boolean => refsOf(schema).includes("#");

/** A copy of a schema with its references rewritten for embedding at `steps` inside another schema. */
export const placeAt = (schema: JsonSchema, steps: readonly string[]): JsonSchema =>
  typeof schema.$id === "string" ? schema : mapRefs(schema, (pointer) => pointerTo(steps) + pointer.slice(1));

/** A part of `root` as a document of its own. If it has references, it takes the root along. */
export function extract(part: JsonSchema, root: JsonSchema): JsonSchema {
  if (refsOf(part).length === 0) return part;
  const steps = ["definitions", "root"];
  return { ...placeAt(part, steps), definitions: { root: placeAt(root, steps) } };
}

/**
 * Splits a schema into its `$ref` and its other keywords. Draft 7 ignores keywords beside `$ref`, so generators use
 * `allOf`.
 */
function splitRef(schema: JsonSchema): [pointer: unknown, beside: JsonSchema] {
  const { $ref, ...besideRef } = schema;
  const { allOf, ...besideAllOf } = schema;
  const only = Array.isArray(allOf) && allOf.length === 1 ? fieldsOf(allOf[0]) : {};
  return $ref === undefined && Object.keys(only).length === 1 ? [only.$ref, besideAllOf] : [$ref, besideRef];
}

/** Follows a chain of references. Returns the pointers that it passed, and the schema at the end. */
function follow(schema: JsonSchema, root: JsonSchema): { pointers: string[]; resolved: JsonSchema } {
  const pointers: string[] = [];
  for (let resolved = schema; ; ) {
    const [pointer, beside] = splitRef(resolved);
    const target = isLocal(pointer) && !pointers.includes(pointer) ? schemaAt(root, pointer) : undefined;
    if (target === undefined) return { pointers, resolved };
    pointers.push(pointer as string);
    resolved = { ...target, ...beside };
    if (target.properties && beside.properties) resolved.properties = { ...target.properties, ...beside.properties };
  }
}

/** What a part of `root` refers to, or else that part. */
export const resolveRef = (schema: JsonSchema, root: JsonSchema): JsonSchema => follow(schema, root).resolved;

/**
 * A named or recursive schema is often written as a reference to one of its own definitions. This puts the definition
 * at the top, where providers and forms look for the type and the fields.
 */
export function inlineRoot(schema: JsonSchema): JsonSchema {
  const { pointers, resolved } = follow(schema, schema);
  if (pointers.length === 0) return schema;
  const inlined = mapRefs(resolved, (pointer) => {
    const moved = pointers.find((each) => `${pointer}/`.startsWith(`${each}/`));
    return moved === undefined ? pointer : `#${pointer.slice(moved.length)}`;
  });
  for (const [section = "", name = "", ...deeper] of pointers.map(stepsOf)) {
    if (deeper.length > 0 || !["$defs", "definitions"].includes(section)) continue;
    const definitions = fieldsOf(inlined[section]);
    delete definitions[name];
    if (Object.keys(definitions).length === 0) delete inlined[section];
  }
  return inlined;
}
