import type { Trace, TraceEvent, TraceGraph } from "@pawl/trace/format";
import { fold, foldAll, settle } from "../model/fold.ts";
import { emptyThread, type Thread } from "../model/thread.ts";
import { type Client, threadPath } from "./client.ts";
import type { RunRecord, RunSettings, ThreadRecord } from "./resources.ts";

/** What is known of a thread on the server. It is a new object after each change, though `thread` may not be. */
export interface ThreadSnapshot {
  thread: Thread;
  graph?: TraceGraph;
  record?: ThreadRecord;
  /** The run that is queued or running. */
  runId?: string;
  /** Its latest runs, newest first. */
  runs?: RunRecord[];
  /** What the thread's runs were last given. */
  settings?: RunSettings;
  error?: unknown;
}

const stampOf = ({ updated_at, status, waiting }: ThreadRecord): string => `${updated_at} ${status} ${!waiting}`;

const POLL_MS = 1500;
const REDRAW_MS = 50;

/** What some runs, newest first, were last given. A resume that names no context does not hide that of its turn. */
export const settingsOf = (runs: RunRecord[]): RunSettings | undefined =>
  (runs.find(({ kwargs }) => kwargs.context ?? kwargs.input) ?? runs[0])?.kwargs;

/** Keeps up with one thread: loads its trace, follows its runs whoever starts them, and recovers from a lost server. */
export class LiveThread {
  #snapshot: ThreadSnapshot = { thread: emptyThread() };
  #notify = (): void => {};
  #wake = (): void => {};
  #stale = true;
  #redraw: ReturnType<typeof setTimeout> | undefined;
  readonly #client: Client;
  readonly #path: string;

  constructor(client: Client, threadId: string) {
    this.#client = client;
    this.#path = threadPath(threadId);
  }

  readonly snapshot = (): ThreadSnapshot => this.#snapshot;

  /** Watches the thread until the function that it returns is called. */
  readonly subscribe = (notify: () => void): (() => void) => {
    const stop = new AbortController();
    this.#notify = notify;
    void this.#watch(stop.signal);
    return () => stop.abort();
  };

  /** Looks again at once. */
  readonly refresh = (): void => {
    this.#stale = true;
    this.#wake();
  };

  #publish(changes: Partial<ThreadSnapshot>): void {
    this.#snapshot = { ...this.#snapshot, ...changes };
    this.#notify();
  }

  async #watch(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        await this.#catchUp(signal);
      } catch (error) {
        this.#stale = false;
        if (!signal.aborted) this.#publish({ error });
      }
      if (this.#stale) continue;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        setTimeout(resolve, POLL_MS);
      });
    }
  }

  async #catchUp(signal: AbortSignal): Promise<void> {
    const { record: known, error, runId } = this.#snapshot;
    const stale = this.#stale || error !== undefined || runId !== undefined;
    this.#stale = false;
    const record = await this.#client.send<ThreadRecord>("GET", this.#path);
    if (!stale && known !== undefined && stampOf(record) === stampOf(known)) return;

    const limit = record.status === "busy" ? 100 : 10;
    const runs = await this.#client.send<RunRecord[]>("GET", `${this.#path}/runs?limit=${limit}`);
    const run = runs.find(({ status }) => status === "running") ?? runs.findLast(({ status }) => status === "pending");
    const { events, graph } = await this.#client.send<Trace>("GET", `${this.#path}/trace`);
    const thread = foldAll(events);
    const sameGraph = JSON.stringify(graph) === JSON.stringify(this.#snapshot.graph);
    this.#publish({
      thread: run === undefined ? settle(thread) : thread,
      graph: sameGraph ? this.#snapshot.graph : graph,
      record,
      runs,
      runId: run?.run_id,
      settings: settingsOf(runs),
      error: undefined,
    });
    if (run !== undefined) await this.#follow(run.run_id, events, signal);
  }

  /** The stream repeats the run from its start, so it replaces what the trace had of that run. */
  async #follow(runId: string, earlier: TraceEvent[], signal: AbortSignal): Promise<void> {
    let thread: Thread | undefined;
    try {
      for await (const { event, data } of this.#client.events(
        `${this.#path}/runs/${runId}/stream?stream_mode=trace`,
        signal,
      )) {
        if (event !== "trace") continue;
        const traced: TraceEvent = JSON.parse(data);
        thread ??= settle(foldAll(earlier.filter((each) => each.runId !== traced.runId)));
        fold(thread, traced);
        this.#redraw ??= setTimeout(() => {
          this.#redraw = undefined;
          this.#publish({ thread });
        }, REDRAW_MS);
      }
      this.#stale = true;
    } finally {
      clearTimeout(this.#redraw);
      this.#redraw = undefined;
    }
  }
}
