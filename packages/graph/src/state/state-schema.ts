import {
  GraphValueError,
  isSchema,
  type JsonSchema,
  type Schema,
  type SchemaInput,
  type SchemaOutput,
} from "@pawl/base";
import type { NodeFunction } from "../node/node-result.ts";
import { defaultOf, type Field, type Reducer } from "./field.ts";
import type { Writable } from "./state-types.ts";

/** How a ReducedValue folds its writes. */
export interface ReducedValueInit<Value, Input> {
  /** Checks each write. The value's schema by default. */
  inputSchema?: Schema<unknown, Input>;
  reducer: (current: Value, update: Input) => Value;
  /** Added to the key's JSON Schema. */
  jsonSchemaExtra?: Record<string, unknown>;
}

/** A key whose writes are folded by a reducer, so that parallel nodes can all write to it. */
export class ReducedValue<Value = unknown, Input = Value> {
  declare readonly ValueType: Value;
  declare readonly UpdateType: Input;
  readonly field: Field;

  /** Whether a value is a ReducedValue. */
  static isInstance(value: unknown): value is ReducedValue {
    return value instanceof ReducedValue;
  }

  constructor(
    valueSchema: Schema<unknown, Value>,
    init: ReducedValueInit<Value, Input> & { inputSchema: Schema<unknown, Input> },
  );
  constructor(valueSchema: Schema<unknown, Value>, init: Omit<ReducedValueInit<Value, Value>, "inputSchema">);
  constructor(valueSchema: Schema, init: { inputSchema?: Schema; reducer: unknown; jsonSchemaExtra?: JsonSchema }) {
    if (typeof init?.reducer !== "function") {
      throw new GraphValueError(
        "INVALID_STATE",
        "A ReducedValue needs a reducer: new ReducedValue(schema, { reducer }).",
      );
    }
    this.field = {
      reducer: init.reducer as Reducer,
      initial: defaultOf(valueSchema),
      valueSchema,
      writeSchema: init.inputSchema ?? valueSchema,
      jsonSchemaExtra: init.jsonSchemaExtra,
    };
  }

  /** Checks the whole value. */
  get valueSchema(): Schema {
    return this.field.valueSchema as Schema;
  }

  /** Checks each write. */
  get inputSchema(): Schema {
    return this.field.writeSchema as Schema;
  }

  get reducer(): Reducer {
    return this.field.reducer as Reducer;
  }
}

/** A key that passes by reference and is never saved: a connection, a cache, a secret. */
export class UntrackedValue<Value = unknown> {
  declare readonly ValueType: Value;
  declare readonly UpdateType: Value;
  readonly field: Field;

  /** Whether a value is an UntrackedValue. */
  static isInstance(value: unknown): value is UntrackedValue {
    return value instanceof UntrackedValue;
  }

  /** With `guard: false`, the last of several writes in a step wins. */
  constructor(schema?: Schema<unknown, Value>, { guard = true }: { guard?: boolean } = {}) {
    const initial = defaultOf(schema);
    this.field = { initial, valueSchema: schema, writeSchema: schema, untracked: true, lastWins: !guard };
  }
}

interface DeclaredKey {
  readonly ValueType: unknown;
  readonly UpdateType: unknown;
  readonly field: Field;
}

/** The keys of a StateSchema: each is a schema, a ReducedValue or an UntrackedValue. */
export type StateSchemaFields = Record<string, Schema | DeclaredKey>;

type ValueOf<Entry> = Entry extends DeclaredKey ? Entry["ValueType"] : SchemaOutput<Extract<Entry, Schema>>;
type WriteOf<Entry> = Entry extends DeclaredKey ? Entry["UpdateType"] : SchemaInput<Extract<Entry, Schema>>;
type StateOfFields<Fields> = { [Key in keyof Fields]: ValueOf<Fields[Key]> };
type UpdateOfFields<Fields> = { [Key in keyof Fields]?: Writable<ValueOf<Fields[Key]>, WriteOf<Fields[Key]>> };

/** Declares a state from a schema for each key. Input and updates are checked against them. */
export class StateSchema<Fields extends StateSchemaFields = StateSchemaFields> {
  declare readonly State: StateOfFields<Fields>;
  declare readonly Update: UpdateOfFields<Fields>;
  declare readonly Node: NodeFunction<StateOfFields<Fields>, UpdateOfFields<Fields>>;
  /** The keys, to spread into another StateSchema. */
  readonly fields: Fields;

  /** Whether a value is a StateSchema. */
  static isInstance(value: unknown): value is StateSchema {
    return value instanceof StateSchema;
  }

  constructor(fields: Fields) {
    if (isSchema(fields)) {
      throw new GraphValueError(
        "INVALID_STATE",
        "A StateSchema takes a schema for each key, not one schema. Give a zod object straight to StateGraph.",
      );
    }
    this.fields = fields;
  }
}
