import { readState, savedOutcome } from "@pawl/graph";
import { type Saver, SqlSaver, type ThreadInfo } from "@pawl/savers";
import {
  EVERYTHING,
  type Page,
  SORT_FIELDS,
  type ThreadDirectory,
  type ThreadQuery,
  type ThreadRecord,
} from "./threads.ts";

/** The threads that a server made, and with them those that only a program's saver wrote, which have no owner. */
export class SavedThreads implements ThreadDirectory {
  readonly #served: ThreadDirectory;
  readonly #saver: Saver;

  constructor(served: ThreadDirectory, saver: Saver) {
    this.#served = served;
    this.#saver = saver;
  }

  async get(id: string, owner: string | undefined): Promise<ThreadRecord | undefined> {
    return (await this.#served.get(id, owner)) ?? (await this.search({ owner, ids: [id] }))[0];
  }

  async search(query: ThreadQuery, { offset, limit }: Page = EVERYTHING): Promise<ThreadRecord[]> {
    const { status, sort_by = "created_at", sort_order = "desc" } = query;
    const needsStatus = status !== undefined || sort_by === "status";
    const saved = await this.#savedOnly(query);
    const withStatus = (threads: ThreadRecord[]): Promise<ThreadRecord[]> =>
      Promise.all(threads.map((thread) => (unread.has(thread) ? this.#withStatus(thread) : thread)));
    const unread = new Set(saved);
    const all = [...(await this.#served.search(query)), ...(needsStatus ? await withStatus(saved) : saved)];
    const field = SORT_FIELDS[sort_by];
    const sign = sort_order === "asc" ? 1 : -1;
    all.sort((a, b) => sign * (Number(a[field] > b[field]) - Number(a[field] < b[field])));
    return withStatus(
      all.filter((thread) => thread.status === (status ?? thread.status)).slice(offset, offset + limit),
    );
  }

  async count(query: ThreadQuery): Promise<number> {
    if (query.status !== undefined) return (await this.search(query)).length;
    return (await this.#served.count(query)) + (await this.#savedOnly(query)).length;
  }

  async uncounted(query: ThreadQuery): Promise<ThreadRecord[]> {
    const unfinished = new Set(this.#saver instanceof SqlSaver ? await this.#saver.listUnfinished() : []);
    const saved = (await this.#savedOnly(query)).filter(({ id }) => unfinished.has(id));
    return [...(await this.#served.uncounted(query)), ...saved];
  }

  /** Their status is not yet known, since that takes reading their state. */
  async #savedOnly({ owner, ids, metadata = {} }: ThreadQuery): Promise<ThreadRecord[]> {
    if (owner !== undefined || Object.keys(metadata).length > 0) return [];
    const served = new Set((await this.#served.search({ owner, ids })).map(({ id }) => id));
    const wanted = ({ threadId }: ThreadInfo): boolean => !served.has(threadId) && (ids?.includes(threadId) ?? true);
    return (await this.#saver.listThreads({ limit: EVERYTHING.limit }))
      .filter(wanted)
      .map(({ threadId, createdAt, updatedAt }) => ({
        id: threadId,
        status: "idle",
        metadata: {},
        createdAt: createdAt.getTime(),
        updatedAt: updatedAt.getTime(),
      }));
  }

  async #withStatus(thread: ThreadRecord): Promise<ThreadRecord> {
    const address = {
      root: undefined,
      checkpointer: this.#saver,
      threadId: thread.id,
      ns: "",
      checkpointId: undefined,
    };
    const { next, tasks } = await readState(address, false);
    // A timeout or the recursion limit is the failure of no task.
    const failed =
      tasks.some(({ error }) => error !== undefined) ||
      (next.length > 0 && (await savedOutcome(this.#saver, thread.id)) === "failed");
    return { ...thread, status: failed ? "error" : next.length > 0 ? "interrupted" : "idle" };
  }
}
