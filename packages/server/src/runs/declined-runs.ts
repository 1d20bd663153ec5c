import type { Backend } from "../backend/backend.ts";

/** After this long a run is tried again, in case its thread has been rolled back to this process's version. */
const RETRY_MS = 60_000;

/** The runs that this process has handed back, because a later version of their graph has saved to their threads. */
export class DeclinedRuns {
  readonly #backend: Backend;
  readonly #ids = new Set<string>();

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  add(runId: string, reason: Error): void {
    this.#ids.add(runId);
    setTimeout(() => this.#ids.delete(runId), RETRY_MS).unref();
    this.#backend.settings.onError(reason);
  }

  has(runId: string): boolean {
    return this.#ids.has(runId);
  }

  /**
   * Whether a declined run should be returned again without an attempt. False once it is cancelled, as any process can
   * end it then.
   */
  async stillDeclines(runId: string): Promise<boolean> {
    if ((await this.#backend.runs.progress(runId))?.cancelled) this.#ids.delete(runId);
    return this.has(runId);
  }
}
