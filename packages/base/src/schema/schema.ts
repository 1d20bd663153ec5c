import { GraphValueError } from "../errors.ts";

/** One reason why a value does not fit a schema. */
export interface SchemaIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

/** The parsed value, or why there is none. */
export type Validation<Output> =
  | { readonly value: Output; readonly issues?: undefined }
  | { readonly issues: readonly SchemaIssue[] };

/** A Standard Schema, as zod, Valibot and ArkType make them. */
export interface Schema<Input = unknown, Output = Input> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (value: unknown) => Validation<Output> | Promise<Validation<Output>>;
    readonly types?: { readonly input: Input; readonly output: Output } | undefined;
  };
}

/** What a schema accepts. */
export type SchemaInput<S extends Schema> = NonNullable<S["~standard"]["types"]>["input"];

/** What a schema parses to. */
export type SchemaOutput<S extends Schema> = NonNullable<S["~standard"]["types"]>["output"];

/** A JSON Schema document. */
export type JsonSchema = Record<string, unknown>;

/** Whether a value is a Standard Schema. */
export function isSchema(value: unknown): value is Schema {
  return typeof (value as Partial<Schema> | undefined)?.["~standard"]?.validate === "function";
}

/** Parses a value. The result is a promise only when the schema has asynchronous checks. */
export function validate<Output>(
  schema: Schema<unknown, Output>,
  value: unknown,
): Validation<Output> | Promise<Validation<Output>> {
  return schema["~standard"].validate(value);
}

const SHOWN_ISSUES = 10;

/** The issues as one line, each after its path. */
export function describeIssues(issues: readonly SchemaIssue[]): string {
  const shown = issues.slice(0, SHOWN_ISSUES).map(({ message, path = [] }) => {
    const place = path.map((step) => String(typeof step === "object" ? step.key : step)).join(".");
    return place === "" ? message : `${place}: ${message}`;
  });
  if (issues.length > SHOWN_ISSUES) shown.push(`and ${issues.length - SHOWN_ISSUES} more`);
  return shown.join("; ");
}

interface Converter {
  jsonSchema?: { input(options: { target: string; libraryOptions: object }): JsonSchema };
}

const ZOD_OPTIONS = {
  unrepresentable: "any",
  override({ zodSchema, jsonSchema }: { zodSchema: { _zod: { def: { type: string } } }; jsonSchema: JsonSchema }) {
    if (zodSchema._zod.def.type === "date") Object.assign(jsonSchema, { type: "string", format: "date-time" });
  },
};

/** The JSON Schema of what a schema accepts: fields with defaults are optional, and dates are date-time strings. */
export function toJsonSchema(schema: Schema): JsonSchema {
  const standard = schema["~standard"] as Schema["~standard"] & Converter;
  if (standard.jsonSchema === undefined) {
    throw new GraphValueError(
      "NO_JSON_SCHEMA",
      `This ${standard.vendor} schema cannot describe itself as JSON Schema. Use zod 4.2 or later, or pass JSON Schema.`,
    );
  }
  const { $schema: _, ...described } = standard.jsonSchema.input({ target: "draft-07", libraryOptions: ZOD_OPTIONS });
  return described;
}
