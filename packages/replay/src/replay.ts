import { checkOptions, GraphValueError } from "@pawl/base";
import type { Checkpointer } from "@pawl/graph";
import type { StoredClass } from "@pawl/storage";
import { CODE_OPTIONS, type CodeOptions, checkCodeOptions } from "./engine/options.ts";
import { type ReplayReport, replayThread } from "./engine/replay-thread.ts";
import { readFixture } from "./fixture/fixture-file.ts";
import { compiledGraph, type Replayable, threadFor } from "./source.ts";

/** Which thread to replay, and how. */
export interface ReplayOptions extends CodeOptions {
  threadId?: string | undefined;
  /** Where that thread is. The graph's own by default. */
  checkpointer?: Checkpointer | undefined;
  /** In place of those two: the path of a file that `saveFixture` wrote. */
  fixture?: string | URL | undefined;
  /** The classes whose instances the fixture holds, as a saver takes them. */
  classes?: readonly StoredClass[] | undefined;
}

/**
 * Runs the current code against a stored thread, with no model, network or side effect, and reports what it does
 * differently.
 */
export async function replay(graph: Replayable, options: ReplayOptions = {}): Promise<ReplayReport> {
  const compiled = compiledGraph(graph, "replay");
  checkOptions(options, [...CODE_OPTIONS, "threadId", "checkpointer", "fixture", "classes"], "replay()");
  checkCodeOptions(options);
  const { threadId, checkpointer, fixture, classes } = options;
  if (fixture === undefined ? classes : (threadId ?? checkpointer)) {
    throw new GraphValueError(
      "INVALID_OPTION",
      "Give replay() a threadId and its checkpointer, or a fixture and its classes.",
    );
  }
  const thread = await (fixture === undefined
    ? threadFor(graph, threadId, checkpointer)
    : readFixture(fixture, classes));
  return replayThread(compiled, thread, options);
}
