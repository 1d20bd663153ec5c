import type { BaseCheckpointSaver, Inbox } from "pawl";
import type { Scheduler } from "./scheduler.ts";
import type { Storage } from "./storage.ts";

type Lease = Awaited<ReturnType<BaseCheckpointSaver["acquire"]>>;

export const SAVE_FAILED = "The simulated disk failed.";

/** What goes wrong with a commit, and whether that is before or after it takes effect. */
export interface SaveFault {
  readonly kind: "crash" | "failed-save";
  readonly when: "before" | "after";
}

/** Is told that a commit was asked for, and says what becomes of it. */
export type CommitPlanner = () => { fault(): SaveFault | undefined; tookEffect(): void };

/** A real saver whose calls happen when the scheduler says, and whose commits can fail or kill the process. */
export class FaultySaver implements BaseCheckpointSaver {
  readonly #storage: Storage;
  readonly #scheduler: Scheduler;
  readonly #planCommit: CommitPlanner;
  readonly #watches: (() => void)[] = [];
  #process = 0;
  /** Runs queue here, as a call that waited inside the real saver would hold up the scheduler. */
  #free: Promise<void> = Promise.resolve();
  #lease: Lease | undefined;

  constructor(storage: Storage, scheduler: Scheduler, planCommit: CommitPlanner) {
    this.#storage = storage;
    this.#scheduler = scheduler;
    this.#planCommit = planCommit;
  }

  get real(): Storage["savers"][number] {
    const { savers } = this.#storage;
    return savers[this.#process % savers.length] as Storage["savers"][number];
  }

  get: BaseCheckpointSaver["get"] = (...args) => this.#scheduler.inOrder(() => this.real.get(...args));

  list: BaseCheckpointSaver["list"] = (...args) => this.#scheduler.inOrder(() => this.real.list(...args));

  readonly inbox: Inbox = {
    add: (...args) => this.real.inbox.add(...args),
    read: (...args) => this.#scheduler.inOrder(async () => this.real.inbox.read(...args)),
    forget: (...args) => this.#scheduler.inOrder(() => this.real.inbox.forget(...args)),
    watch: (...args) => {
      const unwatch = this.real.inbox.watch(...args);
      this.#watches.push(unwatch);
      return unwatch;
    },
  };

  acquire: BaseCheckpointSaver["acquire"] = async (...args) => {
    const earlier = this.#free;
    let free = (): void => undefined;
    this.#free = new Promise((resolve) => {
      free = resolve;
    });
    await earlier;
    try {
      this.#lease = await this.#scheduler.inOrder(() => this.real.acquire(...args));
      return this.#wrap(this.#lease, free);
    } catch (error) {
      free();
      throw error;
    }
  };

  /** Frees what the old process held, and goes on as a new one. */
  async restart(): Promise<void> {
    for (const unwatch of this.#watches.splice(0)) unwatch();
    await this.#lease?.release();
    this.#lease = undefined;
    this.#free = Promise.resolve();
    this.#process++;
  }

  #wrap(lease: Lease, free: () => void): Lease {
    const scheduler = this.#scheduler;
    const process = this.#process;
    const never = new Promise<void>(() => undefined);
    return {
      stage: (...args) => lease.stage(...args),
      commit: () => {
        if (process !== this.#process) return never;
        const plan = this.#planCommit();
        return scheduler.sometime("commit", async () => {
          const fault = plan.fault();
          if (fault?.when !== "before") {
            await lease.commit();
            plan.tookEffect();
          }
          if (fault?.kind === "failed-save") throw new Error(SAVE_FAILED);
          if (fault?.kind === "crash") scheduler.kill();
        });
      },
      release: () => {
        if (process !== this.#process) return never;
        return scheduler.inOrder(async () => {
          this.#lease = undefined;
          await lease.release();
          free();
        });
      },
    };
  }
}
