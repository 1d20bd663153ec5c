import { linkSignal, onAbort, setTimer, type Timer } from "@pawl/base";
import { NodeTimeoutError } from "../errors.ts";
import type { TimeoutPolicy } from "../node/timeout-policy.ts";

/** Enforces a timeout policy on one attempt. */
export class Watchdog {
  readonly signal: AbortSignal;
  readonly #policy: TimeoutPolicy;
  readonly #unlink: () => void;
  readonly #runTimer: Timer | undefined;
  #idleTimer: Timer | undefined;

  constructor(node: string, policy: TimeoutPolicy, runSignal: AbortSignal) {
    const { controller, unlink } = linkSignal(runSignal);
    const arm = (kind: "run" | "idle", ms: number | undefined): Timer | undefined =>
      ms === undefined ? undefined : setTimer(ms, () => controller.abort(new NodeTimeoutError(node, kind, ms)));
    this.signal = controller.signal;
    this.#policy = policy;
    this.#unlink = unlink;
    this.#runTimer = arm("run", policy.runTimeout);
    this.#idleTimer = arm("idle", policy.idleTimeout);
  }

  /** Whether tokens and `writer` calls count as progress. */
  get watchesOutput(): boolean {
    return this.#idleTimer !== undefined && this.#policy.refreshOn !== "heartbeat";
  }

  heartbeat(): void {
    this.#idleTimer?.restart();
  }

  /** Settles as `work` does, or rejects when the time is up or the run stops. No timer is left either way. */
  watch<T>(work: Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      work.then(resolve, reject);
      onAbort(this.signal, reject);
    }).finally(() => {
      this.#runTimer?.cancel();
      this.#idleTimer?.cancel();
      this.#idleTimer = undefined;
      this.#unlink();
    });
  }
}
