import { type $ZodType, globalRegistry, toJSONSchema } from "zod/v4/core";
import { GraphValueError, quote } from "../errors.ts";
import { fieldsOf } from "../fields.ts";
import { inlineRoot } from "./references.ts";
import { isSchema, type JsonSchema, type Schema } from "./schema.ts";
import { describeZod3, isZod3 } from "./zod3.ts";

/** Standard JSON Schema: how a Standard Schema describes itself. */
interface Describing {
  jsonSchema?: { input(options: { target: string; libraryOptions: object | undefined }): JsonSchema };
}

const DATE_TIME = { type: "string", format: "date-time" };

const ZOD_OPTIONS = {
  unrepresentable: "any",
  override({ zodSchema, jsonSchema }: { zodSchema: $ZodType; jsonSchema: JsonSchema }): void {
    if (zodSchema._zod.def.type === "date") Object.assign(jsonSchema, DATE_TIME);
    // Older versions copy `.meta({ id })` into a keyword that draft 7 does not have.
    delete jsonSchema.id;
  },
} as const;

/** Asks each library to describe a date as a string, and to leave out a check that JSON Schema cannot express. */
const LIBRARY_OPTIONS: Record<string, object> = {
  zod: ZOD_OPTIONS,
  valibot: {
    errorMode: "ignore",
    overrideSchema: ({ valibotSchema }: { valibotSchema: { type: string } }) =>
      valibotSchema.type === "date" ? { ...DATE_TIME } : undefined,
  },
  arktype: { fallback: { date: () => ({ ...DATE_TIME }), default: ({ base }: { base: unknown }) => base } },
};

/** Asks the schema first, as one from another copy of zod has its metadata in that copy's registry. */
const ZOD_METADATA = {
  get: (schema: $ZodType & { meta?(): unknown }) => schema.meta?.() ?? globalRegistry.get(schema),
};

/** zod itself fails on a field of its other version only later, with an error about its internals. */
function checkOneVersion(object: Schema): void {
  for (const [key, field] of Object.entries(fieldsOf(fieldsOf(object).shape))) {
    if (!isSchema(field) || isZod3(field) === isZod3(object)) continue;
    const versions = isZod3(object) ? "zod 4, but its object from zod 3" : "zod 3, but its object from zod 4";
    throw new GraphValueError("NO_JSON_SCHEMA", `The field ${quote(key)} is from ${versions}. Import both from "zod".`);
  }
}

function convert(schema: Schema): JsonSchema | undefined {
  const { vendor, jsonSchema } = schema["~standard"] as Schema["~standard"] & Describing;
  if (vendor === "zod") checkOneVersion(schema);
  if (jsonSchema) return jsonSchema.input({ target: "draft-07", libraryOptions: LIBRARY_OPTIONS[vendor] });
  if (isZod3(schema)) return describeZod3(schema);
  if (vendor !== "zod") return undefined;
  // zod/mini, and zod 4 before 4.2.
  const options = { ...ZOD_OPTIONS, target: "draft-7", io: "input", metadata: ZOD_METADATA as never } as const;
  return toJSONSchema(schema as $ZodType, options) as JsonSchema;
}

/** As `toJsonSchema`, but undefined for a schema that cannot describe itself. */
export function describeSchema(schema: Schema): JsonSchema | undefined {
  const converted = convert(schema);
  if (converted === undefined) return undefined;
  const { $schema: _, ...described } = converted;
  return inlineRoot(described);
}

/** The JSON Schema of what a schema accepts: fields with defaults are optional, and dates are date-time strings. */
export function toJsonSchema(schema: Schema): JsonSchema {
  const described = describeSchema(schema);
  if (described !== undefined) return described;
  const { vendor } = schema["~standard"];
  const advice =
    vendor === "valibot"
      ? "Wrap it in toStandardJsonSchema() of @valibot/to-json-schema."
      : "Use a library that implements Standard JSON Schema, or pass JSON Schema.";
  throw new GraphValueError("NO_JSON_SCHEMA", `This ${vendor} schema cannot describe itself as JSON Schema. ${advice}`);
}
