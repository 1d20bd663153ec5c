import { isPlainObject, quote, showsMissingValue } from "@pawl/base";
import { ToolDefinitionError } from "../errors.ts";

type NamespaceOf = (context: never) => readonly string[];

const MARKER = "\0marker\0";

const isMissing = (value: unknown): boolean => value == null || value === "" || Number.isNaN(value);

/** The keys that the function reads from the context, and finds no value under. */
function missingKeysRead(namespaceOf: NamespaceOf, context: Record<string, unknown>): Set<string> {
  const keys = new Set<string>();
  const watched = new Proxy(
    { ...context },
    {
      get(target, key) {
        const value: unknown = Reflect.get(target, key);
        if (typeof key === "string" && isMissing(value)) keys.add(key);
        return value;
      },
    },
  );
  namespaceOf(watched as never);
  return keys;
}

/**
 * Finds a missing context key whose value is interpolated into a label. It calls the function again with a marker as
 * that value: if the labels differ only by the marker, the function has no fallback. This catches `${userId}-notes`,
 * which looks valid.
 */
function missingKeyIn(labels: readonly string[], namespaceOf: NamespaceOf, context: unknown): string | undefined {
  if (!isPlainObject(context)) return undefined;
  try {
    return [...missingKeysRead(namespaceOf, context)].find((key) =>
      namespaceOf({ ...context, [key]: MARKER } as never).some(
        (label, place) => label.includes(MARKER) && label.replaceAll(MARKER, String(context[key])) === labels[place],
      ),
    );
  } catch {
    // A function that refuses the marker checks its values itself.
    return undefined;
  }
}

/** The namespace of a run's memories. Throws if an id is missing, because all such runs would share one namespace. */
export function memoryNamespace(namespaceOf: NamespaceOf, context: unknown): readonly string[] {
  let labels: readonly string[];
  try {
    labels = namespaceOf(context as never);
  } catch (cause) {
    throw new ToolDefinitionError("The namespace function of the memory tools threw. See the cause.", { cause });
  }
  if (!Array.isArray(labels) || labels.length === 0 || !labels.every((label) => typeof label === "string" && label)) {
    throw new ToolDefinitionError(
      "The namespace of the memory tools must be a list of non-empty strings. Check that the run's context has the values that it uses.",
    );
  }
  const key = missingKeyIn(labels, namespaceOf, context);
  if (key === undefined && !labels.some(showsMissingValue)) return labels;
  const missing = key === undefined ? "a value that is missing" : `the context's ${quote(key)}, which has no value`;
  throw new ToolDefinitionError(
    `The namespace of the memory tools, ${JSON.stringify(labels)}, is built from ${missing}, so different users would share it. Pass that value in the run's context.`,
  );
}
