import { EventPlayer, type RunEvent, type RunListener } from "@pawl/graph";
import type { Backend } from "../backend/backend.ts";
import { followRun } from "../events/read-events.ts";
import type { RunEnd } from "../events/run-end.ts";
import { toJson } from "../protocol/json.ts";
import { failureFor } from "../protocol/public-errors.ts";
import type { RunRecord } from "../tables/runs.ts";

/** Server-sent events without names, gathered until the response takes them. */
export class DataFrames {
  #text = "";

  readonly send = (event: object): void => {
    this.#text += `data: ${toJson(event)}\n\n`;
  };

  /** Yields what has been sent since the last call, if anything. */
  *take(): Generator<string> {
    const text = this.#text;
    this.#text = "";
    if (text !== "") yield text;
  }
}

const TRACKED: readonly string[] = ["run:start", "call:start", "call:end"];

/**
 * Plays a run's log to listeners, from its start and as it grows, and yields the frames that they send. Gives how the
 * run ended, or undefined if `signal` aborted first.
 */
export async function* playRun(
  backend: Backend,
  run: RunRecord,
  listeners: readonly RunListener[],
  frames: DataFrames,
  signal: AbortSignal,
): AsyncGenerator<string, RunEnd | undefined> {
  const players = listeners.map((listener) => new EventPlayer(listener));
  const modelCalls = new Map<string, Extract<RunEvent, { type: "call:start" }>>();

  function play(event: RunEvent): void {
    if (event.type === "call:start" && event.kind === "model") modelCalls.set(event.id, event);
    else if (event.type === "call:end") modelCalls.delete(event.id);
    else if (event.type === "run:start" && event.ns.length === 0) endModelCalls();
    for (const player of players) player.play(event);
  }

  /** A process that died has logged no end for the calls that it was in. */
  function endModelCalls(): void {
    for (const start of modelCalls.values()) play({ ...start, type: "call:end", error: null });
  }

  const needs = (type: RunEvent["type"]): boolean => TRACKED.includes(type) || players.some((one) => one.needs(type));
  for await (const next of followRun(backend, run, needs, signal)) {
    if (!Array.isArray(next)) {
      endModelCalls();
      // A chat page is an end user's, with or without `auth`.
      return { ...next, failure: failureFor({ mayDebug: false }, next.failure) };
    }
    for (const entry of next) {
      if (!("event" in entry)) continue;
      play(entry.event);
      // One small entry may expand to a large state, so flush after it.
      if (entry.event.type === "values") yield* frames.take();
    }
    yield* frames.take();
  }
}

/** Whether a run that has ended was stopped on request. */
export const wasCancelled = async ({ runs }: Backend, { id }: RunRecord): Promise<boolean> => {
  const progress = await runs.progress(id);
  return progress?.cancelled === true && progress.status !== "success";
};
