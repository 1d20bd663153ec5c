import { checkCount, checkOptions, errorText, GraphValueError, PawlError } from "@pawl/base";
import type { Checkpointer } from "@pawl/graph";
import type { Saver, ThreadInfo } from "@pawl/savers";
import { CODE_OPTIONS, type CodeOptions, checkCodeOptions } from "./engine/options.ts";
import { type ReplayReport, replayThread } from "./engine/replay-thread.ts";
import type { Difference } from "./engine/session.ts";
import { checkpointerFor, compiledGraph, type Replayable } from "./source.ts";
import { readThread } from "./thread/stored-thread.ts";

const DEFAULT_COUNT = 20;
const PAGE_SIZE = 100;

/** Which threads to replay, and how. */
export interface ReplayThreadsOptions extends CodeOptions {
  /** How many of the threads that were saved last. 20 by default. */
  last?: number | undefined;
  /** The graph's own by default. It must have `listThreads`. */
  checkpointer?: Checkpointer | undefined;
  /** Picks the threads of this graph, where the checkpointer has others too. */
  filter?: ((threadId: string) => boolean | Promise<boolean>) | undefined;
}

/** One difference, and the threads that have it. */
export interface DifferenceGroup {
  /** As the latest of those threads first shows it. */
  readonly difference: Difference;
  readonly threadIds: readonly string[];
}

/** What the replay of several threads has found. */
export interface ThreadsReport {
  /** Whether there was a thread to replay, none failed, and each passed. */
  readonly passed: boolean;
  /** Last saved first. */
  readonly reports: readonly ReplayReport[];
  /** The commonest first. A thread may be in several. */
  readonly groups: readonly DifferenceGroup[];
  /** The threads that could not be replayed. */
  readonly failures: readonly { readonly threadId: string; readonly code: string; readonly message: string }[];
}

/** Groups the differences that are of one kind, in one node, and have one summary. */
export function groupDifferences(reports: readonly ReplayReport[]): DifferenceGroup[] {
  const groups = new Map<string, { difference: Difference; threadIds: string[] }>();
  for (const { threadId, differences } of reports) {
    for (const difference of differences) {
      const key = JSON.stringify([difference.path, difference.summary]);
      const group = groups.get(key) ?? { difference, threadIds: [] };
      if (group.threadIds.at(-1) !== threadId) group.threadIds.push(threadId);
      groups.set(key, group);
    }
  }
  return [...groups.values()].sort((a, b) => b.threadIds.length - a.threadIds.length);
}

async function* latestThreads(saver: Pick<Saver, "listThreads">): AsyncGenerator<string> {
  for (let before: ThreadInfo | undefined, full = true; full; ) {
    const page = await saver.listThreads({ limit: PAGE_SIZE, ...(before && { before }) });
    for (const { threadId } of page) yield threadId;
    full = page.length === PAGE_SIZE;
    before = page.at(-1);
  }
}

/**
 * Calls `replayOne` for the latest threads until `last` have been replayed. It returns undefined for a thread of
 * another graph.
 */
export async function replayLatest(
  saver: Pick<Saver, "listThreads">,
  last: number | undefined,
  replayOne: (threadId: string) => Promise<ReplayReport | undefined>,
): Promise<ThreadsReport> {
  const reports: ReplayReport[] = [];
  const failures: ThreadsReport["failures"][number][] = [];
  for await (const threadId of latestThreads(saver)) {
    try {
      const report = await replayOne(threadId);
      if (report !== undefined) reports.push(report);
    } catch (error) {
      // A database or a live model that is out of reach would fail every thread.
      if (!(error instanceof PawlError) || /^(DATABASE_|MODEL_|INVALID_MODEL|MISSING_PROVIDER)/.test(error.code))
        throw error;
      failures.push({ threadId, code: error.code, message: errorText(error) });
    }
    if (reports.length + failures.length >= (last ?? DEFAULT_COUNT)) break;
  }
  const passed = reports.length > 0 && failures.length === 0 && reports.every((report) => report.passed);
  return { passed, reports, groups: groupDifferences(reports), failures };
}

/** Replays the threads that were saved last, and groups their differences. */
export async function replayThreads(graph: Replayable, options: ReplayThreadsOptions = {}): Promise<ThreadsReport> {
  const compiled = compiledGraph(graph, "replayThreads");
  checkOptions(options, [...CODE_OPTIONS, "last", "checkpointer", "filter"], "replayThreads()");
  checkCodeOptions(options);
  const { last, filter } = options;
  checkCount("last", last);
  const saver = checkpointerFor(graph, options.checkpointer) as Checkpointer & Partial<Saver>;
  if (typeof saver.listThreads !== "function") {
    throw new GraphValueError(
      "INVALID_OPTION",
      "This checkpointer has no listThreads(). Call replay() for each thread.",
    );
  }

  return replayLatest(saver as Saver, last, async (threadId) => {
    if (filter !== undefined && !(await filter(threadId))) return undefined;
    return replayThread(compiled, await readThread(saver, threadId), options);
  });
}
