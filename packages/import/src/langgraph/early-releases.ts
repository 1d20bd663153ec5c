import { START } from "@pawl/graph";
import { ImportError } from "../copy/report.ts";
import { CHANNEL } from "./channels.ts";
import type { SourceStep } from "./rows.ts";

// Early releases of LangGraph.js 0.2 had a channel for each node and edge. Later ones read the values of such a
// checkpoint and find no tasks in it, and so does the import.

const isEdge = (channel: string): boolean =>
  channel.startsWith(`${START}:`) || (channel.startsWith("branch:") && !channel.startsWith(CHANNEL.branch));

/** A step without those channels. `isHead` says that the thread would go on from it, which it must not need to. */
export function withoutNodeChannels(step: SourceStep, isHead: boolean): SourceStep {
  const { channels, versions, seen, writes } = step;
  if (!Object.keys(versions).some(isEdge)) return step;
  if (
    isHead &&
    step.format < 4 &&
    [...channels.keys()].some((key) => isEdge(key) || (key in seen && writes.length > 0))
  ) {
    const problem =
      "It is waiting in a step that an early release of LangGraph.js 0.2 saved, whose tasks cannot be read.";
    throw new ImportError("UNREADABLE_CHECKPOINT", `${problem} Let the run end there, and import again.`);
  }
  const isKept = (channel: string): boolean => !isEdge(channel) && (channel === START || !Object.hasOwn(seen, channel));
  return {
    ...step,
    channels: new Map([...channels].filter(([channel]) => isKept(channel))),
    versions: Object.fromEntries(Object.entries(versions).filter(([channel]) => isKept(channel))),
    writes: writes.filter(({ channel }) => isKept(channel)),
  };
}
