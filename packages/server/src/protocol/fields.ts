import * as z from "zod/v4";

/** The most items that one request may list. */
export const MAX_PAGE = 1000;

/** Text that every database can hold as it is. */
export const text = z.string().refine((value) => !/[\0\p{Surrogate}]/u.test(value), "must not hold NUL or half a pair");

/** The id of a thread, run, assistant or checkpoint. A path segment cannot be "." or "..". */
export const id = text
  .min(1)
  .max(256)
  .refine((value) => value !== "." && value !== "..", 'must not be "." or ".."');

/** A field that may be left out, or be null as other languages' clients send it. */
export const optional = <T extends z.ZodType>(schema: T) =>
  schema
    .nullish()
    .transform((value) => value ?? undefined)
    .optional();

/** One value, or a list of them. */
export const listOf = <T extends z.ZodType>(item: T) =>
  z.preprocess((value): unknown => (Array.isArray(value) ? value : [value]), z.array(item));

/** A protocol field that Pawl does not support. It would change the outcome, so it is refused instead of ignored. */
export const unsupported = (advice: string) => z.null({ error: `is not supported. ${advice}` }).optional();

export const jsonObject = z.record(z.string(), z.unknown());

/** A boolean in a query string. */
export const flag = z.stringbool().optional();

/** A namespace in a query string: labels joined by dots, or a JSON list, whose labels may hold dots themselves. */
export function labelsInQuery(namespace: string): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(namespace));
  } catch {
    return namespace.split(".");
  }
}

export const page = {
  limit: z.coerce.number().int().min(1).max(MAX_PAGE).default(10),
  offset: z.coerce.number().int().min(0).default(0),
};

export const sortOrder = z.enum(["asc", "desc"]).default("desc");

export const ifExists = z.enum(["raise", "do_nothing"]).default("raise");

export const cancelAction = z.enum(["interrupt", "rollback"]).default("interrupt");

/** What is removed of a thread: all of it, or all but its latest state. */
export const pruneStrategy = z.enum(["delete", "keep_latest"]).default("delete");

export type PruneStrategy = z.output<typeof pruneStrategy>;

/** Up to a hundred years. */
export const ttlMinutes = z.number().positive().max(52_560_000);

export const select = optional(listOf(z.string()));

export const checkpoint = z.object({ checkpoint_id: optional(id), checkpoint_ns: optional(text) });

export const config = z.object({
  configurable: optional(jsonObject),
  metadata: optional(jsonObject),
  tags: optional(z.array(z.string())),
  recursion_limit: optional(z.int().min(1)),
  max_concurrency: optional(z.int().min(1)),
  on_mismatch: optional(z.enum(["reuse", "rerun"])),
});

/** An object with only the fields that a request's `select` names. */
export const selected = (object: object, fields: readonly string[] | undefined): object =>
  fields === undefined ? object : Object.fromEntries(Object.entries(object).filter(([key]) => fields.includes(key)));
