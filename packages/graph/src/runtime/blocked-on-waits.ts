import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";

/** A scope, and those that wait for it, as far up as the tasks of `top`. */
export function* scopesAbove(scope: Scope, top: Run): Generator<Scope> {
  for (let at: Scope | undefined = scope; at !== undefined; ) {
    yield at;
    at = at.parent ?? (at.attempt.run === top ? undefined : at.attempt.run.callerScope);
  }
}

/**
 * Whether every task and unit under `top` is blocked on one of these waits. It cannot see code that awaits something
 * else at the same time, such as a bare `fetch`.
 */
export function isBlocked(waits: Iterable<{ readonly scope: Scope }>, top: Run): boolean {
  const blocked = new Map<object, { members: Set<object>; of: number }>();
  /** Returns false if `member` was already counted, in which case its ancestors were too. */
  function note(holder: object, member: object, of: number): boolean {
    const group = blocked.get(holder) ?? { members: new Set(), of };
    blocked.set(holder, group);
    return group.members.size < group.members.add(member).size;
  }
  for (const wait of waits) {
    let member: object = wait;
    for (const scope of scopesAbove(wait.scope, top)) {
      const { attempt, parent } = scope;
      if (!note(scope, member, scope.unitsUnderWay)) break;
      if (parent === undefined) note(attempt.running, attempt, attempt.running.active);
      member = parent === undefined ? attempt.run : scope;
    }
  }
  return blocked.size > 0 && [...blocked.values()].every(({ members, of }) => members.size >= of);
}
