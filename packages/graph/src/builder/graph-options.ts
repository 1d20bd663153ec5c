import { checkOptions, GraphValueError, isPromise } from "@pawl/base";
import { checkDelay } from "../node/timeout-policy.ts";
import type { GraphOptions, GraphTable } from "../table/graph-table.ts";
import { checkSelection } from "../table/names.ts";
import { checkVersionOptions } from "./version-options.ts";

const COMPILE_OPTIONS = [
  "checkpointer",
  "store",
  "cache",
  "stepTimeout",
  "interruptBefore",
  "interruptAfter",
  "name",
  "description",
  "unknownKeys",
  "transformers",
  "version",
  "migrations",
];

function checkInstance(value: unknown, option: string): void {
  if (typeof value !== "function" && !isPromise(value)) return;
  const mistake =
    typeof value === "function" ? "a class or function. Was `new` left out?" : "a promise. Await it first.";
  throw new GraphValueError("INVALID_OPTION", `The ${option} is ${mistake}`);
}

/** Refuses options that cannot work, whether they were given to `compile` or assigned later. */
export function checkGraphOptions(nodes: GraphTable["nodes"], options: GraphOptions): void {
  checkOptions(options, COMPILE_OPTIONS, "compile");
  for (const option of ["checkpointer", "store", "cache"] as const) checkInstance(options[option], option);
  if (options.store && "acquire" in options.store) {
    throw new GraphValueError(
      "INVALID_OPTION",
      "The store is a checkpointer. Pass it as checkpointer, or use a store.",
    );
  }
  checkVersionOptions(nodes, options);
  checkDelay("stepTimeout", options.stepTimeout);
  checkSelection(nodes, "interruptBefore", options.interruptBefore);
  checkSelection(nodes, "interruptAfter", options.interruptAfter);
}
