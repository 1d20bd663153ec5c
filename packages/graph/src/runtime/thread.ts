import { type Awaitable, andThen, GraphValueError } from "@pawl/base";
import type { AcquireOptions, Checkpointer, ThreadEntry, ThreadLease } from "../checkpoint/checkpointer.ts";
import type { InboxItem } from "../checkpoint/inbox.ts";
import { type ThreadReader, threadReader } from "../checkpoint/load.ts";
import type { Branch, Checkpoint, LogRecord, SavedCheckpoint } from "../checkpoint/saved.ts";
import { entryOf, type Step } from "../checkpoint/step.ts";
import { ThreadMigration } from "../checkpoint/thread-migration.ts";
import { type InvalidResumeError, ThreadBusyError } from "../errors.ts";
import type { GraphTable } from "../table/graph-table.ts";
import type { RunConfig } from "./config.ts";
import { Journal } from "./journal.ts";
import { saveLate } from "./late-results.ts";
import { isUnitResult, takeUnsaved } from "./unsaved-results.ts";
import { UsageLedger } from "./usage-ledger.ts";

const MAX_THREAD_ID_LENGTH = 256;

/** The checkpointer that a call names, or else the one that its graph was compiled with. */
export function checkpointerOf({ options }: GraphTable, config: RunConfig): Checkpointer | undefined {
  const checkpointer = config.checkpointer ?? (options.checkpointer as Checkpointer | boolean | undefined);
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

/** Options for acquiring and saving a thread. `onLost` is also called after a failed save. */
export interface ThreadOptions extends AcquireOptions, Pick<RunConfig, "durability"> {
  onLost(error: unknown): void;
}

/** A thread whose lease is held by one run and its children, or by one `updateState`. */
export class Thread {
  readonly id: string;
  readonly checkpointer: Checkpointer;
  /** Reads the thread, including staged entries and the results that this process failed to save earlier. */
  readonly reader: ThreadReader;
  /** What must be migrated before the first step. `reader` sees it as done. */
  readonly migration: ThreadMigration;
  /** The namespaces of the children with `checkpointer: true` that are running, with their signals. */
  readonly runningStateful = new Map<string, AbortSignal>();
  readonly usage: UsageLedger;
  readonly #journal: Journal;
  readonly #runId: string | undefined;
  /** Set once the thread is being released. Late results are saved after that, one at a time, unless it fails. */
  #closing: Promise<void> | undefined;
  branch: Branch = {};
  /** The step at which the thread's own graph stands. */
  rootStep: Step | undefined;
  /**
   * After a resume that changed no state: the interrupts that are still open. A unit that waits only for these is not
   * run again.
   */
  stillOpen: ReadonlySet<string> | undefined;
  /** The root graph's step in which an interrupt was last raised. */
  interruptedAt: Step | undefined;
  /** Whether this run has given an interrupt its default answer. */
  hasExpired = false;
  /** Set when an answer turns out not to fit. The run pauses again, and then throws this. */
  refusal: InvalidResumeError | undefined;

  constructor(id: string, checkpointer: Checkpointer, lease: ThreadLease, options: ThreadOptions) {
    const journal = new Journal(id, lease, options.durability ?? "sync", options.onLost);
    const { load, list } = threadReader(checkpointer, id);
    const usage = new UsageLedger(journal, options.runId);
    this.usage = usage;
    this.id = id;
    this.checkpointer = checkpointer;
    this.#journal = journal;
    this.#runId = options.runId;
    this.migration = new ThreadMigration(async (ns, checkpointId) => {
      await journal.flush();
      const saved = await load(ns, checkpointId);
      if (saved !== undefined && ns === "" && checkpointId === undefined) usage.open(saved);
      const unsaved = saved === undefined ? [] : takeUnsaved(id, saved);
      if (saved === undefined || unsaved.length === 0) return saved;
      journal.stage(unsaved.map((record) => entryOf(saved.checkpoint, record)));
      return { checkpoint: saved.checkpoint, log: [...saved.log, ...unsaved] };
    });
    this.reader = { list, load: this.migration.load };
  }

  /** The head of the thread's own graph, in the version of `graph`. */
  async head(graph: GraphTable): Promise<SavedCheckpoint | undefined> {
    const saved = await this.reader.load("");
    return saved && this.migration.migrate(saved, graph);
  }

  stage(entries: readonly ThreadEntry[]): void {
    this.usage.stage(entries);
    if (this.#closing !== undefined) this.#saveLate(this.#closing, entries.filter(isUnitResult));
  }

  #saveLate(closing: Promise<void>, results: readonly ThreadEntry[]): void {
    if (results.length === 0) return;
    const run = { threadId: this.id, runId: this.#runId, checkpointId: this.rootStep?.checkpoint?.id };
    const saver = this.checkpointer.afterRun ?? this.checkpointer;
    // If this fails, the journal has still kept them for the next run in this process.
    this.#closing = closing.then(() => saveLate(saver, run, results).catch(() => undefined));
    this.#closing.catch(() => undefined);
  }

  /** The items of one name that are in the thread's inbox, and that this run has not delivered. */
  undelivered(name: string): Awaitable<readonly InboxItem[]> {
    return andThen(this.checkpointer.inbox?.read(this.id, name) ?? [], (items) =>
      items.filter(({ key }) => !this.#journal.taken?.has(key)),
    );
  }

  /** See `Journal.save`. */
  save(): Promise<void> | undefined {
    this.usage.stageRest();
    return this.#journal.save();
  }

  /** Commits all that is staged, whatever the durability. */
  flush(): Promise<void> {
    this.usage.stageRest();
    return this.#journal.flush();
  }

  /** Makes a staged checkpoint the latest one of its child graph, which has `checkpointer: true`. */
  advanceStateful({ ns, id }: Checkpoint): void {
    const record: LogRecord = { kind: "subgraph", ns, checkpointId: id };
    const { checkpoint, log } = this.rootStep as Step;
    this.stage([entryOf(checkpoint as Checkpoint, record)]);
    log.add(record);
    this.branch = { ...this.branch, subgraphs: { ...this.branch.subgraphs, [ns]: id } };
  }

  /** Saves what is left, and releases the thread. */
  close(): Promise<void> {
    this.usage.stageRest();
    this.#closing = this.#journal.close();
    return this.#closing;
  }
}

/** Acquires a thread. `held` are the threads of the enclosing runs: waiting for one of those would deadlock. */
export async function takeThread(
  checkpointer: Checkpointer,
  id: string,
  options: ThreadOptions,
  held: readonly Thread[],
): Promise<Thread> {
  if (held.some((thread) => thread.id === id && thread.checkpointer === checkpointer)) {
    const advice = "It is the run that made this call, which would wait for ever. Return an update instead.";
    throw new ThreadBusyError(id, advice);
  }
  const { durability: _, ...asked } = options;
  return new Thread(id, checkpointer, await checkpointer.acquire(id, asked), options);
}
