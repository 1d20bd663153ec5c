import { type Awaitable, andThen } from "../awaitable.ts";
import { isPlainObject } from "../objects.ts";
import { pathOf, type Schema, type SchemaIssue, type Validation, validate } from "./schema.ts";

/** What zod, Valibot and ArkType say in an issue beyond the standard. */
interface DetailedIssue extends SchemaIssue {
  readonly expected?: unknown;
  /** The issues of a union's branches: in zod 4 with paths from the union, in zod 3 with whole paths. */
  readonly errors?: readonly unknown[];
  readonly unionErrors?: readonly { readonly issues: readonly DetailedIssue[] }[];
}

type Path = readonly PropertyKey[];

const DATE_TEXT = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

function toDate(text: unknown): Date | undefined {
  const day = typeof text === "string" ? DATE_TEXT.exec(text)?.[1] : undefined;
  const date = new Date(day === undefined ? Number.NaN : (text as string));
  // JavaScript reads 30 February as a day in March.
  return Number.isNaN(date.getTime()) || !new Date(day as string).toISOString().startsWith(day as string)
    ? undefined
    : date;
}

/** The places where a schema wanted a Date. */
function datePaths(issues: readonly DetailedIssue[], base: Path = []): Path[] {
  return Array.from(issues).flatMap((issue) => {
    const path = [...base, ...pathOf(issue)];
    if (/\bdate\b/i.test(String(issue.expected))) return [path];
    return [
      ...Array.from(issue.errors ?? []).flatMap((branch) => (Array.isArray(branch) ? datePaths(branch, path) : [])),
      ...(issue.unionErrors ?? []).flatMap((branch) => datePaths(branch.issues)),
    ];
  });
}

/** A copy of `value` with the text at `path` as a Date, or `value` itself if there is no such text. */
function withDate(value: unknown, [step, ...rest]: Path): unknown {
  if (step === undefined) return toDate(value) ?? value;
  if (!Array.isArray(value) && !isPlainObject(value)) return value;
  const before: unknown = Reflect.get(value, step);
  const after = withDate(before, rest);
  if (Object.is(after, before)) return value;
  return Array.isArray(value) ? value.with(Number(step), after) : { ...value, [step]: after };
}

/** Validates a value that may have come as JSON. A date is described as a string, so a string counts where a Date is wanted. */
export function parseJsonValue<Output>(schema: Schema<unknown, Output>, value: unknown): Awaitable<Validation<Output>> {
  return andThen(validate(schema, value), (result) => {
    const revived = result.issues ? datePaths(result.issues).reduce(withDate, value) : value;
    return Object.is(revived, value) ? result : parseJsonValue(schema, revived);
  });
}
