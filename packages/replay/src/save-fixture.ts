import { checkOptions, GraphValueError, type Loose } from "@pawl/base";
import type { Checkpointer, CompiledStateGraph } from "@pawl/graph";
import type { StoredClass } from "@pawl/storage";
import { CODE_OPTIONS, type CodeOptions, type ContextQuery, checkCodeOptions } from "./engine/options.ts";
import { type ReplayReport, replayThread } from "./engine/replay-thread.ts";
import type { Difference } from "./engine/session.ts";
import type { Trail } from "./engine/trail.ts";
import { fixtureText, writeFixture } from "./fixture/fixture-file.ts";
import { realign, withReplayedRequests } from "./fixture/realign.ts";
import { type Redact, Redaction } from "./fixture/redact.ts";
import { compiledGraph, type Replayable, threadFor } from "./source.ts";
import { readThread, type StoredThread } from "./thread/stored-thread.ts";

/** Which thread to save, and where. The other options are those with which the fixture will be replayed. */
export interface FixtureOptions extends Omit<CodeOptions, "model" | "sameReply"> {
  threadId: string;
  /** The graph's own by default. */
  checkpointer?: Checkpointer | undefined;
  file: string | URL;
  /** Gives what the fixture is to hold in place of each text. The same text must always give the same. */
  redact?: Redact | undefined;
  /** The classes whose instances the thread holds, as its saver has them. */
  classes?: readonly StoredClass[] | undefined;
}

const OPTIONS = [
  ...CODE_OPTIONS.filter((option) => option !== "model" && option !== "sameReply"),
  ...["threadId", "checkpointer", "file", "redact", "classes"],
];

/** The options that a test of the redacted thread will have. */
function redactedOptions(
  options: FixtureOptions,
  { data }: Redaction,
  thread: StoredThread,
  copy: StoredThread,
): CodeOptions {
  const { context, configurable, threadId } = options;
  const originals = new Map(
    copy.steps.map(({ checkpoint }, place) => [checkpoint.runId, thread.steps[place]?.checkpoint]),
  );
  const contextOf = async (query: ContextQuery): Promise<Loose | undefined> => {
    const { runId, metadata = {} } = originals.get(query.runId) ?? query;
    return data(typeof context === "function" ? await context({ threadId, runId, metadata }) : context) as Loose;
  };
  return { ...options, context: contextOf, configurable: data(configurable) as Loose };
}

const siteOf = ({ checkpointId, path }: Difference): string => JSON.stringify([checkpointId, path]);

/** A redacted thread that replays as the original does. */
async function redacted(
  graph: CompiledStateGraph,
  thread: StoredThread,
  options: FixtureOptions,
): Promise<[StoredThread, ReplayReport]> {
  const known: Trail = new Map();
  const before = new Set((await replayThread(graph, thread, options, { trail: known })).differences.map(siteOf));
  const redaction = new Redaction(options.redact as Redact, thread);
  let copy = redaction.thread(thread);
  const given = redactedOptions(options, redaction, thread, copy);
  // Each round finds the ids of at least one more call.
  for (let left = [...known.values()].reduce((sum, { units }) => sum + units.length + 1, 1); left > 0; left--) {
    const seen: Trail = new Map();
    await replayThread(graph, copy, given, { trail: seen });
    const next = realign(copy, known, seen);
    copy = next ?? withReplayedRequests(copy, known, seen);
    if (next === undefined) break;
  }
  const report = await replayThread(graph, copy, given);
  const caused = report.differences.find((difference) => !before.has(siteOf(difference)));
  if (caused === undefined) return [copy, report];
  throw new GraphValueError(
    "REDACTION_CHANGES_REPLAY",
    "The fixture was not saved, as the code acts otherwise on the redacted thread. Have redact keep what the code " +
      `writes itself or decides by.\n${caused.message}`,
  );
}

/** Saves a thread as a small file that `replay` takes as its `fixture`. Gives the report of its replay. */
export async function saveFixture(graph: Replayable, options: FixtureOptions): Promise<ReplayReport> {
  const compiled = compiledGraph(graph, "saveFixture");
  checkOptions(options ?? {}, OPTIONS, "saveFixture()");
  const { threadId, checkpointer, file, redact, classes } = options ?? {};
  if (
    !(file instanceof URL || (typeof file === "string" && file)) ||
    !["undefined", "function"].includes(typeof redact)
  ) {
    throw new GraphValueError(
      "INVALID_OPTION",
      "saveFixture() needs a path as file, and redact is a function of a text.",
    );
  }
  checkCodeOptions(options);
  const thread = await threadFor(graph, threadId, checkpointer);
  const [saved, report] = redact
    ? await redacted(compiled, thread, options)
    : [thread, await replayThread(compiled, thread, options)];
  await writeFixture(file, saved, classes);
  return report;
}

/** The text of a thread's fixture. It is neither redacted nor replayed, so it needs no graph. */
export const fixtureOf = async (
  checkpointer: Checkpointer,
  threadId: string,
  classes?: readonly StoredClass[],
): Promise<string> => fixtureText(await readThread(checkpointer, threadId), classes);
