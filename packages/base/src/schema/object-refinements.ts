import { $ZodUnknown } from "zod/v4/core";
import { type Awaitable, andThen } from "../awaitable.ts";
import { pathOf, type Schema, type SchemaIssue, validate } from "./schema.ts";

/** Gives what is wrong with an object as a whole. The value of each of its keys has been parsed already. */
export type Refinements = (value: object) => Awaitable<readonly SchemaIssue[]>;

/** Where zod, Valibot and ArkType keep the refinements of an object. */
interface Refined extends Schema {
  readonly _zod?: { readonly def: { readonly checks?: never[] } };
  readonly pipe?: unknown;
  readonly json?: object;
}

function mayHaveRefinements({ pipe, json, "~standard": { vendor } }: Refined): boolean {
  if (vendor === "valibot") return Array.isArray(pipe);
  return vendor !== "arktype" || "predicate" in Object(json);
}

/** A refinement may blame one key. Valibot and ArkType still say that the issue came from a refinement. */
function isOfWhole(issue: SchemaIssue): boolean {
  const { type, code } = issue as { type?: unknown; code?: unknown };
  return pathOf(issue).length === 0 || type === "check" || type === "partial_check" || code === "predicate";
}

/** The checks that an object's schema makes besides those of its keys. Undefined if it is known to have none. */
export function refinementsOf(schema: Refined): Refinements | undefined {
  if (schema["~standard"].vendor === "zod") {
    const checks = schema._zod?.def.checks;
    if (!checks?.length) return undefined;
    const whole = new $ZodUnknown({ type: "unknown", checks });
    return (value) => andThen(validate(whole, value), ({ issues = [] }) => issues);
  }
  if (!mayHaveRefinements(schema)) return undefined;
  // Other libraries parse the keys again, and may refuse what a key's transform has given.
  return (value) => andThen(validate(schema, value), ({ issues = [] }) => Array.from(issues).filter(isOfWhole));
}
