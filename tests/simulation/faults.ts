import type { CommitPlanner, SaveFault } from "./faulty-saver.ts";
import type { Random } from "./random.ts";
import type { World } from "./world.ts";

const RUN_FAULTS = ["crash", "failed-save", "cancel", "effect-throws"] as const;

/** A crash at one of a seed's saves, counted from 1 across its runs. */
export interface CrashPoint {
  readonly save: number;
  readonly when: SaveFault["when"];
}

/** Returns true on its nth call. */
function onCall(nth: number): () => boolean {
  let calls = 0;
  return () => ++calls === nth;
}

/** Makes things go wrong during a run. */
export class Faults {
  /** The commits of the seed so far. */
  saves = 0;
  /** The fault that has hit the current run. */
  struck: (typeof RUN_FAULTS)[number] | undefined;
  /** Called when the run first saves, which is when its input has taken effect. */
  onAccepted: (() => void) | undefined;
  readonly #world: World;
  readonly #random: Random;
  readonly #crashPoint: CrashPoint | undefined;
  #saveFault: (() => SaveFault | undefined) | undefined;

  constructor(world: World, random: Random, crashPoint: CrashPoint | undefined) {
    this.#world = world;
    this.#random = random;
    this.#crashPoint = crashPoint;
  }

  readonly planCommit: CommitPlanner = () => {
    const markSaved = this.#world.ledger.beginSave();
    return {
      fault: () => {
        if (this.#saveFault === undefined) return undefined;
        const point = this.#crashPoint;
        const fault = ++this.saves === point?.save ? ({ kind: "crash", when: point.when } as const) : this.#saveFault();
        if (fault !== undefined) this.#strike(fault.kind, ` ${fault.when} the commit takes effect`);
        return fault;
      },
      tookEffect: () => {
        markSaved();
        this.onAccepted?.();
        this.onAccepted = undefined;
      },
    };
  };

  /** Prepares for a run, with a random fault if `atRandom`. Gives the run's signal. */
  arm(atRandom: boolean): AbortSignal | undefined {
    const world = this.#world;
    const random = this.#random;
    this.#saveFault = () => undefined;
    const kinds = RUN_FAULTS.filter((kind) => world.hazards.has(kind));
    if (!atRandom || kinds.length === 0 || !random.chance(0.6)) return undefined;
    const kind = random.pick(kinds);
    if (kind === "cancel") return this.#armCancel();
    if (kind === "effect-throws") {
      const due = onCall(random.int(1, 2));
      world.effectThrows = () => due() && this.#strike(kind);
      return undefined;
    }
    const due = onCall(random.int(1, random.pick([3, 8])));
    const when = random.pick(["before", "after"]);
    this.#saveFault = () => (due() ? { kind, when } : undefined);
    return undefined;
  }

  disarm(): void {
    this.struck = undefined;
    this.onAccepted = undefined;
    this.#saveFault = undefined;
    this.#world.effectThrows = undefined;
    this.#world.scheduler.onStep = undefined;
  }

  #armCancel(): AbortSignal {
    const { scheduler } = this.#world;
    const controller = new AbortController();
    const due = onCall(this.#random.int(1, 8));
    const stalls = this.#random.chance(0.4);
    scheduler.onStep = () => {
      if (!due()) return false;
      if (stalls) scheduler.stall();
      controller.abort();
      return this.#strike("cancel", stalls ? ", and the calls in flight outlast their grace" : "");
    };
    return controller.signal;
  }

  #strike(kind: (typeof RUN_FAULTS)[number], detail = ""): true {
    this.struck = kind;
    this.#world.record.count(kind);
    this.#world.record.log(`    ${kind}${detail}`);
    return true;
  }
}
