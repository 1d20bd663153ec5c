import { describeIssues, GraphValueError, isPromise, quote, type Refinements } from "@pawl/base";
import { START } from "../constants.ts";
import { InvalidUpdateError } from "../errors.ts";
import { pickValues } from "./apply.ts";
import type { Values } from "./field.ts";
import { valueAt } from "./write.ts";

/** The refinements of one object's schema, which judge several keys together. */
export interface ObjectCheck {
  readonly keys: readonly string[];
  /** The refinements run only once each of these has a value. */
  readonly required: readonly string[];
  readonly refinements: Refinements;
}

/** Throws if values that `nodes` wrote break a refinement. One whose keys are all as they were `before` is skipped. */
export function checkObject(
  checks: readonly ObjectCheck[] | undefined,
  values: Values,
  nodes: readonly string[],
  before?: Values,
): void {
  if (checks === undefined) return;
  for (const { keys, required, refinements } of checks) {
    if (required.some((key) => valueAt(values, key) === undefined)) continue;
    if (before !== undefined && keys.every((key) => valueAt(values, key) === valueAt(before, key))) continue;
    const issues = refinements(pickValues(values, keys));
    if (isPromise(issues)) {
      issues.then(undefined, () => undefined);
      const message = "A refinement of a whole state cannot be asynchronous, or throw. Make that check in a node.";
      throw new GraphValueError("INVALID_STATE", message);
    }
    if (issues.length === 0) continue;
    const place = nodes.map((node) => (node === START ? "the input" : `node ${quote(node)}`)).join(", ");
    const message = `The state breaks a refinement of its schema${place && ` at ${place}`}: ${describeIssues(issues)}`;
    throw new InvalidUpdateError("INVALID_STATE_VALUE", message, { nodes: [...nodes], cause: issues });
  }
}

/** Whether `checkObject` accepts a change. */
export function passesChecks(checks: readonly ObjectCheck[] | undefined, values: Values, before: Values): boolean {
  try {
    checkObject(checks, values, [], before);
    return true;
  } catch {
    return false;
  }
}
