import { GraphValueError, linkSignal, MAX_DELAY_MS, onAbort } from "@pawl/base";
import { NodeTimeoutError } from "../errors.ts";

/** How long one attempt of a node may take, in milliseconds. */
export interface TimeoutPolicy {
  /** The limit on the whole attempt. */
  runTimeout?: number;
  /** The limit on the time without progress. */
  idleTimeout?: number;
  /** What counts as progress: any token, `writer` call or heartbeat ("auto", the default), or heartbeats alone. */
  refreshOn?: "auto" | "heartbeat";
}

/** Checks a node's `timeout` option. */
export function toTimeoutPolicy(timeout: number | TimeoutPolicy | undefined): TimeoutPolicy | undefined {
  if (timeout === undefined) return undefined;
  const policy = typeof timeout === "object" ? timeout : { runTimeout: timeout };
  for (const limit of [policy.runTimeout, policy.idleTimeout]) {
    if (limit === undefined || (limit > 0 && limit <= MAX_DELAY_MS)) continue;
    throw new GraphValueError("INVALID_OPTION", `A timeout must be from 1 to ${MAX_DELAY_MS} ms, not ${limit}.`);
  }
  return policy;
}

/** Enforces a timeout policy on one attempt. */
export class Watchdog {
  readonly signal: AbortSignal;
  readonly #policy: TimeoutPolicy;
  readonly #unlink: () => void;
  readonly #runTimer: NodeJS.Timeout | undefined;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(node: string, policy: TimeoutPolicy, runSignal: AbortSignal) {
    const { controller, unlink } = linkSignal(runSignal);
    const arm = (kind: "run" | "idle", ms: number | undefined): NodeJS.Timeout | undefined =>
      ms === undefined ? undefined : setTimeout(() => controller.abort(new NodeTimeoutError(node, kind, ms)), ms);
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
    this.#idleTimer?.refresh();
  }

  /** Settles as `work` does, or rejects when the time is up or the run stops. No timer is left either way. */
  watch<T>(work: Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      work.then(resolve, reject);
      onAbort(this.signal, reject);
    }).finally(() => {
      clearTimeout(this.#runTimer);
      clearTimeout(this.#idleTimer);
      this.#idleTimer = undefined;
      this.#unlink();
    });
  }
}
