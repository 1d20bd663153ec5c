import type { Rule, Violation } from "./rules.ts";

/** How often each thing happened, by name. */
export type Counts = Map<string, number>;

/** What one seed did, and the first rule that it broke. */
export class SeedRecord {
  readonly events: string[] = [];
  violation: Violation | undefined;
  readonly #counts: Counts;

  constructor(counts: Counts) {
    this.#counts = counts;
  }

  log(event: string): void {
    if (this.violation === undefined) this.events.push(event);
  }

  count(name: string): void {
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
  }

  /** It does not throw, as the engine would take that for the error of a node or tool. */
  check(rule: Rule, holds: boolean, detail: () => string): void {
    this.count(rule);
    if (!holds) this.violation ??= { rule, detail: detail() };
  }
}
