import {
  type Awaitable,
  all,
  andThen,
  describeIssues,
  didYouMean,
  isPlainObject,
  isPromise,
  parseJsonValue,
  quote,
  type Schema,
  validate,
} from "@pawl/base";
import type { Patch } from "immer";
import { START } from "../constants.ts";
import { InvalidUpdateError } from "../errors.ts";
import { applyPatches, Edit, isEditable, patchesOf } from "./edit.ts";
import type { Field, Values } from "./field.ts";
import { freezeValue } from "./freeze.ts";
import { Overwrite } from "./overwrite.ts";

/** One write to one key: checked, frozen, and plain data, so that it can be saved. */
export interface Write {
  readonly key: string;
  /** For a patch, immer's patches. */
  readonly value: unknown;
  /** Absent for an ordinary write. */
  readonly op?: "overwrite" | "patch";
  /** See `Edit.unlisted`. */
  readonly unlisted?: true;
}

/** A key of an update, with what was given for it. */
export type UpdateEntry = readonly [key: string, value: unknown];

/** A key's value, never one inherited from Object. */
export const valueAt = (values: Values, key: string): unknown => (Object.hasOwn(values, key) ? values[key] : undefined);

/** Who wrote an update, as the subject of a sentence. */
export const writerName = (node: string): string => (node === START ? "The input" : `Node ${quote(node)}`);

/** The entries of an update given as an object or, in a Command, as pairs. */
export function entriesOf(update: unknown, node: string, pairs: boolean): readonly UpdateEntry[] {
  if (update === undefined || update === null) return [];
  if (!Array.isArray(update)) {
    if (isPlainObject(update)) return Object.entries(update);
  } else if (pairs && update.every((pair) => Array.isArray(pair) && typeof pair[0] === "string")) return update;
  const kind = typeof update === "object" ? `an instance of ${update.constructor.name}` : `a ${typeof update}`;
  throw new InvalidUpdateError(
    "INVALID_GRAPH_NODE_RETURN_VALUE",
    `${writerName(node)} gave ${kind}, where an object of state keys or a Command is needed.`,
    { nodes: [node] },
  );
}

function parse(schema: Schema | undefined, value: unknown, key: string, node: string): Awaitable<{ value: unknown }> {
  if (schema === undefined) return { value };
  // Input may have come through a server, as JSON.
  const parsed = andThen(node === START ? parseJsonValue(schema, value) : validate(schema, value), (result) => {
    if (!result.issues) return result;
    throw new InvalidUpdateError(
      "INVALID_STATE_VALUE",
      `${writerName(node)} has an invalid value for ${quote(key)}: ${describeIssues(result.issues)}`,
      { key, nodes: [node], cause: result.issues },
    );
  });
  // Nobody awaits this check if a later key of the same update fails at once.
  if (isPromise(parsed)) parsed.then(undefined, () => undefined);
  return parsed;
}

/** The write that an edit makes to the key's current value. */
export function editWrite(key: string, change: Edit, current: unknown, node: string): Write {
  if (isEditable(current)) {
    const write: Write = { key, value: freezeValue(patchesOf(change, current)), op: "patch" };
    return change.unlisted ? { ...write, unlisted: true } : write;
  }
  throw new InvalidUpdateError(
    "INVALID_EDIT",
    `${writerName(node)} edits ${quote(key)}, which holds no object or array. Give the key a default, or write a value.`,
    { key, nodes: [node] },
  );
}

function toWrite(field: Field, key: string, given: unknown, current: unknown, node: string): Awaitable<Write> {
  const { reducer, valueSchema } = field;
  if (given instanceof Edit) {
    const write = editWrite(key, given, current, node);
    if (valueSchema === undefined) return write;
    return andThen(parse(valueSchema, applyPatches(current, write.value as Patch[]), key, node), () => write);
  }
  const overwrites =
    given instanceof Overwrite || (reducer !== undefined && isPlainObject(given) && "__overwrite__" in given);
  let value = overwrites ? (given as Overwrite).__overwrite__ : given;
  // A value handed back as it was read has been checked before, and parsing it again could transform it twice.
  const unchecked = value === undefined ? field.partial : reducer === undefined && value === current;
  const prepare = reducer?.prepare;
  if (prepare !== undefined && value !== undefined) value = prepare(value);
  const schema = unchecked ? undefined : overwrites ? valueSchema : field.writeSchema;
  return andThen(parse(schema, value, key, node), (parsed): Write => {
    const replaces = overwrites || reducer === undefined;
    const kept = field.untracked ? parsed.value : freezeValue(parsed.value, replaces ? current : undefined);
    return overwrites && reducer !== undefined ? { key, value: kept, op: "overwrite" } : { key, value: kept };
  });
}

/** Checks and freezes an update's entries, giving one write for each, in order. */
export function toWrites(
  fields: ReadonlyMap<string, Field>,
  values: Values,
  entries: readonly UpdateEntry[],
  node: string,
): Awaitable<Write[]> {
  try {
    return all(
      entries.map(([key, given]) => {
        const field = fields.get(key);
        if (field !== undefined) return toWrite(field, key, given, valueAt(values, key), node);
        throw new InvalidUpdateError(
          "UNKNOWN_STATE_KEY",
          `${writerName(node)} wrote ${quote(key)}, which is not a state key.${didYouMean(key, fields.keys())}`,
          { key, nodes: [node] },
        );
      }),
    );
  } catch (error) {
    disownPromises(entries);
    throw error;
  }
}

/**
 * Prevents unhandled rejections from promises in a refused update. They are calls with a forgotten `await`, and reject
 * as the run stops.
 */
function disownPromises(entries: readonly UpdateEntry[]): void {
  for (const value of entries.flatMap(([, given]) => given)) if (value instanceof Promise) value.catch(() => undefined);
}

/** A write as a node would have returned it. */
export function writtenValue({ value, op }: Write): unknown {
  if (op === undefined) return value;
  return op === "overwrite" ? new Overwrite(value) : new Edit(value as Patch[]);
}
