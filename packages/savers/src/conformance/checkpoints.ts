import { newId } from "@pawl/base";
import type { AcquireOptions, Checkpoint, Checkpointer, LogRecord, ThreadEntry, Values } from "@pawl/graph";
import type { SaverOptions } from "../saver/saver.ts";

/** Makes a new, empty checkpointer. If it has a `close` method, that is called when the case ends. */
export type CheckpointerFactory = (options: SaverOptions) => Checkpointer | Promise<Checkpointer>;

/** Cases by name. */
export type CheckpointerCases = Record<
  string,
  (open: (options?: SaverOptions) => Promise<Checkpointer>) => Promise<void>
>;

/** Asks for a thread, and waits for it. */
export const WAIT: AcquireOptions = { onBusy: "wait" };

/** A new checkpoint, perhaps after another. */
export function checkpointOf(values: Values, parent?: Checkpoint, fields?: Partial<Checkpoint>): Checkpoint {
  return {
    ns: parent?.ns ?? "",
    id: newId(),
    ...(parent && { parentId: parent.id }),
    createdAt: Date.now(),
    step: (parent?.step ?? -2) + 1,
    source: "loop",
    runId: "run",
    values,
    writers: [],
    tasks: [{ node: "a", trigger: "edge" }],
    ...fields,
  };
}

/** A record for a checkpoint's log. */
export const recordOf = ({ ns, id }: Checkpoint, record: LogRecord): ThreadEntry => ({ ns, checkpointId: id, record });

/** The record of a task that wrote these values. */
export function doneWith(values: Values): LogRecord {
  const writes = Object.entries(values).map(([key, value]) => ({ key, value }));
  return { kind: "done", task: 0, result: { node: "a", writes, routes: [] } };
}

/** Saves as a run does: it takes the thread, reads where it goes on from, commits, and gives the thread up. */
export async function save(
  saver: Checkpointer,
  threadId: string,
  ...items: (Checkpoint | ThreadEntry)[]
): Promise<void> {
  const lease = await saver.acquire(threadId, WAIT);
  try {
    const [first] = items;
    if (first !== undefined && "id" in first) await saver.get(threadId, first.ns, first.parentId);
    lease.stage(items.map((item) => ("id" in item ? { checkpoint: item } : item)));
    await lease.commit();
  } finally {
    await lease.release();
  }
}

/** The ids of a namespace's checkpoints, the last saved first. */
export async function idsOf(saver: Checkpointer, threadId: string, ns = "", before?: string): Promise<string[]> {
  return (await saver.list(threadId, ns, { before, limit: 1000 })).map(({ checkpoint }) => checkpoint.id);
}
