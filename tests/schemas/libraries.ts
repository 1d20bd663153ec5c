// The same few schemas, written with each library that Pawl takes.
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { scope, type } from "arktype";
import { type JsonSchema, type Schema, tool } from "pawl";
import * as v from "valibot";
import * as z from "zod";
import * as mini from "zod/mini";
import * as z3 from "zod/v3";

export interface Library {
  /** `{ name, parts: Tree[] }`: recursive, and named where the library can. */
  tree: Schema<unknown, object>;
  /** `{ city, seats = 2, on?: Date, tree?: Tree }`. The city is trimmed, and a refinement refuses "Atlantis". */
  trip: Schema<unknown, object>;
}

const exists = (city: string): boolean => city !== "Atlantis";

function zod4(): Library {
  const tree = z.object({ name: z.string(), parts: z.array(z.lazy(() => tree)) }).meta({ id: "Tree" });
  const city = z.string().trim().refine(exists).meta({ id: "City" });
  const trip = z.object({ city, seats: z.number().default(2), on: z.date().optional(), tree: tree.optional() });
  return { tree, trip: trip.meta({ id: "Trip" }).describe("A trip") };
}

function zodMini(): Library {
  const tree = mini.object({ name: mini.string(), parts: mini.array(mini.lazy(() => tree)) });
  const trip = mini.object({
    city: mini.string().check(mini.trim(), mini.refine(exists)),
    seats: mini._default(mini.number(), 2),
    on: mini.optional(mini.date()),
    tree: mini.optional(tree),
  });
  return { tree, trip };
}

function zod3(): Library {
  const tree = z3.object({ name: z3.string(), parts: z3.array(z3.lazy(() => tree)) });
  const city = z3.string().trim().refine(exists);
  return {
    tree,
    trip: z3.object({ city, seats: z3.number().default(2), on: z3.date().optional(), tree: tree.optional() }),
  };
}

function valibot(): Library {
  const tree = v.object({ name: v.string(), parts: v.array(v.lazy(() => tree)) });
  const city = v.pipe(v.string(), v.trim(), v.check(exists));
  const trip = v.object({ city, seats: v.optional(v.number(), 2), on: v.optional(v.date()), tree: v.optional(tree) });
  return { tree: toStandardJsonSchema(tree), trip: toStandardJsonSchema(trip) };
}

function arktype(): Library {
  const { tree } = scope({ tree: { name: "string", parts: "tree[]" } }).export();
  const city = type("string")
    .narrow(exists)
    .pipe((text) => text.trim());
  return { tree, trip: type({ city, seats: "number = 2", "on?": "Date", "tree?": tree }) };
}

export const LIBRARIES = Object.entries({
  "zod 4": zod4(),
  "zod/mini": zodMini(),
  "zod 3": zod3(),
  Valibot: valibot(),
  ArkType: arktype(),
});

const deep = (name: unknown) => ({ name: "a", parts: [{ name: "b", parts: [{ name, parts: [] }] }] });
export const TREE = deep("c");
/** Wrong only two levels down, where just a working reference finds it. */
export const BAD_TREE = deep(3);

/** A trip as JSON carries it, and as its schema parses that. */
export const SENT = { city: " Oslo ", on: "2030-01-02T03:04:05.000Z", tree: TREE };
export const PARSED = { city: "Oslo", seats: 2, on: new Date(SENT.on), tree: TREE };

/** Whether a value fits a JSON Schema. Throws if a reference in the schema is broken. */
export const fits = (schema: JsonSchema, value: object): Promise<boolean> =>
  tool(() => true, { name: "fits", schema })
    .invoke(value)
    .catch((error) => (error.name === "ToolInputParsingException" ? false : Promise.reject(error)));
