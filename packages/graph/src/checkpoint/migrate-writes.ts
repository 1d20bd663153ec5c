import { isDeepStrictEqual, quote } from "@pawl/base";
import { MigrationError } from "../errors.ts";
import { applyAcceptedWrites } from "../state/apply.ts";
import type { Field, Values } from "../state/field.ts";
import { freezeValue } from "../state/freeze.ts";
import { Overwrite } from "../state/overwrite.ts";
import { valueAt, type Write, writerName } from "../state/write.ts";
import { writesLeadingTo } from "./child-update.ts";
import type { StateMigration } from "./migrate-state.ts";

// A migration converts a whole state, but a saved write is only a change to one. So apply the write to the old state,
// migrate the result, and derive the new write from the difference between the two migrated states.

const differs = (a: Values, b: Values, key: string): boolean => !isDeepStrictEqual(valueAt(a, key), valueAt(b, key));

const changedKeys = (a: Values, b: Values): string[] => Object.keys({ ...a, ...b }).filter((key) => differs(a, b, key));

/** Another value of the same type, for the types that reducers add up. */
function varied(value: unknown): unknown {
  if (Array.isArray(value)) return [...value, ...value];
  return typeof value === "number" ? value + 1 : typeof value === "string" ? value + value : value;
}

/** Converts saved writes in order, tracking the state both before and after migration. */
export class WriteMigration {
  readonly #state: StateMigration;
  #old: Values;
  #today: Values;
  #unstable: string[] | undefined;

  constructor(state: StateMigration, old: Values, today: Values) {
    this.#state = state;
    this.#old = old;
    this.#today = today;
  }

  /** A copy that can advance without changing this one. */
  branch(): WriteMigration {
    return new WriteMigration(this.#state, this.#old, this.#today);
  }

  /** The migrated state if a key had this value, or undefined if the migration throws on it. */
  #probe(key: string, value: unknown): Values | undefined {
    try {
      return this.#state.apply({ ...this.#old, [key]: value });
    } catch (error) {
      if (error instanceof MigrationError) return undefined;
      throw error;
    }
  }

  /**
   * The keys that differ in a later migrated state, except those that differ on every migration, such as a generated
   * id.
   */
  #changes(old: Values, today: Values): string[] {
    const changed = changedKeys(this.#today, today);
    if (changed.length === 0) return changed;
    this.#unstable ??= changedKeys(today, this.#state.apply(old));
    return changed.filter((key) => !this.#unstable?.includes(key));
  }

  /**
   * The old code is gone, so assume that the key had its current reducer, or the reducer of the key that replaced it.
   */
  #fieldOf({ key, value, op }: Write): Field {
    const { fields } = this.#state.graph;
    const own = fields.get(key);
    if (own !== undefined || op !== undefined) return own ?? {};
    const tried: unknown[] = [value, varied(value), varied(valueAt(this.#old, key)), [value]];
    const probes = tried.map((other) => this.#probe(key, other)).filter((probe) => probe !== undefined);
    const reducers = probes
      .flatMap((probe) => changedKeys(this.#today, probe))
      .map((heir) => fields.get(heir)?.reducer);
    return { reducer: reducers.find((reducer) => reducer !== undefined), lastWins: true };
  }

  #applied(node: string, writes: readonly Write[]): Values {
    const fields = new Map(writes.map((write) => [write.key, this.#fieldOf(write)]));
    const { values, refused } = applyAcceptedWrites(fields, this.#old, [{ node, writes }]);
    // A key that the migration leaves alone refused the write under the old code too, and the run reports that.
    const lost = writes.find(({ key }) => !differs(values, this.#old, key) && differs(this.#old, this.#today, key));
    if (refused.size > 0 && lost !== undefined) throw this.#unclear(node, lost.key);
    return values;
  }

  #unclear(node: string, key: string): MigrationError {
    return this.#state.failure(
      `${writerName(node)} has written in the step that is waiting, and no update of ${quote(key)} does the same to ` +
        "the migrated state. Let the old version finish this step",
    );
  }

  #writesTo(key: string, wanted: unknown, writes: readonly Write[]): Write[] {
    const reducer = this.#state.graph.fields.get(key)?.reducer;
    if (reducer === undefined) return [{ key, value: wanted }];
    const own = valueAt(this.#today, key);
    // An update often has the same shape as the key's value, so try migrating the update as if it were the value.
    const probed = writes.flatMap((write) => {
      const probe = write.op === undefined ? this.#probe(write.key, write.value) : undefined;
      return probe !== undefined && (write.key === key || !this.#state.graph.fields.has(write.key)) ? [probe[key]] : [];
    });
    const made = reducer.diff === undefined ? probed : [reducer.diff(own, wanted, true)];
    let found = writesLeadingTo(reducer, own, wanted, made);
    // The reducer may take one item at a time.
    if (found[0] instanceof Overwrite && Array.isArray(own) && Array.isArray(wanted)) {
      found = writesLeadingTo(reducer, own, wanted, wanted.slice(own.length));
    }
    return found.map((value) =>
      value instanceof Overwrite ? { key, value: wanted, op: "overwrite" } : { key, value: freezeValue(value) },
    );
  }

  /**
   * Converts one task's writes, and advances the state past them. Unless they are the `last` of their step, they must
   * not overwrite a reducer's value, because that would undo the writes of tasks that have not finished.
   */
  convert(node: string, writes: readonly Write[], last: boolean): readonly Write[] {
    if (writes.length === 0) return writes;
    const old = this.#applied(node, writes);
    const today = this.#state.apply(old);
    const isKept = (key: string): boolean => !differs(old, today, key) && !differs(this.#old, this.#today, key);
    const kept = writes.filter(({ key }) => isKept(key));
    const written = new Set(writes.map(({ key }) => key));
    const rewritten = [...written].filter((key) => Object.hasOwn(today, key) && differs(this.#today, today, key));
    const clears = writes.some(({ value }) => value === undefined);
    const changed = this.#changes(old, today).filter((key) => clears || Object.hasOwn(today, key));
    const keys = new Set([...rewritten, ...changed].filter((key) => !isKept(key)));
    const made = [...keys].flatMap((key) => this.#writesTo(key, valueAt(today, key), writes));
    const overwrite = made.find(({ op }) => op === "overwrite");
    const overwrote = writes.some(({ key, op }) => op === "overwrite" && !isKept(key));
    if (overwrite !== undefined && !last && !overwrote) throw this.#unclear(node, overwrite.key);
    this.#old = old;
    this.#today = { ...today, ...Object.fromEntries(this.#unstable?.map((key) => [key, this.#today[key]]) ?? []) };
    return kept.length === writes.length && made.length === 0 ? writes : [...kept, ...made];
  }

  /**
   * Converts the writes of a Command that a unit returned. Its task has not finished, so keys derived from others are
   * left out.
   */
  convertCommand(node: string, writes: readonly Write[], last: boolean): readonly Write[] {
    const changed = writes.filter((write) => !this.branch().convert(node, [write], true).includes(write));
    if (changed.length === 0) return writes;
    return [...writes.filter((write) => !changed.includes(write)), ...this.branch().convert(node, changed, last)];
  }
}

/** Drops the writes of a step's tasks that a later, converted one replaces, and would otherwise conflict with. */
export function withoutReplaced(
  fields: ReadonlyMap<string, Field>,
  before: readonly (readonly Write[])[],
  after: readonly (readonly Write[])[],
): (readonly Write[])[] {
  const replacedAt = new Map<string, number>();
  for (const [place, writes] of after.entries()) {
    for (const write of writes) {
      const replaces = write.op === "overwrite" || fields.get(write.key)?.reducer === undefined;
      if (replaces && !before[place]?.includes(write)) replacedAt.set(write.key, place);
    }
  }
  return after.map((writes, place) => {
    const left = writes.filter(({ key }) => place >= (replacedAt.get(key) ?? 0));
    return left.length === writes.length ? writes : left;
  });
}

/** Migrates a child's `written` list. A changed key keeps only its name, so the parent uses the key's final value. */
export function migrateWritten(written: readonly Write[], old: Values, today: Values): readonly Write[] {
  const changed = written.filter(({ key }) => differs(old, today, key));
  if (changed.length === 0) return written;
  const added = Object.keys(today).filter((key) => !Object.hasOwn(old, key));
  const keys = new Set(changed.flatMap(({ key }) => (Object.hasOwn(today, key) ? key : added)));
  const named = [...keys].map((key): Write => ({ key, value: undefined, op: "overwrite" }));
  return freezeValue([...written.filter((write) => !changed.includes(write)), ...named]);
}
