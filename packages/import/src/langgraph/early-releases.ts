import { quote } from "@pawl/base";
import { START } from "@pawl/graph";
import { ImportError } from "../copy/report.ts";
import { CHANNEL } from "./channels.ts";
import type { LoadGraphs } from "./delta-channels.ts";
import type { SourceStep } from "./rows.ts";

// Early releases of LangGraph.js 0.2 had a channel for each node and edge. Later ones read the values of such a
// checkpoint and find no tasks in it, and so does the import.

const isEdge = (channel: string): boolean =>
  channel.startsWith(`${START}:`) || (channel.startsWith("branch:") && !channel.startsWith(CHANNEL.branch));

/** The nodes that have just run. Each wrote its name to its own channel, which the targets of its static edges read. */
const justRan = ({ channels }: SourceStep): string[] =>
  [...channels].flatMap(([channel, value]) => (value === channel ? channel : []));

function waitingError(): ImportError {
  const problem =
    "It is waiting in a step that an early release of LangGraph.js 0.2 saved, whose tasks cannot be read.";
  return new ImportError("UNREADABLE_CHECKPOINT", `${problem} Let the run end there, and import again.`);
}

/** A step that stopped before a static edge, as at a breakpoint, looks like the last. Only the graph knows of that edge. */
async function requireEnded(step: SourceStep, loadGraphs: LoadGraphs): Promise<void> {
  const last = justRan(step);
  if ([...step.channels.keys()].some(isEdge) || (last.length > 0 && step.writes.length > 0)) throw waitingError();
  if (last.length === 0) return;
  const { graphs, named } = await loadGraphs(
    "an early release of LangGraph.js 0.2 did not save whether its run has ended",
  );
  const nodes = [...new Set([...Object.keys(step.seen).filter((node) => !node.startsWith("__")), ...last])];
  const fitting = graphs.filter((graph) => named || nodes.every((node) => graph.nodes.has(node)));
  const goesOn = new Set(fitting.map((graph) => last.some((node) => graph.nodes.get(node)?.edges.length)));
  if (goesOn.size !== 1) {
    const problem = `Whether its run has ended depends on the graph with the nodes ${nodes.map(quote).join(", ")}.`;
    throw new ImportError("GRAPH_NEEDED", `${problem} Add it to the config, or name it with --graph.`);
  }
  if (goesOn.has(true)) throw waitingError();
}

/** A step without those channels. `isHead` says that the thread would go on from it, which it must not need to. */
export async function withoutNodeChannels(
  step: SourceStep,
  isHead: boolean,
  loadGraphs: LoadGraphs,
): Promise<SourceStep> {
  const { channels, versions, seen, writes } = step;
  const isNode = (channel: string): boolean => channel !== START && Object.hasOwn(seen, channel);
  if (!Object.keys(versions).some((channel) => isEdge(channel) || (step.format < 4 && isNode(channel)))) return step;
  if (isHead && step.format < 4) await requireEnded(step, loadGraphs);
  const isKept = (channel: string): boolean => !isEdge(channel) && !isNode(channel);
  return {
    ...step,
    channels: new Map([...channels].filter(([channel]) => isKept(channel))),
    versions: Object.fromEntries(Object.entries(versions).filter(([channel]) => isKept(channel))),
    writes: writes.filter(({ channel }) => isKept(channel)),
  };
}
