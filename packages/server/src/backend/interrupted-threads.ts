import { setImmediate } from "node:timers/promises";
import type { StateSnapshot } from "@pawl/graph";
import { RequestError } from "../protocol/errors.ts";
import {
  type InterruptCursor,
  type InterruptOrder,
  nearestDeadline,
  type OpenInterrupts,
} from "../tables/open-interrupts.ts";
import type { InterruptedThread, ThreadQuery, ThreadRecord } from "../tables/threads.ts";
import type { Backend } from "./backend.ts";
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
 * Finds the threads at rest that have open interrupts. Each run notes them on its thread's row. A paused thread that was
 * copied, imported, or last saved by a program or an older release has no such note, and is read once for each change.
 */
export class InterruptedThreads {
  readonly #backend: Backend;
  readonly #read = new Map<string, OpenInterrupts>();

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  async count(filter: Filter): Promise<number> {
    const uncounted = await this.#uncounted(filter);
    return uncounted.reduce((sum, { open }) => sum + open.count, await this.#backend.threads.countInterrupts(filter));
  }

  async page(
    filter: Filter,
    order: InterruptOrder,
    after: InterruptCursor | undefined,
    limit: number,
  ): Promise<InterruptedThread[]> {
    const counted = await this.#backend.threads.interrupted(filter, order, after, limit);
    const others = (await this.#uncounted(filter)).filter((one) => !after || compare(cursorOf(one, order), after) > 0);
    return [...counted, ...others].sort((a, b) => compare(cursorOf(a, order), cursorOf(b, order))).slice(0, limit);
  }

  async #uncounted(filter: Filter): Promise<InterruptedThread[]> {
    const { directory, settings } = this.#backend;
    const most = settings.limits.maxThreadsPerRequest;
    let reads = 0;
    const found: InterruptedThread[] = [];
    for (const thread of await directory.uncounted(filter)) {
      let open = this.#read.get(thread.id);
      if (open?.since !== thread.updatedAt) {
        if (++reads > most) throw tooManyToRead(most);
        open = this.#remember(thread, await readableState(this.#backend, thread));
        // SQLite never waits, so without this a long list would keep other requests out.
        await setImmediate();
      }
      if (open.count > 0) found.push({ ...thread, open });
    }
    return found;
  }

  #remember({ id, updatedAt }: ThreadRecord, state: StateSnapshot | undefined): OpenInterrupts {
    const interrupts = state?.interrupts ?? [];
    const open = { count: interrupts.length, since: updatedAt, deadline: nearestDeadline(interrupts) };
    if (this.#read.size < MAX_REMEMBERED || this.#read.has(id)) this.#read.set(id, open);
    return open;
  }
}

function tooManyToRead(most: number): RequestError {
  const message = `One request reads at most ${most} paused threads that this server has not run (limits.maxThreadsPerRequest). Try again to go on, or narrow it by metadata.`;
  return new RequestError(422, "TOO_MANY_THREADS", message);
}
