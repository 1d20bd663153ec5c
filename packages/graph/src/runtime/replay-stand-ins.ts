import type { Operation } from "../store.ts";
import type { RunEnd } from "./loop.ts";
import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";
import type { SentRequest, UnitSpec } from "./task-scope.ts";
import type { UnitWork } from "./unit.ts";
import type { WaitSpec } from "./wait-unit.ts";

/** What takes the place of the outside world while a thread is replayed. Child runs inherit it. */
export interface StandIns {
  /** Takes the place of a child graph's steps. */
  graph(run: Run, input: unknown): Promise<RunEnd>;
  /** The code to run for a unit that the log has no result for. */
  unit<Result>(spec: UnitSpec<Result>, work: UnitWork<Result>): UnitWork<Result>;
  /** Gives a model's reply. `id` is that under which a restart would look for it. */
  model(scope: Scope, request: SentRequest, id: () => string): Promise<unknown>;
  store(scope: Scope, operations: readonly Operation[]): Promise<unknown[]>;
  wait(scope: Scope, spec: WaitSpec): Promise<unknown>;
  /** The steered messages that were saved as the unit `id`. */
  steering(scope: Scope, id: string): readonly unknown[];
  /** Throws, as `what` would reach outside the replay. */
  refuse(scope: Scope, what: string): never;
}
