import { GraphValueError, quote } from "@pawl/base";
import type { Interest } from "./race-tracking.ts";
import { WaitUnit } from "./wait-unit.ts";

/** A wait that code is awaiting. */
export class OpenWait extends WaitUnit {
  resolve!: (payload: unknown) => void;
  reject!: (error: unknown) => void;
  /** Functions that cancel its alarm and its abort listener. */
  readonly cleanups: (() => void)[] = [];
  /** Only for a signal. */
  interest: Interest | undefined;
  /** Whether it has left the list because it lost a race. It comes back if code awaits it again. */
  isSetAside = false;
  readonly #endedBefore = this.scope.unitsEnded;

  /** Whether it is known that no code would receive its signal. */
  get hasLost(): boolean {
    return this.interest?.isWanted === false && !this.hasEnded;
  }

  /** Whether something else in its scope has ended since it began, and so may have won a race against it. */
  get mayHaveLost(): boolean {
    return this.scope.unitsEnded > this.#endedBefore;
  }
}

/** The error for a second `waitFor` of one name that has no key. */
export function ambiguousWait(signal: string): GraphValueError {
  return new GraphValueError(
    "AMBIGUOUS_WAIT",
    `waitFor(${quote(signal)}) was called while an earlier call in the same function still waits. If that one lost a ` +
      "Promise.race, it would take the signal from this one. Put the race in a task(), or use the timeout of waitFor. " +
      "If both are to get a signal, give each a key.",
  );
}
