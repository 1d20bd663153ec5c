import { sameData } from "../checkpoint/fingerprint.ts";
import type { ChildPosition, PauseRecord, RaisedInterrupt } from "../checkpoint/saved.ts";
import { type TaskLog, unitOfInterrupt } from "../checkpoint/task-log.ts";
import { unitPath } from "../checkpoint/unit-id.ts";
import { ReplayError } from "../errors.ts";
import type { Attempt } from "./attempt.ts";
import type { Run } from "./run.ts";

const looksSame = (a: RaisedInterrupt, b: RaisedInterrupt): boolean =>
  a === b || (sameData(a.value, b.value) && sameData(a.response_schema, b.response_schema));

function unstable(node: string): ReplayError {
  return new ReplayError(
    "UNSTABLE_INTERRUPT",
    `An interrupt of node ${JSON.stringify(node)} has had another value each time that the node restarted, so no answer ` +
      "can reach it. If the value has something like a time in it, use interrupt(value, { key }), or get the value from " +
      "a task() so that it is saved.",
  );
}

/** What one attempt has raised and waits for. It is saved as the difference from what the task waited for before. */
export class Pause {
  /** The ids of the interrupts whose answers were given to the code, and of those whose answers were then refused. */
  readonly delivered = new Set<string>();
  readonly refused = new Set<string>();
  /** The unit ids of the waits that the code has started and not abandoned. */
  readonly waits = new Set<string>();
  readonly #raised = new Map<string, RaisedInterrupt>();
  /** The child graphs that were called on the same thread, with their units. */
  readonly #children = new Map<Run, string>();
  /** The units that were not run because they go on waiting. */
  readonly #kept = new Set<string>();
  #pendingByUnit: Map<string, RaisedInterrupt[]> | undefined;

  raise(interrupt: RaisedInterrupt): void {
    this.#raised.set(interrupt.id, interrupt);
  }

  addChild(child: Run, unit: string): void {
    this.#children.set(child, unit);
  }

  /**
   * The open interrupts of a unit that a resume did not answer, or else undefined. Such a unit is not run again, so
   * answering one of many calls costs the same however many there are.
   */
  keepWaiting({ run, log, task }: Attempt, unit: string): RaisedInterrupt[] | undefined {
    const open = run.thread?.stillOpen;
    if (!open?.size || log === undefined || task.format !== undefined || log.origin !== undefined) return undefined;
    this.#pendingByUnit ??= pendingByUnit(log);
    const pending = this.#pendingByUnit.get(unit);
    if (!pending?.every(({ id }) => open.has(id))) return undefined;
    run.noteInterrupt();
    this.#kept.add(unit);
    for (const interrupt of pending) this.raise(interrupt);
    return pending;
  }

  #positions({ run }: Attempt): ChildPosition[] {
    return [...this.#children].flatMap(([{ step, thread, place }, unit]) =>
      step?.checkpoint && thread === run.thread
        ? { ns: place.ns, unit, checkpointId: step.id, logLength: step.log.records.length }
        : [],
    );
  }

  /** Marks the interrupts that replaced a just-answered one. A second replacement on the same state is an error. */
  #markChanged(raised: RaisedInterrupt[], log: TaskLog, { scope }: Attempt): boolean {
    const isByValue = ({ slot, key }: RaisedInterrupt): boolean => slot !== undefined && key === undefined;
    const missed = new Map<string, RaisedInterrupt>();
    for (const old of log.pending.values()) {
      const unheard = isByValue(old) && log.answers.has(old.slot as string) && !this.delivered.has(old.id);
      if (unheard) missed.set(unitOfInterrupt(old), old);
    }
    let twice = false;
    for (const [index, interrupt] of raised.entries()) {
      const isNew = isByValue(interrupt) && !log.pending.has(interrupt.id);
      const replaced = isNew ? missed.get(unitOfInterrupt(interrupt)) : undefined;
      if (replaced === undefined) continue;
      // An update from outside changes the node's key, and explains a new value.
      const nodeKey = scope.idempotencyKey;
      twice ||= replaced.replaces?.nodeKey === nodeKey;
      const slots = [...(replaced.replaces?.slots ?? []), replaced.slot as string];
      raised[index] = { ...interrupt, replaces: { slots, nodeKey } };
    }
    return twice;
  }

  /**
   * The record of how the attempt stopped, if anything changed, and an error if an interrupt keeps changing. An attempt
   * that `failed` may not have reached the open interrupts, so they stay open.
   */
  toRecord(attempt: Attempt, failed: boolean): { record?: PauseRecord; error?: ReplayError } {
    const { log, index: task, node } = attempt;
    // A unit that caught an interrupt, or timed out, and then finished waits for nothing.
    const isLive = (unit: string): boolean => log?.isLive(unit) ?? true;
    const isKept = (unit: string): boolean => unitPath(unit).some((id) => this.#kept.has(id));
    const live = new Map([...this.#raised].filter(([, interrupt]) => isLive(unitOfInterrupt(interrupt))));
    const raised = [...live.values()].filter((interrupt) => {
      const old = log?.pending.get(interrupt.id);
      return old === undefined || this.refused.has(interrupt.id) || !looksSame(old, interrupt);
    });
    const twice = log !== undefined && !failed && this.#markChanged(raised, log, attempt);

    const positions = new Map(
      this.#positions(attempt)
        .filter(({ unit = "" }) => isLive(unit))
        .map((at) => [at.ns, at]),
    );
    const children = [...positions.values()].filter(({ ns, checkpointId, logLength }) => {
      const old = log?.children.get(ns);
      return old?.checkpointId !== checkpointId || old.logLength !== logLength;
    });
    const closed = [...(log?.pending.keys() ?? [])].filter(
      (id) => !live.has(id) && (!failed || (raised.length > 0 && this.delivered.has(id))),
    );
    for (const { ns, unit = "" } of failed ? [] : (log?.children.values() ?? [])) {
      if (!positions.has(ns) && !isKept(unit)) closed.push(ns);
    }
    for (const unit of failed ? [] : (log?.waits ?? [])) if (!this.waits.has(unit) && !isKept(unit)) closed.push(unit);

    const unchanged = raised.length + closed.length + children.length === 0 && (failed || log?.paused === true);
    return {
      record: unchanged ? undefined : { kind: "interrupted", task, raised, closed, children },
      error: twice ? unstable(node.name) : undefined,
    };
  }
}

function pendingByUnit(log: TaskLog): Map<string, RaisedInterrupt[]> {
  const byUnit = new Map<string, RaisedInterrupt[]>();
  // After a failure a unit may have work to redo, so none is skipped.
  if (log.failedSincePause) return byUnit;
  for (const interrupt of log.listPending()) {
    for (const unit of unitPath(unitOfInterrupt(interrupt))) {
      if (!byUnit.has(unit)) byUnit.set(unit, []);
      byUnit.get(unit)?.push(interrupt);
    }
  }
  return byUnit;
}
