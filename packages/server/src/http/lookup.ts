import type { Backend } from "../backend/backend.ts";
import { findThread } from "../backend/program-threads.ts";
import { notFound, RequestError } from "../protocol/errors.ts";
import type { ThreadRecord } from "../tables/threads.ts";
import type { Call } from "./route.ts";

/** The thread that a call names, if the caller may reach it. Every route under a thread comes through here. */
export async function threadOf(
  backend: Backend,
  { params, owner }: Call<{ thread_id: string }>,
): Promise<ThreadRecord> {
  const thread = await findThread(backend, params.thread_id, owner);
  if (thread === undefined) throw notFound("thread", params.thread_id);
  return thread;
}

/** As `threadOf`, for a route that may be called before its thread is made. Undefined while the id is free. */
export async function threadOrFreeId(
  backend: Backend,
  call: Call<{ thread_id: string }>,
): Promise<ThreadRecord | undefined> {
  const { params, owner } = call;
  const thread = await findThread(backend, params.thread_id, owner);
  // It is read again, as it may have been made meanwhile.
  return thread ?? ((await backend.threads.get(params.thread_id, undefined)) && threadOf(backend, call));
}

/** Refuses to change a thread under a run. */
export function requireResting({ status }: ThreadRecord): void {
  if (status !== "busy") return;
  throw new RequestError(409, "THREAD_BUSY", "The thread has an unfinished run. Wait for it, or cancel it.");
}

/** The id of the last event that a client has, if it says. */
export function lastEventId(request: Request): number | undefined {
  const given = request.headers.get("last-event-id");
  if (!given) return undefined;
  if (/^(-1|\d{1,15})$/.test(given)) return Number(given);
  throw new RequestError(422, "INVALID_REQUEST", "Last-Event-ID must be the id of an event, or -1 for all events.");
}
