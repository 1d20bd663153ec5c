import type { TraceEvent } from "./format.ts";

type Events = readonly TraceEvent[];

/** Splits events wherever another run or edit begins. A thread has one at a time. */
function runsOf(events: Events): TraceEvent[][] {
  const runs: TraceEvent[][] = [];
  for (const [index, event] of events.entries()) {
    if (event.runId !== events[index - 1]?.runId) runs.push([]);
    runs.at(-1)?.push(event);
  }
  return runs;
}

const idOf = (run: Events): string => (run[0] as TraceEvent).runId;

/** A key for an event that is the same whether it was recorded or rebuilt. Calls and waits go with their task. */
function factOf(event: TraceEvent): string | undefined {
  switch (event.type) {
    case "checkpoint":
      return event.id;
    case "run:start":
    case "resume":
      return `${event.type} ${event.ns}`;
    case "run:end":
      return `${event.type} ${event.ns} ${event.status}`;
    case "task:start":
      return `${event.type} ${event.taskId}`;
    case "task:end":
      return `${event.type} ${event.taskId} ${event.status}`;
    default:
      return undefined;
  }
}

const startsAttempt = ({ type, ns }: TraceEvent): boolean => type === "run:start" && ns === "";

/** Whether each attempt of a run was recorded to its end. A process that dies loses the last events of its own. */
function isWhole(run: Events): boolean {
  const count = (wanted: string): number => run.filter(({ type, ns }) => type === wanted && ns === "").length;
  return count("run:end") > 0 && count("run:end") === count("run:start");
}

/** A recorded run, with each stored event that it lacks inserted after the last preceding one that it has. */
function completed(recorded: Events, stored: Events): TraceEvent[] {
  const whole = isWhole(recorded);
  const places = new Map([...recorded.entries()].reverse().map(([place, event]) => [factOf(event), place]));
  /** The tasks whose start was not recorded, and their calls and waits. */
  const missing = new Set<string>();
  const result: TraceEvent[] = [];
  let next = 0;
  for (const event of stored) {
    const fact = factOf(event);
    const place = fact === undefined ? undefined : places.get(fact);
    if (place !== undefined) {
      while (next <= place) result.push(recorded[next++] as TraceEvent);
      continue;
    }
    // Even a whole run does not repeat a checkpoint that it finds, such as an edit of a child graph.
    if (whole && event.type !== "checkpoint") continue;
    // The log alone cannot tell a run that was cut off from one that is under way.
    if (event.type === "run:end" && event.untimed) continue;
    // An end that an attempt lost came after all that the attempt did log.
    if (event.type === "task:end" || event.type === "run:end") {
      while (next < recorded.length && !startsAttempt(recorded[next] as TraceEvent))
        result.push(recorded[next++] as TraceEvent);
    }
    if (event.type === "task:start") missing.add(event.taskId);
    if (event.type === "call:start" && missing.has(event.taskId)) missing.add(event.callId);
    if (event.type === "wait:start" && missing.has(event.taskId)) missing.add(event.waitId);
    const part = "callId" in event ? event.callId : "waitId" in event ? event.waitId : undefined;
    if (part === undefined || missing.has(part)) result.push(event);
  }
  return result.concat(recorded.slice(next));
}

/**
 * A thread's runs and edits in order, each from its recording where there is one, and otherwise as it was `stored`.
 * The order is the thread's own. Times only place a run of which nothing is stored, such as one that was refused.
 */
export function mergeRuns(stored: Events, recorded: Events): TraceEvent[] {
  const waiting = new Map<string, TraceEvent[]>();
  for (const run of runsOf(recorded)) waiting.set(idOf(run), (waiting.get(idOf(run)) ?? []).concat(run));
  const recordedIds = new Set(waiting.keys());
  const storedIds = new Set(stored.map(({ runId }) => runId));
  const result: Events[] = [];
  for (const run of runsOf(stored)) {
    const twin = waiting.get(idOf(run));
    const end = (run.at(-1) as TraceEvent).time;
    for (const [id, other] of waiting) {
      if (storedIds.has(id) || (twin === undefined && (other[0] as TraceEvent).time >= end)) break;
      result.push(other);
      waiting.delete(id);
    }
    waiting.delete(idOf(run));
    if (twin !== undefined) result.push(completed(twin, run));
    else if (!recordedIds.has(idOf(run))) result.push(run);
  }
  return [...result, ...waiting.values()].flat();
}
