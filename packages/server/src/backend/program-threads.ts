import { readState } from "@pawl/graph";
import type { ThreadRecord } from "../tables/threads.ts";
import type { Backend } from "./backend.ts";
import { addressOf } from "./thread-state.ts";

/** A thread that the caller may reach. Without `auth`, one that a program saved in the same database is taken over. */
export async function findThread(
  backend: Backend,
  id: string,
  owner: string | undefined,
): Promise<ThreadRecord | undefined> {
  const { directory, threads, saver, db, settings } = backend;
  const known = await directory.get(id, owner);
  if (known !== undefined || owner !== undefined || settings.readOnly) return known;
  // A thread that is made for one run has a row too, which the directory does not show.
  if ((await saver.get(id, "")) === undefined || (await threads.runCount(db, id)) > 0) return undefined;
  await db.transaction("write", (tx) => threads.insert(tx, { id, owner, metadata: {}, ttl: null }));
  const { next } = await readState(addressOf(backend, id, undefined), false);
  if (next.length > 0) await threads.update(id, { status: "interrupted" });
  return directory.get(id, owner);
}
