import { type CompiledStateGraph, getIdempotencyKey, type Loose, type StateSnapshot, sleep, waitFor } from "pawl";
import { internalsOf, queueSteering, STEERING, sendSignal } from "../../packages/graph/src/index.ts";
import type { Hazard } from "./hazards.ts";
import type { Random } from "./random.ts";
import type { SeedRecord } from "./record.ts";
import type { Scheduler } from "./scheduler.ts";

const DAY = 86_400_000;

/** Where signals and steered messages go. */
export interface Recipient {
  readonly graph: CompiledStateGraph;
  readonly saver: Loose;
  readonly threadId: string;
}

/** What a piece of work waits for before it is done. */
interface Plan {
  readonly days: number;
  readonly signal: boolean;
  readonly steers: boolean;
  firstStart?: number;
}

/** The timers, signals and steered messages of a seed, and the checks on them. */
export class Waits {
  /** Whether runs return when they would wait. */
  readonly returns: boolean;
  recipient!: () => Recipient;
  /** Whether runs have `onMismatch: "reuse"`. */
  reuses!: () => boolean;
  readonly #record: SeedRecord;
  readonly #scheduler: Scheduler;
  readonly #hazards: ReadonlySet<Hazard>;
  readonly #random: Random;
  readonly #plans = new Map<string, Plan>();
  /** The time that `getState` first showed for each wait. */
  readonly #shown = new Map<string, string | undefined>();
  /** The messages that the thread has accepted on the branch that it is on. */
  #steered = new Set<string>();
  #branches = 1;

  constructor(record: SeedRecord, scheduler: Scheduler, hazards: ReadonlySet<Hazard>, random: Random) {
    this.#record = record;
    this.#scheduler = scheduler;
    this.#hazards = hazards;
    this.#random = random;
    this.returns = random.chance(0.5);
  }

  /** Waits as the work's plan says. Only work that is done for an agent `canSteer`. */
  async before(work: string, canSteer: boolean): Promise<void> {
    const has = (hazard: Hazard): boolean => this.#hazards.has(hazard) && this.#random.chance(0.4);
    const plan = this.#plans.get(work) ?? {
      days: has("timers") ? this.#random.int(1, 3) : 0,
      signal: has("signals"),
      steers: has("steering"),
    };
    this.#plans.set(work, plan);
    if (plan.steers && canSteer) this.#steer(`Mind ${work} on branch ${this.#branches}.`);
    if (plan.days > 0) await this.#sleep(work, plan);
    if (plan.signal) await this.#receive(work);
  }

  async #sleep(work: string, plan: Plan): Promise<void> {
    plan.firstStart ??= this.#scheduler.now();
    this.#record.count("timers");
    await sleep(plan.days * DAY);
    const slept = this.#scheduler.now() - plan.firstStart;
    // A call that has taken a saved one's place goes on with that one's sleep.
    if (this.reuses()) return;
    this.#record.check("sleep-ends-on-time", slept >= plan.days * DAY, () => `${work} woke after ${slept} ms.`);
  }

  /** Each start asks for its signal twice, under one id. If the engine lost it, the run would wait for ever. */
  async #receive(work: string): Promise<void> {
    const name = getIdempotencyKey();
    const address = this.#address();
    this.#record.count("signals");
    for (const _ of [1, 2])
      this.#scheduler.sometime(`signal ${work}`, () => sendSignal(address, name, work, { id: name }));
    const got = [await waitFor(name), await waitFor(name, { timeout: 1000 })];
    this.#record.check("signal-comes-once", got[0] === work && got[1] === undefined, () => `${work} got [${got}].`);
  }

  /** The scripted models take their orders from human messages, so these are system messages. */
  #steer(content: string): void {
    const address = this.#address();
    this.#record.count("steering");
    this.#scheduler.sometime(`steer ${content}`, async () => {
      if (await queueSteering(address, { role: "system", content }, { id: content })) this.#steered.add(content);
    });
  }

  #address() {
    const { graph, saver, threadId } = this.recipient();
    return { root: internalsOf(graph).table, checkpointer: saver as never, threadId, ns: "", checkpointId: undefined };
  }

  /** A message that was delivered stays on its branch, and one that waits stays with its thread. */
  leaveBranch(): void {
    this.#steered = new Set();
    this.#branches++;
  }

  /** Checks what `getState` shows. `ended` says that a run has just reached the end. */
  async check({ values, waiting }: StateSnapshot, ended: boolean): Promise<void> {
    for (const { id, until } of waiting?.waits ?? []) {
      if (!this.#shown.has(id)) this.#shown.set(id, until);
      const first = this.#shown.get(id);
      this.#record.check("sleep-ends-on-time", first === until, () => `A wait has moved from ${first} to ${until}.`);
    }
    if (!ended || this.#steered.size === 0) return;
    const { saver, threadId } = this.recipient();
    const inbox = (await saver.inbox.read(threadId, STEERING)).map(({ payload }: Loose) => payload);
    for (const content of this.#steered) {
      const count = [...values.messages, ...inbox].filter(({ text }) => text === content).length;
      this.#record.check(
        "steering-is-kept",
        count === 1,
        () => `The history and the inbox have "${content}" ${count} times.`,
      );
    }
  }
}
