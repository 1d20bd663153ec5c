import type { Awaitable } from "../awaitable.ts";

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

/** A schema that checks with `check`, and describes itself with `describe`. */
export function makeSchema(
  check: (value: unknown) => Awaitable<Validation<unknown>>,
  describe: () => JsonSchema,
): Schema {
  const standard = { version: 1, vendor: "pawl", validate: check, jsonSchema: { input: describe } };
  return { "~standard": standard } as Schema;
}

/** The keys that lead to the value that an issue is about. */
export const pathOf = ({ path = [] }: SchemaIssue): PropertyKey[] =>
  Array.from(path, (step) => (typeof step === "object" ? step.key : step));

const SHOWN_ISSUES = 10;

/** The issues as one line, each after its path. */
export function describeIssues(issues: readonly SchemaIssue[]): string {
  const shown = Array.from(issues)
    .slice(0, SHOWN_ISSUES)
    .map((issue) => {
      const place = pathOf(issue).map(String).join(".");
      return place === "" ? issue.message : `${place}: ${issue.message}`;
    });
  if (issues.length > SHOWN_ISSUES) shown.push(`and ${issues.length - SHOWN_ISSUES} more`);
  return shown.join("; ");
}
