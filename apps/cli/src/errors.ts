import { stripVTControlCharacters } from "node:util";
import { PawlError } from "@pawl/base";
import { describeError } from "@pawl/graph";

/** A command cannot do what it was asked. The message is all that the user sees. */
export class CliError extends PawlError {
  override name = "CliError";
}

/** Text as one line, with control characters escaped so that a terminal does not act on them. */
export const oneLine = (text: string): string =>
  stripVTControlCharacters(text)
    .replace(/[\p{Cc}\p{Bidi_Control} ]+/gu, " ")
    .trim();

/** Prints an error as one line, or whole if PAWL_DEBUG is set. */
export function report(error: unknown): void {
  console.error(process.env.PAWL_DEBUG ? error : `error: ${oneLine(describeError(error).message)}`);
}
