import { idInCheckpoint, isPlainObject, type Loose, quote } from "@pawl/base";
import { type Frontier, freezeValue, joinId, type LangGraphTask, type PlannedTask, START } from "@pawl/graph";
import { ImportError } from "../copy/report.ts";
import { CHANNEL, NO_TASK, stateWrites } from "./channels.ts";
import type { PendingWrite, SourceStep } from "./rows.ts";
import { revive } from "./values.ts";

/** A task as Pawl plans it, and as LangGraph.js named it. */
export interface SourceTask extends LangGraphTask {
  readonly planned: PlannedTask;
}

/** What is to run after a checkpoint. */
export interface SourceFrontier extends Omit<Frontier, "tasks"> {
  readonly tasks: readonly SourceTask[];
}

/** The id of a task of `node` after a checkpoint. `how` says what started it. */
export function taskIdOf({ id, ns, metadata }: SourceStep, node: string, ...how: unknown[]): string {
  return idInCheckpoint(id, [ns === "" ? node : `${ns}|${node}`, `${metadata.step + 1}`, node, ...how]);
}

function named(step: SourceStep, planned: PlannedTask, id: string, path: unknown[]): SourceTask {
  return {
    id,
    ns: `${step.ns === "" ? "" : `${step.ns}|`}${planned.node}:${id}`,
    path,
    unit: "",
    planned: { ...planned, id },
  };
}

/** The task that a saved Send asks for. */
export const sentTask = ({ node, args, timeout }: Loose): PlannedTask =>
  freezeValue({ node, trigger: "send", args, ...(timeout !== undefined && { timeout }) });

/** Whether a node has yet to run on what a channel holds. */
function isUnseen({ versions, seen }: SourceStep, node: string, channel: string): boolean {
  const last = seen[node]?.[channel];
  return last === undefined || (versions[channel] ?? last) > last;
}

/** The Sends of a checkpoint. Before format 4 they were saved only as the writes of the step before it. */
function sendsOf(step: SourceStep, earlierWrites: readonly PendingWrite[]): Loose[] {
  const sent = (writes: readonly PendingWrite[]): Loose[] =>
    writes.flatMap(({ channel, value }) => (channel === CHANNEL.sends ? [value as Loose] : []));
  const given = sent(step.writes.filter(({ taskId }) => taskId === NO_TASK));
  if (given.length > 0) return given;
  if (step.format < 4) return sent(earlierWrites);
  const saved = revive(step.channels.get(CHANNEL.sends) ?? []) as Loose[];
  // Earlier releases of 1.x put a list of the values that the channel had seen before the list of Sends.
  return Array.isArray(saved[1]) ? saved[1] : saved;
}

function inputTask(step: SourceStep): SourceTask {
  const { entrypoint: node = START } = step;
  const id = taskIdOf(step, node, "__pregel_pull", [START]);
  if (node !== START) return named(step, { node, trigger: "edge" }, id, ["__pregel_pull", node]);
  const written = step.writes.filter(({ taskId }) => taskId === id);
  const input = written.length > 0 ? undefined : revive(step.channels.get(START));
  const given = Object.entries(isPlainObject(input) ? input : {}).map(([channel, value]) => ({ channel, value }));
  const planned = { node: START, trigger: "input", args: stateWrites([...written, ...given]) } as const;
  return named(step, planned, id, ["__pregel_pull", START]);
}

/** A channel that can start a node. That of a deferred node is `held` until nothing else is left to run. */
interface Trigger {
  readonly channel: string;
  readonly task: PlannedTask;
  readonly held: boolean;
}

function readJoin(channel: string, json: unknown, arrivals: Record<string, string[]>): Trigger | undefined {
  const isDeferred = Array.isArray((json as unknown[])[0]);
  const [arrived, released] = (isDeferred ? json : [json, true]) as [string[], boolean];
  const [, list = "", node = ""] = channel.split(":");
  const sources = list.split("+");
  if (!arrived.every((source) => sources.includes(source))) {
    throw new ImportError(
      "UNREADABLE_CHECKPOINT",
      `The sources of ${quote(channel)} are unclear, as a name has a "+".`,
    );
  }
  const join = joinId(sources, node);
  if (arrived.length === new Set(sources).size)
    return { channel, task: { node, trigger: "join", join }, held: !released };
  if (arrived.length > 0) arrivals[join] = arrived;
  return undefined;
}

/** Reads the tasks, half-met joins and deferred nodes of a checkpoint from its channels, without the graph. */
export function frontierOf(step: SourceStep, earlierWrites: readonly PendingWrite[]): SourceFrontier {
  const branches: Trigger[] = [];
  const joins: Trigger[] = [];
  const arrivals: Record<string, string[]> = {};
  const given = step.writes.filter(({ taskId, channel }) => taskId === NO_TASK && channel.startsWith(CHANNEL.branch));
  for (const [channel, json] of [...step.channels, ...given.map(({ channel }) => [channel, null] as const)]) {
    if (channel.startsWith(CHANNEL.join)) joins.push(...[readJoin(channel, json, arrivals) ?? []].flat());
    // The channel of a deferred node is saved as undefined while it is empty.
    else if (channel.startsWith(CHANNEL.branch) && revive(json) !== undefined) {
      const task = { node: channel.slice(CHANNEL.branch.length), trigger: "edge" } as const;
      branches.push({ channel, task, held: Array.isArray(json) && json[1] === false });
    }
  }

  const pulled = new Map<string, SourceTask>();
  const deferred = new Map<string, PlannedTask>();
  const started = new Set(step.writes.map(({ taskId }) => taskId));
  for (const { channel, task, held } of [...branches, ...joins]) {
    const { node } = task;
    if (!isUnseen(step, node, channel) && !given.some((write) => write.channel === channel)) continue;
    const id = taskIdOf(step, node, "__pregel_pull", [channel]);
    if (held) deferred.set(node, task);
    else if (!pulled.has(node) || started.has(id)) pulled.set(node, named(step, task, id, ["__pregel_pull", node]));
  }
  const sent = sendsOf(step, earlierWrites).map((send, index) => {
    const id = taskIdOf(step, send.node, "__pregel_push", `${index}`);
    return named(step, sentTask(send), id, ["__pregel_push", index, false]);
  });
  const byName = [...pulled.keys()].sort().map((node) => pulled.get(node) as SourceTask);
  return {
    tasks:
      step.channels.has(START) && isUnseen(step, step.entrypoint ?? START, START)
        ? [inputTask(step)]
        : [...sent, ...byName],
    arrivals: Object.keys(arrivals).length > 0 ? arrivals : undefined,
    deferred: deferred.size > 0 ? [...deferred.values()] : undefined,
  };
}
