import { GraphValueError, quote } from "./errors.ts";
import { didYouMean } from "./suggestion.ts";

type Refusal = (message: string, option: string) => Error;

const invalidOption: Refusal = (message) => new GraphValueError("INVALID_OPTION", message);

/** Refuses an option that `owner` would otherwise ignore. */
export function checkOptions(options: object, known: readonly string[], owner: string, refusal = invalidOption): void {
  for (const [option, value] of Object.entries(options)) {
    if (value === undefined || known.includes(option)) continue;
    throw refusal(`${owner} has no option ${quote(option)}.${didYouMean(option, known)}`, option);
  }
}
