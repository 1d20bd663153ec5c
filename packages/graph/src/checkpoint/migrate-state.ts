import {
  describeIssues,
  didYouMean,
  inspect,
  isDeepStrictEqual,
  isPlainObject,
  isPromise,
  quote,
  validate,
} from "@pawl/base";
import { MigrationError } from "../errors.ts";
import type { Values } from "../state/field.ts";
import { freezeValue, thaw } from "../state/freeze.ts";
import { valueAt } from "../state/write.ts";
import type { GraphTable } from "../table/graph-table.ts";
import { migrationsAfter, versionOf } from "../table/versions.ts";

import { describeError } from "./step-log.ts";

/** The `state` functions of the migrations from one version of a graph to today's. */
export class StateMigration {
  readonly graph: GraphTable;
  readonly #from: number;
  readonly #steps: [to: number, state: (old: Values) => unknown][];

  constructor(graph: GraphTable, from: number) {
    this.graph = graph;
    this.#from = from;
    this.#steps = migrationsAfter(graph.options, from).flatMap(([to, { state }]) => (state ? [[to, state]] : []));
  }

  get changesNothing(): boolean {
    return this.#steps.length === 0;
  }

  failure(reason: string, cause?: unknown): MigrationError {
    const { options } = this.graph;
    return new MigrationError(options.name, this.#from, versionOf(options), reason, cause);
  }

  #step(to: number, state: (old: Values) => unknown, old: Values): Values {
    let made: unknown;
    try {
      made = state(old);
    } catch (error) {
      const { name, message } = describeError(error);
      throw this.failure(`migrations[${to}].state threw ${name}: ${message}`, error);
    }
    if (isPlainObject(made)) return made;
    if (!isPromise(made))
      throw this.failure(`migrations[${to}].state gave ${inspect(made)}, and must return the new state`);
    made.then(undefined, () => undefined);
    throw this.failure(`migrations[${to}].state gave a promise, and must not be asynchronous`);
  }

  /** Migrates a state to the current version. An unchanged value keeps its identity. */
  apply(old: Values): Values {
    const made = this.#steps.reduce((values, [to, state]) => this.#step(to, state, values), thaw(old));
    const tracked = Object.entries(made).filter(([key]) => !this.graph.untrackedKeys.includes(key));
    return Object.fromEntries(
      tracked.flatMap(([key, value]) => {
        const before = valueAt(old, key);
        if (value === undefined && (before !== undefined || !Object.hasOwn(old, key))) return [];
        return [[key, isDeepStrictEqual(before, value) ? before : freezeValue(value, before)]];
      }),
    );
  }

  /** Throws if `apply` produced a value that a node would not be allowed to write. */
  check(old: Values, made: Values): void {
    const { fields } = this.graph;
    for (const [key, value] of Object.entries(made)) {
      if (Object.is(value, valueAt(old, key))) continue;
      const field = fields.get(key);
      if (field === undefined && !Object.hasOwn(old, key)) {
        throw this.failure(
          `its new state has ${quote(key)}, which is not a state key.${didYouMean(key, fields.keys())}`,
        );
      }
      const result = field?.valueSchema && validate(field.valueSchema, value);
      if (isPromise(result)) result.then(undefined, () => undefined);
      else if (result?.issues) {
        throw this.failure(`its new value for ${quote(key)} is invalid: ${describeIssues(result.issues)}`);
      }
    }
  }
}
