import { quote } from "@pawl/base";
import { type ReplacedThread, type ThreadReplacement, ThreadReplacer } from "@pawl/savers";
import { type Database, type Sql, toColumn } from "@pawl/storage";
import { Ledger } from "./ledger.ts";
import { ImportError, type Report, reasonOf } from "./report.ts";

/** The version of a thread in its source. */
export interface ThreadVersion {
  /** See `LedgerEntry`. */
  readonly head: string;
  /** Changes whenever the thread does. */
  readonly version: string;
  /** Only for a Pawl thread. Copies keep it, so an equal stamp in the target means equal contents. */
  readonly stamp?: string | undefined;
}

/** What a thread's copy needs besides its rows. */
export interface CopiedThread extends ReplacedThread {
  /** Set if it is known to have tasks that are still to run. */
  readonly waits?: boolean;
  /** Set if the thread has inbox items but no checkpoints. */
  readonly empty?: boolean;
  /** Runs in the transaction that puts the copy in place. */
  readonly also?: ((sql: Sql) => Promise<unknown>) | undefined;
}

/** The threads of one database. */
export interface ThreadSource {
  count(): Promise<number>;
  ids(): AsyncGenerator<string>;
  /** The id that the target's copy gets. */
  idInTarget(threadId: string): string;
  versionOf(threadId: string): Promise<ThreadVersion>;
  /** Whether the thread is a later state of the one that had `version`, rather than another thread with its id. */
  follows(threadId: string, version: string): Promise<boolean>;
  copy(threadId: string, target: ThreadReplacement): Promise<CopiedThread>;
}

/** Threads are copied a few at a time, so that they share the waits for the network and the disk. */
const CONCURRENCY = 4;

/** How often a thread is read before it counts as being in use. */
const MAX_TRIES = 3;

const MAX_ID_LENGTH = 256;

function conflict(problem: string): ImportError {
  const advice =
    "The target's was kept. To take the source's, remove the target's with deleteThread, and import again.";
  return new ImportError("IMPORT_CONFLICT", `${problem} ${advice}`);
}

async function copyThread(
  source: ThreadSource,
  threadId: string,
  db: Database,
  ledger: Ledger,
  replacer: ThreadReplacer,
): Promise<"imported" | "unchanged" | "moving"> {
  const id = toColumn(threadId);
  const { head, version, stamp } = await source.versionOf(threadId);
  const earlier = (await ledger.read([id])).get(id);
  if (earlier?.version === version) return "unchanged";
  if (threadId.length === 0 || threadId.length > MAX_ID_LENGTH) {
    throw new ImportError("INVALID_THREAD_ID", `A thread's id must have 1 to ${MAX_ID_LENGTH} characters.`);
  }
  return replacer.take(source.idInTarget(threadId), async (target) => {
    if (target.stamp !== undefined) {
      // Another import may have had the thread meanwhile.
      const noted = (await ledger.read([id])).get(id);
      if (noted?.version ? noted.version === version : target.stamp === stamp) return "unchanged";
      if (!noted?.version || !(await source.follows(threadId, noted.version))) {
        throw conflict("The target has another thread with this id.");
      }
      if (noted.stamp !== target.stamp && stamp !== target.stamp)
        throw conflict("It has changed in both databases since it was imported.");
    }
    const copied = await source.copy(threadId, target);
    if ((await source.versionOf(threadId)).version !== version) return "moving";
    const also = async (sql: Sql): Promise<void> => {
      await ledger.note(sql, { id, head, version, stamp: copied.stamp });
      await copied.also?.(sql);
    };
    await (copied.empty ? db.transaction("write", also) : target.finish(copied, also));
    return "imported";
  });
}

/** Copies each thread whole or not at all. A thread that has been written to in the target is never replaced. */
export async function copyThreads(source: ThreadSource, target: Database, report: Report): Promise<void> {
  const ledger = new Ledger(target, "thread");
  const replacer = new ThreadReplacer(target);
  async function copyOne(threadId: string): Promise<void> {
    try {
      for (let tries = 0; tries < MAX_TRIES; tries++) {
        const outcome = await copyThread(source, threadId, target, ledger, replacer);
        if (outcome !== "moving") return report.count(outcome);
      }
      throw new ImportError("SOURCE_IN_USE", "It kept changing while it was read. Stop what is writing to it.");
    } catch (error) {
      report.fail({ subject: `thread ${quote(threadId)}`, reason: reasonOf(error) });
      if (report.skipFailed) await ledger.skip(toColumn(threadId), (await source.versionOf(threadId)).head);
    }
  }
  // The workers share one generator, which ends for all of them when one throws.
  const ids = source.ids();
  const workers = Array.from({ length: CONCURRENCY }, async () => {
    for await (const threadId of ids) await copyOne(threadId);
  });
  await Promise.allSettled(workers);
  await replacer.close();
  await Promise.all(workers);
}
