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

/** Refuses to change a thread under a run. */
export function requireResting({ status }: ThreadRecord): void {
  if (status !== "busy") return;
  throw new RequestError(409, "THREAD_BUSY", "The thread has an unfinished run. Wait for it, or cancel it.");
}
