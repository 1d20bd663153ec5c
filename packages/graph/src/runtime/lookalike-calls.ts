// Calls that differ only in what cannot be read, such as a closure, are matched by their order. That is unsafe if
// timing decided the order, which shows when one starts while another is running, and not together with it.
import { quote, toJsonText } from "@pawl/base";
import { ReplayError } from "../errors.ts";
import { identifyOpaque } from "./cache-slot.ts";
import type { UnitSpec } from "./task-scope.ts";

interface RunningCall {
  readonly spec: UnitSpec;
  readonly turn: object;
}

let turn: object | undefined;

/** The same for all calls that code makes without awaiting in between. */
function currentTurn(): object {
  if (turn !== undefined) return turn;
  void Promise.resolve().then(() => {
    turn = undefined;
  });
  turn = {};
  return turn;
}

function opaqueParts({ code, args }: UnitSpec): string {
  const parts: (string | undefined)[] = [];
  toJsonText([code, args], (value) => {
    const identity = identifyOpaque(value);
    parts.push(identity);
    return identity;
  });
  return parts.filter(Boolean).join();
}

/** The unkeyed `task()` calls that are running in one scope, by their digest. */
export class LookalikeCalls {
  readonly #running = new Map<string, Set<RunningCall>>();

  /** Notes that a call has started. Says whether timing decided its order, and gives what notes its end. */
  start(digest: string, spec: UnitSpec): { unordered: boolean; end(): void } {
    const calls = this.#running.get(digest) ?? new Set();
    const [oldest] = calls;
    const call = { spec, turn: currentTurn() };
    this.#running.set(digest, calls.add(call));
    return {
      unordered: oldest !== undefined && oldest.turn !== call.turn && opaqueParts(oldest.spec) !== opaqueParts(spec),
      end: () => void (calls.delete(call) && calls.size === 0 && this.#running.delete(digest)),
    };
  }
}

/** The error for a restart that meets such calls. */
export const unorderedCalls = ({ name }: UnitSpec): ReplayError =>
  new ReplayError(
    "REPLAY_MISMATCH",
    `Before the restart, parallel calls of ${quote(name)} differed only in something that cannot be saved, such as a ` +
      "closure, and timing decided their order. So there is no telling which saved result is whose. Continue with " +
      'onMismatch: "reuse" to match them in order, or send new input. So that it cannot happen again, pass what ' +
      "differs as an argument, or give the task a key.",
  );
