import {
  type Awaitable,
  andThen,
  describeIssues,
  GraphValueError,
  isPlainObject,
  type Loose,
  parseJsonValue,
  quote,
  type Schema,
} from "@pawl/base";
import type { SavedCheckpoint } from "../checkpoint/saved.ts";
import { contextKeysOf, tasksOf } from "../checkpoint/step-log.ts";
import { freezeValue } from "../state/freeze.ts";

/** A run's context as nodes see it, and the keys that the caller gave a value for. */
export interface RunContext {
  readonly value: Loose | undefined;
  readonly keys: readonly string[] | undefined;
}

const NO_CONTEXT: RunContext = { value: undefined, keys: undefined };

/** Maps and Sets in a context are caches and registries, so they pass by reference like other instances. */
function freezeContext(context: Loose): Loose {
  if (!isPlainObject(context)) return context;
  const freeze = (value: unknown): unknown =>
    value instanceof Map || value instanceof Set ? value : freezeValue(value);
  return Object.freeze(Object.fromEntries(Object.entries(context).map(([key, value]) => [key, freeze(value)])));
}

function withKeys(value: Loose, given: Loose | null): RunContext {
  const keys = typeof value === "object" ? Object.keys(value ?? {}).filter((key) => given?.[key] !== undefined) : [];
  return { value: freezeContext(value), keys: keys.length > 0 ? keys : undefined };
}

/** Checks a context against a graph's schema, fills in its defaults, and makes it read-only. */
export function readContext(
  schema: Schema | undefined,
  context: Loose | undefined,
  configurable: Loose,
): Awaitable<RunContext> {
  if (schema === undefined) return context === undefined ? NO_CONTEXT : withKeys(context, context);
  // LangGraph.js programs from before `context` existed pass these values in `configurable`.
  const given = context ?? configurable;
  return andThen(parseJsonValue(schema, given), (result) => {
    if (!result.issues) return withKeys({ ...context, ...(result.value as object) }, given);
    const advice = context === undefined ? " Context is not saved: pass it to every call, resumes included." : "";
    const message = `The run's context is invalid: ${describeIssues(result.issues)}.${advice}`;
    throw new GraphValueError("INVALID_CONTEXT", message, { cause: result.issues });
  });
}

/**
 * Throws if the context lacks a key that the step's earlier runs had, because its tasks could then act for a different
 * user.
 */
export function checkContextKeys(saved: SavedCheckpoint, keys: readonly string[] | undefined): void {
  const missing = contextKeysOf(saved).filter((key) => !keys?.includes(key));
  if (missing.length === 0 || tasksOf(saved).length === 0) return;
  throw new GraphValueError(
    "MISSING_CONTEXT",
    `The run that stopped here had ${missing.map(quote).join(", ")} in its context, and this one does not. ` +
      "Context is not saved, so pass it again to continue. If a key is no longer needed, give it as null.",
  );
}
