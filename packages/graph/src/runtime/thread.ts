import type { Awaitable } from "@pawl/base";
import { GraphValueError, quote } from "@pawl/base";
import type { Checkpointer, SavedCheckpoint, ThreadEntry, ThreadLease } from "../checkpoint/checkpointer.ts";
import { type InvalidResumeError, ThreadBusyError } from "../errors.ts";
import type { GraphTable } from "../table/graph-table.ts";
import type { RunConfig } from "./config.ts";
import { Journal } from "./journal.ts";
import type { Run } from "./run.ts";

const MAX_THREAD_ID_LENGTH = 256;

/** The checkpointer that a call names, or else the one that its graph was compiled with. */
export function checkpointerOf({ options }: GraphTable, config: RunConfig): Checkpointer | undefined {
  const checkpointer = config.checkpointer ?? options.checkpointer;
  if (typeof checkpointer !== "object") return undefined;
  if (typeof checkpointer.acquire === "function") return checkpointer;
  const message = "This checkpointer is not one of Pawl's. Import MemorySaver, SqliteSaver or PostgresSaver from Pawl.";
  throw new GraphValueError("INVALID_OPTION", message);
}

/** The thread that a config names. */
export function threadIdOf(config: RunConfig): string {
  const given: unknown = config.configurable?.thread_id;
  const id = typeof given === "number" || typeof given === "bigint" ? String(given) : given;
  if (typeof id === "string" && id.length > 0 && id.length <= MAX_THREAD_ID_LENGTH && !/[\0\p{Surrogate}]/u.test(id))
    return id;
  throw new GraphValueError(
    "INVALID_THREAD_ID",
    `A graph with a checkpointer needs { configurable: { thread_id } }, as text of 1 to ${MAX_THREAD_ID_LENGTH} characters.`,
  );
}

/** A thread while one run, with its children, has the sole right to write to it. */
export class Thread {
  readonly id: string;
  readonly checkpointer: Checkpointer;
  readonly owner: Run;
  readonly #journal: Journal;
  /** The children with `checkpointer: true` that are running, by namespace. */
  readonly #sharing = new Map<string, Run>();
  /** Set when an answer turns out not to fit. The run pauses again, and then throws this. */
  refusal: InvalidResumeError | undefined;

  constructor(id: string, checkpointer: Checkpointer, owner: Run, lease: ThreadLease) {
    this.id = id;
    this.checkpointer = checkpointer;
    this.owner = owner;
    this.#journal = new Journal(lease, owner.config.durability ?? "sync", (error) => owner.stop(error));
  }

  stage(entries: readonly ThreadEntry[]): void {
    this.#journal.stage(entries);
  }

  /** See `Journal.save`. */
  save(): Promise<void> | undefined {
    return this.#journal.save();
  }

  /** Reads a checkpoint, or a namespace's head, with all that this run has staged. */
  async load(ns: string, checkpointId?: string): Promise<SavedCheckpoint | undefined> {
    await this.#journal.flush();
    return this.checkpointer.get(this.id, ns, checkpointId);
  }

  /** Places a child run in the thread. */
  admit(child: Run, parent: Run): void {
    const ns = child.namespaceBelow(parent.place.ns);
    if (child.graph.options.checkpointer === true) {
      if (this.#sharing.get(ns)?.signal.aborted === false) {
        const message = `Subgraph ${quote(ns)} keeps one state (checkpointer: true), so it cannot run twice at once.`;
        throw new GraphValueError("MULTIPLE_SUBGRAPHS", message);
      }
      this.#sharing.set(ns, child);
    }
    const parents = { ...parent.place.parents, [parent.place.ns]: child.parent?.attempt.step.id as string };
    child.place = { ns, parents, caller: child.caller };
    child.thread = this;
  }

  /** Ends a run's use of the thread. When the owner leaves, everything is saved and the thread is free. */
  async leave(run: Run): Promise<void> {
    if (run === this.owner) await this.#journal.close();
    else if (this.#sharing.get(run.place.ns) === run) this.#sharing.delete(run.place.ns);
  }
}

async function takeThread(run: Run, checkpointer: Checkpointer): Promise<void> {
  const id = threadIdOf(run.config);
  for (let above = run.parent?.attempt.step.run; above !== undefined; above = above.parent?.attempt.step.run) {
    if (above.thread?.id !== id || above.thread.checkpointer !== checkpointer) continue;
    throw new ThreadBusyError(
      id,
      "It is the run that made this call, which would wait for ever. Return an update instead.",
    );
  }
  const lease = await checkpointer.acquire(id, {
    onBusy: run.config.onBusy ?? "wait",
    runId: run.id,
    signal: run.signal,
    onLost: (error) => run.stop(error),
    graph: run.graph.drawing(),
  });
  run.thread = new Thread(id, checkpointer, run, lease);
}

/** Gives a run its thread: its parent's, one of its own, or none. */
export function joinThread(run: Run): Awaitable<void> {
  const above = run.parent?.attempt.step.run;
  if (run.graph.options.checkpointer === false && run.config.checkpointer === undefined) return;
  if (above?.thread !== undefined && run.attached && run.config.checkpointer === undefined) {
    return above.thread.admit(run, above);
  }
  const checkpointer = checkpointerOf(run.graph, run.config) ?? above?.thread?.checkpointer;
  if (checkpointer !== undefined) return takeThread(run, checkpointer);
  if (above === undefined && run.graph.options.checkpointer === true) {
    throw new GraphValueError("INVALID_OPTION", "checkpointer: true is for subgraphs. Give this graph a real one.");
  }
}
