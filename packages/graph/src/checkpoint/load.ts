import { GraphValueError, quote } from "@pawl/base";
import type { Checkpointer, ListOptions } from "./checkpointer.ts";
import { upgrade } from "./format-1.ts";
import { withMigrations } from "./migration-record.ts";
import type { Branch, SavedCheckpoint } from "./saved.ts";

/** Reads a checkpoint of one thread, or without an id the head of a namespace. */
export type Load = (ns: string, checkpointId?: string) => Promise<SavedCheckpoint | undefined>;

/** Reads one thread, whichever format it was saved in. */
export interface ThreadReader {
  readonly load: Load;
  list(ns: string, options: ListOptions): Promise<SavedCheckpoint[]>;
}

const asRead = (saved: SavedCheckpoint): SavedCheckpoint => withMigrations(upgrade(saved));

/** The `load` of a thread's reader. */
export const loaderOf =
  (saver: Pick<Checkpointer, "get">, threadId: string): Load =>
  (ns, id) =>
    saver.get(threadId, ns, id).then((saved) => saved && asRead(saved));

/** The reader of a thread in a checkpointer. */
export function threadReader(checkpointer: Checkpointer, threadId: string): ThreadReader {
  return {
    load: loaderOf(checkpointer, threadId),
    list: async (ns, options) => (await checkpointer.list(threadId, ns, options)).map(asRead),
  };
}

/** Like `load`, for a checkpoint that must exist. */
export async function loadExisting(load: Load, ns: string, checkpointId?: string): Promise<SavedCheckpoint> {
  const saved = await load(ns, checkpointId);
  if (saved !== undefined) return saved;
  const what = checkpointId === undefined ? `namespace ${quote(ns)}` : `checkpoint ${quote(checkpointId)}`;
  throw new GraphValueError("CHECKPOINT_NOT_FOUND", `The thread has no ${what}. It may have been pruned.`);
}

/**
 * The branch that starts at a root graph's step. It includes the step's progress if the step is `current`, and is a
 * fork otherwise.
 */
export function branchAt(saved: SavedCheckpoint | undefined, current: boolean): Branch {
  if (saved === undefined) return {};
  const { checkpoint, log } = saved;
  let { subgraphs, forkedAt } = checkpoint;
  if (!current && checkpoint.v === undefined) forkedAt = checkpoint.id;
  for (const record of current ? log : []) {
    if (record.kind === "subgraph") subgraphs = { ...subgraphs, [record.ns]: record.checkpointId };
  }
  return { subgraphs, forkedAt };
}

/** A `load` for which the head of a child with `checkpointer: true` is its latest checkpoint on `branch`. */
export const onBranch =
  (load: Load, branch: Branch): Load =>
  (ns, id) =>
    load(ns, id ?? (branch.subgraphs && Object.hasOwn(branch.subgraphs, ns) ? branch.subgraphs[ns] : undefined));

const PAGE_SIZE = 100;

/** The latest checkpoint of a child with `checkpointer: true` on a branch, or undefined if it has not run there. */
async function loadStateful(reader: ThreadReader, ns: string, branch: Branch): Promise<SavedCheckpoint | undefined> {
  const { subgraphs = {}, forkedAt } = branch;
  if (Object.hasOwn(subgraphs, ns)) return loadExisting(reader.load, ns, subgraphs[ns]);
  // Only checkpoints of format 1 can be on a branch without being listed. Ids sort by time.
  const belongs = ({ checkpoint }: SavedCheckpoint): boolean =>
    checkpoint.v === undefined && (forkedAt === undefined || checkpoint.id < forkedAt);
  for (let last = await reader.load(ns); last !== undefined; ) {
    if (belongs(last)) return last;
    const page = await reader.list(ns, { before: last.checkpoint.id, limit: PAGE_SIZE });
    last = page.find(belongs) ?? page.at(-1);
  }
  return undefined;
}

/** Like `loadStateful`, but if the child has not run at `ns`, uses the most advanced of its `former` namespaces. */
export async function loadRenamed(
  reader: ThreadReader,
  ns: string,
  branch: Branch,
  former: () => readonly string[],
): Promise<SavedCheckpoint | undefined> {
  const own = await loadStateful(reader, ns, branch);
  if (own !== undefined) return own;
  const found = await Promise.all(former().map((other) => loadStateful(reader, other, branch)));
  return found.flatMap((saved) => saved ?? []).sort((a, b) => b.checkpoint.step - a.checkpoint.step)[0];
}

/** The head of a namespace on a branch. A child with `checkpointer: true` may still be in one of its `former` ones. */
export async function loadCurrent(
  reader: ThreadReader,
  ns: string,
  branch: Branch,
  former: readonly string[],
): Promise<SavedCheckpoint | undefined> {
  const renamed = former.length === 0 ? undefined : await loadRenamed(reader, ns, branch, () => former);
  return renamed ?? onBranch(reader.load, branch)(ns);
}
