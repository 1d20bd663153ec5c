import { isPromise, type Schema, validate } from "@pawl/base";

/** A state as the engine holds it: frozen, with the keys that have a value. */
export type Values = Readonly<Record<string, unknown>>;

/** Folds one write into a key's value. */
export interface Reducer<Value = unknown, Update = Value> {
  (current: Value, update: Update): Value;
  /**
   * Normalises each write once, before it is frozen and saved. Whatever is random, such as a new message's id, belongs
   * here, so that reducing the same writes again gives the same state.
   */
  prepare?(update: unknown): unknown;
  /** Folds all of a step's writes at once, for less than one call each would cost. */
  reduceAll?(current: unknown, updates: unknown[]): unknown;
  /**
   * The write that turns `before` into `after`. Only for an idempotent reducer, such as that of messages. Without
   * `mayRemove` it only adds and replaces.
   */
  diff?(before: unknown, after: unknown, mayRemove: boolean): unknown;
}

/** One key of a state. All three ways to declare state become this. */
export interface Field {
  readonly reducer?: Reducer | undefined;
  /** Gives the value before any write. Undefined means that the key starts absent. */
  readonly initial?: (() => unknown) | undefined;
  /** Checks a whole value. */
  readonly valueSchema?: Schema | undefined;
  /** Checks an ordinary write. */
  readonly writeSchema?: Schema | undefined;
  /** Added to the JSON Schema that describes the key. */
  readonly jsonSchemaExtra?: Record<string, unknown> | undefined;
  /** Lets a write of `undefined` through although the schema refuses it. */
  readonly partial?: boolean;
  /** Passes by reference, and is never saved. */
  readonly untracked?: boolean;
  /** Of several writes in a step the last wins, rather than being an error. */
  readonly lastWins?: boolean;
}

/** Gives a schema's default, afresh for each run; undefined if it has none. */
export function defaultOf(schema: Schema | undefined): (() => unknown) | undefined {
  if (schema === undefined) return undefined;
  const initial = (): unknown => {
    const result = validate(schema, undefined);
    if (!isPromise(result)) return result.issues ? undefined : result.value;
    // A check that throws on undefined comes back as a rejection, and only means that there is no default.
    result.catch(() => undefined);
    return undefined;
  };
  return initial() === undefined ? undefined : initial;
}
