import type { Edit } from "./edit.ts";
import type { OverwriteValue } from "./overwrite.ts";

/** Shows an intersection or mapped type as one object. */
export type Flat<T> = { [Key in keyof T]: T[Key] } & {};

/** What may be written to a key that holds `Value` and takes `Update`. */
export type Writable<Value, Update = Value> =
  | Update
  | OverwriteValue<Value>
  | (NonNullable<Value> extends object ? Edit<NonNullable<Value>> : never);
