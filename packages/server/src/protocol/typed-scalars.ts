import { types } from "node:util";
import * as z from "zod/v4";

/** A type that clients see as one piece of JSON, and how to make it again from an edited piece. */
export interface TypedScalar {
  /** Completes "It is …". */
  expected: string;
  /** Throws for JSON that does not stand for a value of the type. */
  read(json: unknown): unknown;
}

const date = z.union([z.iso.datetime({ offset: true }), z.iso.date()]).pipe(z.coerce.date());
const bigint = z.union([z.string().regex(/^-?\d+$/), z.int()]).transform(BigInt);
const number = z.union([z.number(), z.enum(["NaN", "Infinity", "-Infinity"]).transform(Number)]);
const bytes = z.base64().transform((text) => new Uint8Array(Buffer.from(text, "base64")));

function readPattern(json: unknown): RegExp {
  const [source, flags] = z
    .tuple([z.string(), z.string()])
    .parse(/^\/(.*)\/(\w*)$/s.exec(z.string().parse(json))?.slice(1));
  return new RegExp(source, flags);
}

function numbersIn(view: NodeJS.TypedArray): TypedScalar {
  const View = view.constructor as new (items: unknown[]) => NodeJS.TypedArray;
  return {
    expected: `a typed list (${View.name}), so it needs numbers that fit`,
    read(json) {
      const items = z.array(View.name.startsWith("Big") ? bigint : number).parse(json);
      const made = new View(items);
      // A number that is out of range would wrap around.
      if (!View.name.startsWith("Float") && items.some((item, at) => item !== made[at])) throw new RangeError();
      return made;
    },
  };
}

/** Undefined for what JSON holds as it is, and for values with parts that have types of their own. */
export function typedScalarOf(value: unknown): TypedScalar | undefined {
  if (typeof value === "bigint")
    return { expected: 'a bigint, so it needs a whole number such as "42"', read: bigint.parse };
  if (typeof value === "number" && !Number.isFinite(value)) {
    return { expected: 'a number, so it needs a number, "NaN" or "Infinity"', read: number.parse };
  }
  if (types.isDate(value)) {
    return { expected: 'a Date, so it needs text such as "2030-01-31" or "2030-01-31T09:00:00Z"', read: date.parse };
  }
  if (types.isRegExp(value)) return { expected: 'a RegExp, so it needs text such as "/a+/i"', read: readPattern };
  if (value instanceof URL) {
    return { expected: "a URL, so it needs a whole address", read: (json) => new URL(z.string().parse(json)) };
  }
  const expected = "bytes, so it needs text in base64";
  if (Buffer.isBuffer(value)) return { expected, read: (json) => Buffer.from(bytes.parse(json)) };
  if (types.isUint8Array(value)) return { expected, read: bytes.parse };
  if (types.isArrayBuffer(value)) return { expected, read: (json) => bytes.parse(json).buffer };
  return types.isTypedArray(value) ? numbersIn(value) : undefined;
}
