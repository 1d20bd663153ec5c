import type { Loose } from "@pawl/base";
import { Overwrite } from "@pawl/graph";

/**
 * Carries the private keys of a team member's middleware from one of its runs to the next. Each run of a member starts
 * from the team's state, so the team holds their values under one key for each member.
 */
export class PrivateState {
  readonly #teamKey: string;
  readonly #keys: readonly string[];

  constructor(teamKey: string, keys: readonly string[]) {
    this.#teamKey = teamKey;
    this.#keys = keys;
  }

  /** The update that brings back the values of the member's last run. */
  restore(state: Loose): Loose {
    const saved: Loose = state[this.#teamKey] ?? {};
    const keys = this.#keys.filter((key) => saved[key] !== undefined);
    return Object.fromEntries(keys.map((key) => [key, new Overwrite(saved[key])]));
  }

  /** The update that gives the team the values of `state`. */
  save(state: Loose): Loose {
    return { [this.#teamKey]: Object.fromEntries(this.#keys.map((key) => [key, state[key]])) };
  }
}
