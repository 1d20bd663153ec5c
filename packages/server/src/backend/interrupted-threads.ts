import { setImmediate } from "node:timers/promises";
import type { ThreadProgress } from "@pawl/savers";
import { RequestError } from "../protocol/errors.ts";
import {
  type InterruptCursor,
  type InterruptOrder,
  nearestDeadline,
  type OpenInterrupts,
} from "../tables/open-interrupts.ts";
import type { InterruptedThread, ThreadQuery, ThreadRecord } from "../tables/threads.ts";
import type { Backend } from "./backend.ts";
import { ChangedThreads } from "./changed-threads.ts";
import { readableState } from "./thread-state.ts";

type Filter = Pick<ThreadQuery, "owner" | "metadata">;

/** The most threads whose count a process remembers. */
const MAX_REMEMBERED = 50_000;

/** A thread's position in a sort order. */
export const cursorOf = ({ id, open }: InterruptedThread, order: InterruptOrder): InterruptCursor => [
  order === "deadline" ? open.deadline : 0,
  open.since,
  id,
];

/** Ids compare by their bytes, as in the database. */
const compare = (a: InterruptCursor, b: InterruptCursor): number =>
  a[0] - b[0] || a[1] - b[1] || Buffer.compare(Buffer.from(a[2]), Buffer.from(b[2]));

/**
 * Finds the idle threads that have open interrupts. Each run records them on its thread's row. For a paused thread that
 * was copied, imported, or last saved by a program or an older release, that record is missing or stale, so its state
 * is read once per change.
 */
export class InterruptedThreads {
  readonly #backend: Backend;
  readonly #read = new Map<string, OpenInterrupts & { seq: number | undefined }>();
  readonly #changed: ChangedThreads;

  constructor(backend: Backend) {
    this.#backend = backend;
    this.#changed = new ChangedThreads(backend);
  }

  async count(filter: Filter): Promise<number> {
    const changed = await this.#changed.list();
    const counted = await this.#backend.threads.countInterrupts({ ...filter, except: [...changed.keys()] });
    return (await this.#uncounted(filter, changed)).reduce((sum, { open }) => sum + open.count, counted);
  }

  async page(
    filter: Filter,
    order: InterruptOrder,
    after: InterruptCursor | undefined,
    limit: number,
  ): Promise<InterruptedThread[]> {
    const changed = await this.#changed.list();
    const counted = await this.#backend.threads.interrupted(
      { ...filter, except: [...changed.keys()] },
      order,
      after,
      limit,
    );
    const others = (await this.#uncounted(filter, changed)).filter(
      (one) => !after || compare(cursorOf(one, order), after) > 0,
    );
    return [...counted, ...others].sort((a, b) => compare(cursorOf(a, order), cursorOf(b, order))).slice(0, limit);
  }

  async #uncounted(filter: Filter, changed: ReadonlyMap<string, ThreadProgress>): Promise<InterruptedThread[]> {
    const { directory, settings } = this.#backend;
    const most = settings.limits.maxThreadsPerRequest;
    let reads = 0;
    const found: InterruptedThread[] = [];
    const stale = changed.size > 0 ? await directory.search({ ...filter, ids: [...changed.keys()] }) : [];
    const unnoted = (await directory.uncounted(filter)).filter(({ id }) => !changed.has(id));
    for (const thread of [...stale.filter(({ status }) => status !== "busy"), ...unnoted]) {
      const { updatedAt: since = thread.updatedAt, seq } = changed.get(thread.id) ?? {};
      let open = this.#read.get(thread.id);
      if (open?.since !== since || open.seq !== seq) {
        if (++reads > most) throw tooManyToRead(most);
        open = { ...(await this.#countOpen(thread)), since, seq };
        if (this.#read.size < MAX_REMEMBERED || this.#read.has(thread.id)) this.#read.set(thread.id, open);
        // SQLite calls are synchronous, so yield, or a long list would block other requests.
        await setImmediate();
      }
      if (open.count > 0) found.push({ ...thread, open });
    }
    return found;
  }

  /** A thread that cannot be decoded counts as one, so that it is listed and someone looks at it. */
  async #countOpen(thread: ThreadRecord): Promise<Omit<OpenInterrupts, "since">> {
    const { state } = await readableState(this.#backend, thread);
    return { count: state?.interrupts.length ?? 1, deadline: nearestDeadline(state?.interrupts ?? []) };
  }
}

function tooManyToRead(most: number): RequestError {
  const message = `One request reads at most ${most} paused threads that this server has not run (limits.maxThreadsPerRequest). Try again to go on, or narrow it by metadata.`;
  return new RequestError(422, "TOO_MANY_THREADS", message);
}
