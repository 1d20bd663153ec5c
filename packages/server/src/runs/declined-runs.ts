import { PawlError, quote } from "@pawl/base";
import type { Backend } from "../backend/backend.ts";
import type { RunRecord } from "../tables/runs.ts";

/** After this long a run is tried again, in case its thread has been rolled back to this process's version. */
const RETRY_MS = 60_000;

/** The runs that this process has handed back, because it lacks their graph, or a later version of it has saved to their threads. */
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

  addForMissingGraph({ id, graphId, cancelled }: RunRecord): void {
    if (cancelled || this.has(id)) return;
    const message = `This process lacks the graph ${quote(graphId)}, so run ${id} waits for one that has it. If none will, cancel the run.`;
    this.add(id, new PawlError("GRAPH_NOT_FOUND", message));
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
