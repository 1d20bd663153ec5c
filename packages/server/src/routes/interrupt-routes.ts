import type { StateSnapshot } from "@pawl/graph";
import { Describer } from "@pawl/trace";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { cursorOf, InterruptedThreads } from "../backend/interrupted-threads.ts";
import { readableState } from "../backend/thread-state.ts";
import { type Route, route } from "../http/route.ts";
import { titleOf, unreadableJson } from "../http/thread-json.ts";
import { id, optional } from "../protocol/fields.ts";
import { INTERRUPT_ORDERS } from "../tables/open-interrupts.ts";
import type { InterruptedThread } from "../tables/threads.ts";
import { threadFilters } from "./thread-search-routes.ts";

const MAX_THREADS = 100;

/** How many interrupts are shown for one thread. A step may have thousands. */
const MAX_SHOWN = 10;

const filters = threadFilters.pick({ metadata: true });

const search = filters.extend({
  order: z.enum(INTERRUPT_ORDERS).default("oldest"),
  limit: z.int().min(1).max(MAX_THREADS).default(10),
  after: optional(z.tuple([z.int(), z.int(), id])).describe("The `next` of the last answer"),
});

/** The interrupts come from the state, so one that has closed is never shown, whatever the thread's row says. */
function entryOf(thread: InterruptedThread, state: StateSnapshot): object[] {
  if (state.interrupts.length === 0) return [];
  const shown = state.tasks.flatMap(({ name, interrupts }) => interrupts.map((one) => ({ name, one })));
  const describer = new Describer();
  const interrupts = shown
    .slice(0, MAX_SHOWN)
    .map(({ name, one }) => ({ ...describer.interrupts([one])[0], node: name }));
  const about = { thread_id: thread.id, metadata: thread.metadata, title: titleOf(state) };
  return [{ ...about, since: new Date(thread.open.since), count: shown.length, interrupts }];
}

/** The routes that list the open interrupts of all threads. */
export function interruptRoutes(backend: Backend): Route[] {
  const interrupted = new InterruptedThreads(backend);
  return [
    route(
      "POST /threads/interrupts/search",
      { summary: "List the threads that have open interrupts", body: search, reads: true },
      async (call) => {
        const { metadata, order, after, limit } = call.body;
        const found = await interrupted.page({ owner: call.owner, metadata }, order, after, limit + 1);
        const threads: object[] = [];
        const unreadable: object[] = [];
        for (const thread of found.slice(0, limit)) {
          const { state, failure } = await readableState(backend, thread);
          if (state === undefined) unreadable.push(unreadableJson(thread, failure, call));
          else threads.push(...entryOf(thread, state));
        }
        return {
          threads,
          unreadable,
          next: found.length > limit ? cursorOf(found[limit - 1] as InterruptedThread, order) : null,
        };
      },
    ),
    route(
      "POST /threads/interrupts/count",
      { summary: "Count the open interrupts of all threads", body: filters, reads: true },
      ({ owner, body: { metadata } }) => interrupted.count({ owner, metadata }),
    ),
  ];
}
