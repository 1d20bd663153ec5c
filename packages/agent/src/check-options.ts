import { checkOptions, didYouMean } from "@pawl/base";
import * as z from "zod/v4";
import { AgentOptionError } from "./errors.ts";

/** Refuses an option that `owner` would otherwise ignore. */
export function checkKeys(owner: string, options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) {
    throw new AgentOptionError("middleware", `${owner} takes an object with ${known.join(", ")}.`);
  }
  checkOptions(options, known, owner, (message, option) => new AgentOptionError(option, message));
}

/** Refuses a name that is none of the agent's tools, since a rule for it would never apply. */
export function checkToolNames(owner: string, names: Iterable<string>, toolNames: readonly string[]): void {
  for (const name of names) {
    if (toolNames.includes(name)) continue;
    const advice = didYouMean(name, toolNames) || ` Its tools: ${toolNames.join(", ") || "none"}.`;
    throw new AgentOptionError(
      "middleware",
      `${owner} names the tool "${name}", which the agent does not have.${advice}`,
    );
  }
}

const AnyRecord = z.record(z.string(), z.unknown());

/** Whether a value is an object of keys and values, as opposed to a list or an instance of a class. */
export const isRecord = (value: unknown): value is Record<string, unknown> => AnyRecord.safeParse(value).success;
