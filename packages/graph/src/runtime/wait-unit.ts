import { defined, fingerprint, type JsonSchema, now, type Schema } from "@pawl/base";
import type { InboxItem } from "../checkpoint/inbox.ts";
import { waitId } from "../checkpoint/open-waits.ts";
import type { SavedUnit, SavedWait } from "../checkpoint/saved.ts";
import { isFinished } from "../checkpoint/task-log.ts";
import { unitIdOf } from "../checkpoint/unit-id.ts";
import { waitEventOf } from "../events/wait-event.ts";
import { freezeValue } from "../state/freeze.ts";
import { keepResponseSchema } from "./response-schemas.ts";
import type { Scope } from "./scope.ts";
import { stageUnit } from "./unit-records.ts";

/** How many refused signals a wait shows. Its earlier records have the rest. */
const REFUSALS_SHOWN = 5;

/** A call of `sleep` or `waitFor`. */
export interface WaitSpec {
  readonly key: string | undefined;
  /** A sleep's argument, which tells it from the others of its scope. */
  readonly time?: number;
  readonly until: number | undefined;
  readonly signal?: string;
  readonly schema?: Schema | undefined;
  readonly description?: JsonSchema | undefined;
}

/** Two sleeps whose ends or lengths differ by no more than this count as one that is computed from the clock. */
const SLEEP_TOLERANCE_MS = 50;

/** Of the saved sleeps that ran beside the oldest, the first with the same end or length. Otherwise the oldest. */
function likeliestSleep({ since = 0, until = 0 }: SavedWait, left: Iterable<SavedUnit> = []): SavedUnit | undefined {
  const [oldest] = left;
  for (const saved of left) {
    const { since: began = 0, until: ends = 0 } = saved.wait as SavedWait;
    if (began >= (oldest?.wait?.until ?? 0)) break;
    const distance = Math.min(Math.abs(ends - until), Math.abs(ends - began - (until - since)));
    if (distance <= SLEEP_TOLERANCE_MS) return saved;
  }
  return oldest;
}

/** A wait as a durable unit: it finds its saved counterpart, and writes its records. */
export class WaitUnit {
  readonly scope: Scope;
  readonly spec: WaitSpec;
  /** As it is saved, or will be. */
  saved: SavedUnit;
  readonly #isMatched: boolean;

  constructor(scope: Scope, spec: WaitSpec) {
    const { key, time, until, signal, description: schema } = spec;
    const name = signal === undefined ? "sleep" : `signal:${signal}`;
    const digest = fingerprint("wait", name, key === undefined ? `${time}` : `key:${key}`);
    const { claims } = scope;
    const own = unitIdOf(scope.unit, digest, claims.take(digest).nth);
    const known = scope.attempt.log?.units.get(claims.aliasOf(own) ?? own);
    const wait: SavedWait = defined({ since: now(), until, signal, schema });
    this.scope = scope;
    this.spec = spec;
    this.saved = known ?? { id: own, of: "wait", name, ...(key !== undefined && { keyed: true }), wait };
    this.#isMatched = known !== undefined;
    if (known !== undefined) claims.claim(known.id);
  }

  get wait(): SavedWait {
    return this.saved.wait as SavedWait;
  }

  get hasEnded(): boolean {
    return isFinished(this.saved);
  }

  /**
   * Saves that the wait has started, after parallel calls have matched their saved units. An unmatched sleep continues
   * an unmatched saved one, because its duration may be computed from the clock or at random.
   */
  begin(): void {
    const { scope, spec } = this;
    const { attempt, claims } = scope;
    const mayDiffer = !this.#isMatched && spec.signal === undefined && spec.key === undefined;
    const left = mayDiffer ? likeliestSleep(this.wait, claims.unclaimed("wait", "sleep")?.unkeyed) : undefined;
    if (left !== undefined) this.saved = attempt.log?.units.get(claims.takeOver(this.saved.id, left)) as SavedUnit;
    if (this.hasEnded) return;
    const { id } = this.saved;
    attempt.pause.waits.add(id);
    if (spec.schema !== undefined) keepResponseSchema(attempt.run, waitId(attempt.taskId, id), spec.schema);
    if (attempt.log?.waits.has(id)) this.#announce();
    else this.#stage({});
  }

  /** Saves that it has ended: at its time, or with a signal. */
  end(item: InboxItem | undefined): void {
    const endedAt = item?.sentAt ?? (this.wait.until as number);
    this.#stage({ endedAt }, item, { result: { value: freezeValue(item?.payload) } });
  }

  /** Saves that a signal did not fit, which takes that out of the inbox. */
  refuse(item: InboxItem, problem: string): void {
    const refusal = { ...(item.id !== undefined && { id: item.id }), payload: freezeValue(item.payload), problem };
    this.#stage({ refused: [...(this.wait.refused ?? []), refusal].slice(-REFUSALS_SHOWN) }, item);
  }

  #stage(change: SavedWait, item?: InboxItem, ending?: Pick<SavedUnit, "result">): void {
    const { id, name, keyed } = this.saved;
    const wait = { ...this.wait, ...change };
    this.saved = { id, of: "wait", name, ...(keyed && { keyed }), wait, ...(item && { taken: [item.key] }), ...ending };
    if (this.scope.attempt.keepsResults) stageUnit(this.scope, this.saved);
    this.#announce();
  }

  #announce(): void {
    const { scope } = this;
    const { run, taskId, node } = scope.attempt;
    if (!run.events?.wants("wait")) return;
    run.events.emit("wait", waitEventOf(this.saved, { taskId, node: node.name }, scope.calls?.tool), scope.eventId);
  }
}
