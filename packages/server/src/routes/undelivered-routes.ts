import { STEERING } from "@pawl/graph";
import { SqlSaver } from "@pawl/savers";
import { Describer } from "@pawl/trace";
import type { Backend } from "../backend/backend.ts";
import { threadOf } from "../http/lookup.ts";
import { type Route, route } from "../http/route.ts";

const MAX_SHOWN = 20;

async function undelivered({ saver }: Backend, threadId: string): Promise<object> {
  const { count, items } = saver instanceof SqlSaver ? await saver.inbox.peek(threadId, MAX_SHOWN) : NOTHING;
  // A steered message stays in the inbox until the task that has read it finishes.
  const log = items.some(({ name }) => name === STEERING) ? (await saver.get(threadId, ""))?.log : undefined;
  const read = new Set(log?.flatMap((record) => (record.kind === "steered" ? record.keys : [])));
  const describer = new Describer();
  return {
    count,
    items: items.map(({ key, name, payload, sentAt }) => ({
      key,
      sent_at: new Date(sentAt),
      ...(name === STEERING ? { read: read.has(key) } : { signal: name }),
      payload: describer.detail(payload),
    })),
  };
}

const NOTHING = { count: 0, items: [] };

/** The route that shows the signals and steered messages that a thread has yet to take. */
export const undeliveredRoutes = (backend: Backend): Route[] => [
  route("GET /threads/{thread_id}/inbox", { summary: "List undelivered signals and messages" }, async (call) =>
    undelivered(backend, (await threadOf(backend, call)).id),
  ),
];
