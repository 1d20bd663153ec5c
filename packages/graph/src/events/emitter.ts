import { now, warn } from "@pawl/base";
import type { EventOrigin, RunEvent, RunEventData, RunEventType, RunListener } from "./run-event.ts";

/** What all events of one call of a graph have in common. */
export interface Source extends EventOrigin {
  /** The id of its `run:start` and `run:end`, and of what called it. */
  readonly id: string;
  readonly parentId: string | undefined;
}

function subjectOf(type: RunEventType, data: object): string | undefined {
  const { callId, taskId } = data as { callId?: string; taskId?: string };
  return type.startsWith("task:") ? taskId : callId;
}

/** Hands one graph run's events to its own listeners and to those of the graphs above it. */
export class Emitter {
  readonly #own: readonly RunListener[];
  readonly #inherited: readonly RunListener[];
  readonly #origin: () => Source;
  readonly #counter: { seq: number };
  readonly #byType = new Map<RunEventType, RunListener[]>();
  /** The ids of messages that listeners have had, or that were in the state already. */
  readonly knownMessages: Set<unknown>;

  constructor(own: readonly RunListener[], parent: Emitter | undefined, origin: () => Source) {
    this.#inherited = parent === undefined ? [] : [...parent.#inherited, ...parent.#own];
    this.#own = own.filter((listener) => !this.#inherited.includes(listener));
    this.#counter = parent === undefined ? { seq: 0 } : parent.#counter;
    let known: Source | undefined;
    this.#origin = () => (known ??= origin());
    // A message that a child streamed is news to a listener that did not hear the child.
    const alike = parent !== undefined && this.#listeners("message").length === parent.#listeners("message").length;
    this.knownMessages = alike ? parent.knownMessages : new Set();
  }

  #listeners(type: RunEventType): RunListener[] {
    let listeners = this.#byType.get(type);
    if (listeners === undefined) {
      listeners = [
        ...this.#inherited.filter((listener) => listener.wants?.(type, true) ?? true),
        ...this.#own.filter((listener) => listener.wants?.(type, false) ?? true),
      ];
      this.#byType.set(type, listeners);
    }
    return listeners;
  }

  /** See `EventOrigin`. */
  get outputKeys(): readonly string[] | undefined {
    return this.#origin().outputKeys;
  }

  wants(type: RunEventType): boolean {
    return this.#listeners(type).length > 0;
  }

  /** Runs `work` within the `around` of each listener that has one. */
  around<Result>(subject: { taskId: string } | { callId: string }, work: () => Result): Result {
    let wrapped = work;
    for (const listener of this.#listeners("callId" in subject ? "call:start" : "task:start")) {
      const inner = wrapped;
      if (listener.around) wrapped = () => listener.around?.(subject, inner) as Result;
    }
    return wrapped();
  }

  /** `within` is the id of the task or call that the event happened in, if it was not the run itself. */
  emit<Type extends RunEventType>(type: Type, data: RunEventData[Type], within?: string): void {
    const listeners = this.#listeners(type);
    if (listeners.length === 0) return;
    const source = this.#origin();
    const { runId, ns, outputKeys } = source;
    const seq = this.#counter.seq++;
    const ofRun = type === "run:start" || type === "run:end";
    const id = ofRun ? source.id : (subjectOf(type, data) ?? `${source.id}.${seq}`);
    const parentId = ofRun ? source.parentId : (within ?? source.id);
    const event = { type, id, parentId, seq, time: now(), runId, ns, outputKeys, ...data } as RunEvent;
    for (const listener of listeners) {
      try {
        listener.onEvent(event);
      } catch (error) {
        // A broken observer must not change the run that it watches.
        warn(`A run listener threw on a "${type}" event: ${String(error)}`);
      }
    }
  }
}
