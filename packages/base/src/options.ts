import { GraphValueError, quote } from "./errors.ts";
import { didYouMean } from "./suggestion.ts";

type Refusal = (message: string, option: string) => Error;

const invalidOption: Refusal = (message) => new GraphValueError("INVALID_OPTION", message);

/** Refuses an option that `owner` would otherwise ignore. */
export function checkOptions(options: object, known: readonly string[], owner: string, refusal = invalidOption): void {
  // Catches a bare value, such as a timeout, passed in place of the options object.
  if (Object(options) !== options) {
    throw refusal(
      `The options of ${owner} must be an object, not ${String(options)}. It has ${known.join(", ")}.`,
      "options",
    );
  }
  for (const [option, value] of Object.entries(options)) {
    if (value === undefined || known.includes(option)) continue;
    throw refusal(`${owner} has no option ${quote(option)}.${didYouMean(option, known)}`, option);
  }
}

/** Refuses an option that is set and is not a whole number from 1 up, or Infinity. */
export function checkCount(option: string, value: number | undefined): void {
  if (value === undefined || value === Number.POSITIVE_INFINITY || (Number.isInteger(value) && value >= 1)) return;
  throw new GraphValueError("INVALID_OPTION", `${option} must be a whole number from 1 up, not ${String(value)}.`);
}

/** Refuses an option that is set and is none of its choices. */
export function checkChoice(option: string, value: unknown, choices: readonly string[]): void {
  if (value === undefined || choices.includes(value as string)) return;
  throw new GraphValueError("INVALID_OPTION", `${option} must be one of ${choices.join(", ")}, not ${String(value)}.`);
}
