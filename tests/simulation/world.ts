import { isDeepStrictEqual } from "node:util";
import { getConfig, getIdempotencyKey, interrupt } from "pawl";
import * as z from "zod";
import type { Hazard } from "./hazards.ts";
import { Ledger } from "./ledger.ts";
import type { Random } from "./random.ts";
import type { SeedRecord } from "./record.ts";
import type { Deploy, Release } from "./release.ts";
import type { Scheduler } from "./scheduler.ts";
import { Waits } from "./waits.ts";

export const EFFECT_FAILED = "The simulated service failed.";
export const CUSTOMER = "ada";
export const Context = z.object({ customer: z.string().default("nobody") });

/** An answer to a plain interrupt. It names what the person saw, so that whoever gets it can tell. */
export interface Reply {
  readonly to: unknown;
  readonly says: number;
}

/** All that a program touches outside the engine. */
export class World {
  readonly record: SeedRecord;
  readonly scheduler: Scheduler;
  readonly hazards: ReadonlySet<Hazard>;
  readonly ledger: Ledger;
  readonly waits: Waits;
  readonly deployed = new Set<Deploy>();
  release: Release;
  /** Set once the operator has met a REPLAY_MISMATCH. */
  onMismatch: "reuse" | "rerun" | undefined;
  /** Says whether the effect that is about to finish throws instead. */
  effectThrows: (() => boolean) | undefined;

  constructor(
    record: SeedRecord,
    scheduler: Scheduler,
    hazards: ReadonlySet<Hazard>,
    release: Release,
    random: Random,
  ) {
    this.record = record;
    this.scheduler = scheduler;
    this.hazards = hazards;
    this.ledger = new Ledger(record);
    this.waits = new Waits(record, scheduler, hazards, random);
    this.waits.reuses = () => this.onMismatch === "reuse";
    this.release = release;
  }

  /** Makes a side effect, which must be the last thing that its task or tool does. */
  async effect(work: string, args: unknown, call = work): Promise<void> {
    const effect = { work, call, args, key: getIdempotencyKey() };
    const customer = getConfig().context?.customer;
    this.record.check("context-is-kept", customer === CUSTOMER, () => `${call} ran for ${customer}.`);
    this.ledger.begin(effect);
    await this.scheduler.delay(call);
    if (this.effectThrows?.()) throw new Error(EFFECT_FAILED);
    if (!this.scheduler.overdue) this.ledger.finish(effect);
  }

  /** Interrupts, and checks that the answer was meant for this value. */
  ask(value: object): void {
    const reply = interrupt<object, Reply>(value);
    const detail = () => `${JSON.stringify(value)} got the answer ${JSON.stringify(reply)}.`;
    this.record.check("answer-reaches-its-interrupt", isDeepStrictEqual(reply?.to, value), detail);
  }
}
