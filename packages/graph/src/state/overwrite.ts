/** Replaces a key's value, bypassing its reducer and the step's other writes to it. */
export class Overwrite<Value = unknown> {
  /** The field's name makes `{ "__overwrite__": value }` the JSON form. */
  readonly __overwrite__: Value;

  /** Whether a value is an Overwrite. */
  static isInstance(value: unknown): value is Overwrite {
    return value instanceof Overwrite;
  }

  constructor(value: Value) {
    this.__overwrite__ = value;
  }

  /** The new value. */
  get value(): Value {
    return this.__overwrite__;
  }
}

/** An Overwrite or its JSON form. */
export type OverwriteValue<Value> = { readonly __overwrite__: Value };
