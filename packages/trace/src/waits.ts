import { isGraphInterrupt, type RunEvent } from "@pawl/graph";
import type { Json, TraceEventData } from "./format.ts";

type WaitEvent = Extract<RunEvent, { type: "wait" }>;

type Emit = <Type extends "wait:start" | "wait:end">(type: Type, data: TraceEventData[Type]) => void;

/** Turns the engine's `wait` events into starts and ends. A wait ends, at the latest, with the task or call that began it. */
export class TracedWaits {
  /** The ids of the open waits, by the event id of the task or call that began them. */
  readonly #open = new Map<string | undefined, Set<string>>();
  readonly #show: (value: unknown) => Json;

  constructor(show: (value: unknown) => Json) {
    this.#show = show;
  }

  note({ parentId, taskId, call, wait, ended }: WaitEvent, emit: Emit): void {
    const { id: waitId, until, signal, schema, refused } = wait;
    const open = this.#open.get(parentId) ?? new Set();
    this.#open.set(parentId, open);
    if (!open.has(waitId) || ended === undefined) {
      const problems = refused?.map(({ problem }) => problem);
      emit("wait:start", { waitId, taskId, call, until, signal, schema: schema as Json, refused: problems });
    }
    open.add(waitId);
    if (ended === undefined) return;
    open.delete(waitId);
    const payload = ended.payload === undefined ? undefined : this.#show(ended.payload);
    emit("wait:end", { waitId, outcome: payload === undefined ? "time" : "signal", payload });
  }

  /** Ends the waits that a task or call leaves open. */
  closeWithin(event: Extract<RunEvent, { type: "task:end" | "call:end" }>, emit: Emit): void {
    const open = this.#open.get(event.id);
    if (open === undefined) return;
    this.#open.delete(event.id);
    const paused = event.type === "task:end" ? event.interrupts !== undefined : isGraphInterrupt(event.error);
    for (const waitId of open) emit("wait:end", { waitId, outcome: paused ? "paused" : "dropped" });
  }
}
