import type { AcquireOptions, Checkpoint, GraphJson, ListOptions, SavedCheckpoint, ThreadLease } from "@pawl/graph";
import { Codec } from "@pawl/storage";
import { LeaseLostError } from "./errors.ts";
import { MemoryInbox } from "./memory-inbox.ts";
import { keepInMemory, type MemoryStep, MemoryThread, type MemoryVersion } from "./memory-thread.ts";
import { keysTakenBy, type PackedEntry, Packer } from "./packer.ts";
import { type ListThreadsOptions, Saver, type SaverOptions, type ThreadEditor, type ThreadInfo } from "./saver.ts";
import { ThreadQueue } from "./thread-queue.ts";
import { VersionReader } from "./version.ts";

type Position = NonNullable<ListThreadsOptions["before"]>;

const latestFirst = (a: Position, b: Position): number =>
  b.updatedAt.getTime() - a.updatedAt.getTime() || Number(a.threadId < b.threadId) - Number(a.threadId > b.threadId);

/** Keeps threads until the process ends. It refuses the same values as the savers that use a database. */
export class MemorySaver extends Saver {
  readonly inbox: MemoryInbox;
  readonly #threads = new Map<string, MemoryThread>();
  readonly #taken = new Set<MemoryThread>();
  readonly #queue = new ThreadQueue();
  readonly #packer: Packer;

  constructor({ classes }: SaverOptions = {}) {
    super();
    const codec = new Codec(classes);
    this.#packer = new Packer(codec, true);
    this.inbox = new MemoryInbox(codec);
  }

  async acquire(threadId: string, options: AcquireOptions): Promise<ThreadLease> {
    await this.#queue.enter(threadId, options);
    const thread = this.#threads.get(threadId) ?? new MemoryThread();
    this.#threads.set(threadId, thread);
    this.#taken.add(thread);
    let staged: PackedEntry<MemoryVersion>[] = [];
    let released = false;
    return {
      stage: (entries) => {
        if (released) return;
        for (const entry of thread.recent.pack(this.#packer, entries, keepInMemory)) staged.push(entry);
      },
      commit: () => {
        if (released) throw new LeaseLostError(threadId);
        if (staged.length === 0) return;
        thread.append(staged, options.runId, this.inbox.take(threadId, keysTakenBy(staged)));
        thread.graph = options.graph ?? thread.graph;
        staged = [];
      },
      release: () => {
        if (released) return;
        released = true;
        thread.recent.trim(staged.length > 0 ? 0 : undefined);
        if (thread.empty) this.#threads.delete(threadId);
        this.#taken.delete(thread);
        this.#queue.leave(threadId);
      },
    };
  }

  async get(threadId: string, ns: string, checkpointId?: string): Promise<SavedCheckpoint | undefined> {
    const thread = this.#threads.get(threadId);
    const step = thread && this.#find(thread, ns, checkpointId);
    if (thread === undefined || step === undefined) return undefined;
    const state = thread.recent.find((step.checkpoint.body as Pick<Checkpoint, "id">).id);
    const reader = new VersionReader();
    for (const { ref, value } of state?.values() ?? []) reader.know(ref, value);
    const read = (version: MemoryVersion): unknown => reader.read(version);
    if (state === undefined && this.#taken.has(thread)) thread.recent.add(step, read);
    return this.#packer.unpack(step, read);
  }

  async list(threadId: string, ns: string, { before, limit }: ListOptions): Promise<SavedCheckpoint[]> {
    const thread = this.#threads.get(threadId);
    const steps = thread?.namespaces.get(ns);
    if (thread === undefined || steps === undefined) return [];
    const end = before === undefined ? steps.length : (this.#find(thread, ns, before)?.place ?? 0);
    const reader = new VersionReader();
    const page = steps.slice(Math.max(0, end - limit), end);
    return page.map((step) => this.#packer.unpack(step, (version) => reader.read(version))).reverse();
  }

  async getThreadGraph(threadId: string): Promise<GraphJson | undefined> {
    const graph = this.#threads.get(threadId)?.graph;
    return graph && JSON.parse(JSON.stringify(graph));
  }

  protected async readThreads(limit: number, before: Position | undefined): Promise<ThreadInfo[]> {
    return [...this.#threads]
      .filter(([, thread]) => !thread.empty)
      .map(([threadId, at]) => ({ threadId, createdAt: new Date(at.createdAt), updatedAt: new Date(at.updatedAt) }))
      .filter((thread) => before === undefined || latestFirst(before, thread) < 0)
      .sort(latestFirst)
      .slice(0, limit);
  }

  protected async edit<T>(threadId: string, work: (thread: ThreadEditor) => T | Promise<T>): Promise<T> {
    const lease = await this.acquire(threadId, { onBusy: "wait" });
    const thread = this.#threads.get(threadId) as MemoryThread;
    try {
      return await work({
        empty: thread.empty,
        delete: () => {
          thread.clear();
          this.inbox.clear(threadId);
        },
        prune: (retention) => {
          const removed = thread.prune(retention);
          if (removed > 0) this.inbox.prune(threadId);
          return removed;
        },
        copyFrom: (from) => thread.copyFrom(this.#threads.get(from) as MemoryThread),
        rollback: (runId) => {
          const taken = thread.rollback(runId);
          if (taken !== undefined) this.inbox.putBack(threadId, taken);
          return taken !== undefined;
        },
      });
    } finally {
      await lease.release();
    }
  }

  #find({ namespaces, steps }: MemoryThread, ns: string, checkpointId: string | undefined): MemoryStep | undefined {
    if (checkpointId === undefined) return namespaces.get(ns)?.at(-1);
    const step = steps.get(checkpointId);
    return step && namespaces.get(ns)?.[step.place] === step ? step : undefined;
  }
}
