import { newId } from "@pawl/base";
import type { ThreadSource } from "../copy/copy-threads.ts";
import { convertThread } from "./convert-thread.ts";
import type { LoadGraphs } from "./delta-channels.ts";
import type { LangGraphRows } from "./rows.ts";

/** The threads of LangGraph.js's saver. */
export function langGraphThreads(rows: LangGraphRows, loadGraphs: LoadGraphs): ThreadSource {
  return {
    count: () => rows.count(),
    ids: () => rows.ids(),
    idInTarget: (threadId) => rows.idAsGiven(threadId),
    versionOf: (threadId) => rows.versionOf(threadId),
    follows: (threadId, version) => rows.hasCheckpoint(threadId, version.slice(0, version.indexOf(" "))),
    copy: async (threadId, target) => ({
      ...(await convertThread(rows, threadId, target, loadGraphs)),
      stamp: newId(),
    }),
  };
}
