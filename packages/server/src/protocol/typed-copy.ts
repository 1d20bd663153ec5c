import { isDeepStrictEqual } from "@pawl/base";
import { Codec, UnstorableValueError } from "@pawl/storage";
import { RequestError } from "./errors.ts";
import { toJson } from "./json.ts";

/** This codec has none of the application's classes, so that a client cannot make the server construct one. */
const codec = new Codec();

/** A value as text that keeps its types. Undefined if its JSON says all, or it holds a class of the application's. */
export function typedCopyOf(value: unknown): string | undefined {
  if (isDeepStrictEqual(value, JSON.parse(toJson(value)))) return undefined;
  try {
    return codec.encode(value);
  } catch (error) {
    if (error instanceof UnstorableValueError) return undefined;
    throw error;
  }
}

/** The value that `typedCopyOf` was given. */
export function readTypedCopy(text: string): unknown {
  try {
    return codec.decode(text);
  } catch {
    throw new RequestError(422, "INVALID_TYPED_COPY", "typed_copy must be the text that a search gave for the item.");
  }
}
