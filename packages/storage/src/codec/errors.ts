import { PawlError } from "@pawl/base";

/** A value would not come back from storage as it went in, so it was refused. */
export class UnstorableValueError extends PawlError {
  override name = "UnstorableValueError";
  /** Where the value is, such as `value.orders[2].client`. */
  readonly path: string;

  constructor(path: string, problem: string, options?: { cause?: unknown }) {
    super("UNSTORABLE_VALUE", `Cannot store ${path}: ${problem}`, options);
    this.path = path;
  }
}

/** Stored text is damaged, or names a class that is not registered. */
export class UnreadableValueError extends PawlError {
  override name = "UnreadableValueError";

  constructor(problem: string, options?: { cause?: unknown }) {
    super("UNREADABLE_VALUE", `Cannot read a stored value: ${problem}`, options);
  }
}

/** An entry of the `classes` option is incomplete or repeats another. */
export class InvalidStoredClassError extends PawlError {
  override name = "InvalidStoredClassError";

  constructor(position: number, problem: string) {
    super("INVALID_STORED_CLASS", `classes[${position}] ${problem}.`);
  }
}
