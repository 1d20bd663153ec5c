import { END, ENTRYPOINT_KEYS, START } from "@pawl/graph";
import { ImportError } from "../copy/report.ts";
import { CHANNEL } from "./channels.ts";
import { type LoadGraphs, withSubgraphs } from "./delta-channels.ts";
import { taskIdOf } from "./frontier.ts";
import type { SourceStep } from "./rows.ts";

const KEYS = new Map<string, string>([
  [END, ENTRYPOINT_KEYS.output],
  ["__previous__", ENTRYPOINT_KEYS.previous],
]);

/** The node that has taken a run's input: START in a `StateGraph`, and in an entrypoint its only node. */
const takerOfInput = ({ seen }: SourceStep): string | undefined =>
  Object.keys(seen).find((node) => (node === START || !node.startsWith("__")) && START in (seen[node] ?? {}));

/** Where else the name of an entrypoint can be found, while its first call has not ended. */
export interface EntrypointHints {
  /** The nodes that the namespaces of the step's children name. */
  readonly callers: readonly string[];
  successor(): Promise<SourceStep | undefined>;
  readonly loadGraphs: LoadGraphs;
  /** For a child graph: the node that called it. */
  readonly calledBy: string | undefined;
  /** Whether its thread has gone on without it. */
  readonly abandoned: boolean;
}

/** The name in the history of an inner entrypoint that never finished, and will not be continued. */
const UNNAMED = "entrypoint";

async function firstNode(
  step: SourceStep,
  { callers, successor, loadGraphs, calledBy, abandoned }: EntrypointHints,
): Promise<string> {
  const hasWritten = (node: string): boolean => {
    const id = taskIdOf(step, node, "__pregel_pull", [START]);
    return step.writes.some(({ taskId }) => taskId === id);
  };
  if (hasWritten(START)) return START;
  const next = await successor();
  const known = (next && takerOfInput(next)) ?? callers[0];
  if (known !== undefined) return known;
  if (calledBy !== undefined && abandoned) return step.writes.length > 0 ? UNNAMED : START;
  const { graphs } = await loadGraphs("its first step has not ended, and the name of an entrypoint is saved only then");
  const names = [...new Set(withSubgraphs(graphs).map(({ entrypoint }) => entrypoint ?? START))];
  // Until an entrypoint stops, only its `task()` calls have written.
  const hasOnlyCalls = calledBy === undefined && step.writes.every(({ channel }) => channel === CHANNEL.result);
  const fits = (name: string): boolean => (hasOnlyCalls ? name !== START : hasWritten(name));
  const [name, other] = step.writes.length > 0 ? names.filter(fits) : names;
  if (name !== undefined && other === undefined) return name;
  if (calledBy !== undefined) {
    const problem = `It waits in an entrypoint that the node "${calledBy}" calls, whose name LangGraph.js has not saved.`;
    throw new ImportError("GRAPH_NEEDED", `${problem} Export that entrypoint, and add it to the config's graphs.`);
  }
  const advice = name === undefined ? "Add its entrypoint to the config's graphs." : "Name it with --graph.";
  throw new ImportError("GRAPH_NEEDED", `Which graph it belongs to cannot be told. ${advice}`);
}

/** A step of an entrypoint under the keys that Pawl gives one. Any other step is returned as it is. */
export async function asEntrypoint(step: SourceStep, clues: EntrypointHints): Promise<SourceStep> {
  const name = takerOfInput(step) ?? (step.channels.has(START) ? await firstNode(step, clues) : START);
  if (name === START) return step;
  const channels = new Map([...step.channels].map(([channel, json]) => [KEYS.get(channel) ?? channel, json]));
  if (channels.has(START)) channels.set(ENTRYPOINT_KEYS.input, channels.get(START));
  const writes = step.writes.map((write) => ({ ...write, channel: KEYS.get(write.channel) ?? write.channel }));
  return { ...step, entrypoint: name, channels, writes };
}
