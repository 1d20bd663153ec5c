import type { NodeFunction } from "../node/node-result.ts";
import type { Field, Reducer } from "./field.ts";
import type { Writable } from "./state-types.ts";

/** One key of an `Annotation.Root`. */
export class AnnotatedKey<Value = unknown, Update = Value> {
  declare readonly ValueType: Value;
  declare readonly UpdateType: Update;
  readonly field: Field;

  constructor(field: Field) {
    this.field = field;
  }
}

/** The keys of an `Annotation.Root`: each is `Annotation<T>`, called or not. */
export type AnnotationSpec = Record<string, AnnotatedKey | (() => AnnotatedKey)>;

type KeyOf<Entry> = Extract<Entry extends () => infer Key ? Key : Entry, AnnotatedKey>;

/** The state that a spec declares. */
export type StateType<Spec extends AnnotationSpec> = { [Key in keyof Spec]: KeyOf<Spec[Key]>["ValueType"] };

/** An update to the state that a spec declares. */
export type UpdateType<Spec extends AnnotationSpec> = {
  [Key in keyof Spec]?: Writable<KeyOf<Spec[Key]>["ValueType"], KeyOf<Spec[Key]>["UpdateType"]>;
};

/** A state declared by types alone, with no checks at run time. Made by `Annotation.Root`. */
export class AnnotationRoot<Spec extends AnnotationSpec = AnnotationSpec> {
  declare readonly State: StateType<Spec>;
  declare readonly Update: UpdateType<Spec>;
  declare readonly Node: NodeFunction<StateType<Spec>, UpdateType<Spec>>;
  /** The keys, to spread into another root. */
  readonly spec: Spec;

  constructor(spec: Spec) {
    this.spec = spec;
  }
}

/** How a key folds its writes, and what it starts as. */
export interface AnnotationOptions<Value, Update> {
  reducer?: (current: Value, update: Update) => Value;
  /** An older name for `reducer`. */
  value?: (current: Value, update: Update) => Value;
  default?: () => Value;
}

interface AnnotationFunction {
  <Value, Update = Value>(options?: AnnotationOptions<Value, Update>): AnnotatedKey<Value, Update>;
  /** Declares a state from its keys. */
  Root<Spec extends AnnotationSpec>(spec: Spec): AnnotationRoot<Spec>;
}

/** Declares one key of a state. */
export const Annotation: AnnotationFunction = Object.assign(
  <Value, Update>(options: AnnotationOptions<Value, Update> = {}): AnnotatedKey<Value, Update> =>
    new AnnotatedKey({ reducer: (options.reducer ?? options.value) as Reducer | undefined, initial: options.default }),
  { Root: <Spec extends AnnotationSpec>(spec: Spec): AnnotationRoot<Spec> => new AnnotationRoot(spec) },
);
