import type { Backend } from "../backend.ts";
import { notFound, RequestError } from "../errors.ts";
import type { Assistant } from "../tables/assistants.ts";
import type { ThreadRecord } from "../tables/threads.ts";
import type { Call } from "./route.ts";

/** The thread that a call names, if the caller may reach it. Every route under a thread comes through here. */
export async function threadOf(
  backend: Backend,
  { params, owner }: Call<{ thread_id: string }>,
): Promise<ThreadRecord> {
  const thread = await backend.directory.get(params.thread_id, owner);
  if (thread === undefined) throw notFound("thread", params.thread_id);
  return thread;
}

/** The assistant of an id or a graph's name, if the caller may reach it. */
export async function assistantOf(backend: Backend, id: string, owner: string | undefined): Promise<Assistant> {
  const assistant = await backend.assistants.get(id, owner);
  if (assistant !== undefined) return assistant;
  throw notFound("assistant", id, `The graphs are: ${[...backend.settings.graphs.keys()].join(", ") || "none"}.`);
}

/** Refuses to change a thread under a run. */
export function requireResting({ status }: ThreadRecord): void {
  if (status !== "busy") return;
  throw new RequestError(409, "THREAD_BUSY", "The thread has an unfinished run. Wait for it, or cancel it.");
}

/** The error for an id that is in use. */
export const threadExists = (id: string): RequestError =>
  new RequestError(409, "THREAD_EXISTS", `The thread id ${JSON.stringify(id)} is taken.`);

/** Keeps a user from making theirs a thread that a program saved in the same database, by creating one of its id. */
export async function requireUnclaimed(backend: Backend, id: string, owner: string | undefined): Promise<void> {
  if (owner === undefined || (await backend.saver.get(id, "")) === undefined) return;
  if ((await backend.directory.get(id, owner)) === undefined) throw threadExists(id);
}
