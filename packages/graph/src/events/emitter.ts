import { now, PawlError, warn } from "@pawl/base";
import { OpenWork } from "./open-work.ts";
import type { EventOrigin, RunEvent, RunEventData, RunEventType, RunListener, Subject } from "./run-event.ts";

/** What all events of one call of a graph have in common. */
export interface Source extends EventOrigin {
  /** The id of its `run:start` and `run:end`, and of what called it. */
  readonly id: string;
  readonly parentId: string | undefined;
}

/** The error in the end event of work that was still running when its run ended. */
class RunEnded extends PawlError {
  override name = "AbortError";

  constructor() {
    super("RUN_ENDED", "The run ended before this did. Await it, to have its outcome reported.");
  }
}

const BLOCK_TYPES = ["block:start", "block:delta", "block:end"] as const;

/** Hands one graph run's events to its own listeners and to those of the graphs above it. */
export class Emitter {
  readonly #own: readonly RunListener[];
  readonly #inherited: readonly RunListener[];
  readonly #origin: () => Source;
  readonly #counter: { seq: number };
  readonly #byType = new Map<RunEventType, RunListener[]>();
  /** How many listeners want messages, whole or as blocks. */
  readonly #messageListeners: number;
  #open: OpenWork | undefined;
  #ended = false;
  readonly wantsBlocks: boolean;
  /** The ids of messages that listeners have had, or that were in the state already. */
  readonly knownMessages: Set<unknown>;

  constructor(own: readonly RunListener[], parent: Emitter | undefined, origin: () => Source) {
    this.#inherited = parent === undefined ? [] : [...parent.#inherited, ...parent.#own];
    this.#own = own.filter((listener) => !this.#inherited.includes(listener));
    this.#counter = parent === undefined ? { seq: 0 } : parent.#counter;
    let known: Source | undefined;
    this.#origin = () => (known ??= origin());
    const ofBlocks = BLOCK_TYPES.flatMap((type) => this.#listeners(type));
    this.wantsBlocks = ofBlocks.length > 0;
    this.#messageListeners = new Set([...this.#listeners("message"), ...ofBlocks]).size;
    // A listener that does not receive the child's events has not seen the messages that the child streamed.
    const alike = parent !== undefined && this.#messageListeners === parent.#messageListeners;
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

  /** Whether anyone wants messages, whole or as blocks. */
  get wantsMessages(): boolean {
    return this.#messageListeners > 0;
  }

  /** See `RunListener`. */
  get streamsModels(): boolean {
    return this.#listeners("call:progress").some((listener) => listener.streamsModels);
  }

  /** See `RunListener`. */
  get wantsRequests(): boolean {
    return this.#listeners("call:start").some((listener) => listener.wantsRequests);
  }

  /** Block listeners need call events too, because a reply's blocks end when its call ends. */
  get wantsCalls(): boolean {
    return this.wantsBlocks || this.wants("call:start");
  }

  /** The id of the run's own start and end. */
  get id(): string {
    return this.#origin().id;
  }

  /** The id in a task's events. It differs from `taskId`, which stays the same when a later run restarts the task. */
  idOfTask(taskId: string): string {
    return `${this.id}/${taskId}`;
  }

  get open(): OpenWork {
    this.#open ??= new OpenWork();
    return this.#open;
  }

  startTask(data: RunEventData["task:start"]): void {
    const { step, taskId, node } = data;
    if (this.wants("task:end")) {
      this.open.add(this.id, taskId, (error) => this.endTask({ step, taskId, node, error, stopped: true }));
    }
    this.emit("task:start", data, undefined, this.idOfTask(taskId));
  }

  retryTask(data: RunEventData["task:retry"]): void {
    const id = this.idOfTask(data.taskId);
    this.#open?.cutOffWithin(id, data.error);
    this.emit("task:retry", data, undefined, id);
  }

  endTask(data: RunEventData["task:end"]): void {
    const id = this.idOfTask(data.taskId);
    this.#open?.delete(this.id, data.taskId);
    if ("error" in data) this.#open?.cutOffWithin(id, data.error);
    this.emit("task:end", data, undefined, id);
  }

  /** Ends what is still open, and then the run. Of what its code does later, only `writer` data is passed on. */
  endRun(data: RunEventData["run:end"]): void {
    this.#open?.cutOffAll(() => ("error" in data ? data.error : new RunEnded()));
    this.emit("run:end", data);
    this.#ended = true;
  }

  /** What the run must wait for after its end, if anything. */
  finish(): Promise<unknown> | undefined {
    const waits = this.#own.flatMap((listener) => listener.finish?.() ?? []);
    return waits.length === 0 ? undefined : Promise.all(waits);
  }

  /** Runs `work` within the `around` of each listener that has one. */
  around<Result>(subject: Subject, work: () => Result): Result {
    let wrapped = work;
    for (const listener of this.#listeners("callId" in subject ? "call:start" : "task:start")) {
      const inner = wrapped;
      if (listener.around) wrapped = () => listener.around?.(subject, inner) as Result;
    }
    return wrapped();
  }

  /**
   * `within` is the id of what the event happened in, if that was not the run itself. `subject` is the id of the task,
   * call or block that it starts, retries or ends.
   */
  emit<Type extends RunEventType>(type: Type, data: RunEventData[Type], within?: string, subject?: string): void {
    const listeners = this.#listeners(type);
    if (listeners.length === 0 || (this.#ended && type !== "custom")) return;
    const source = this.#origin();
    const { runId, ns, outputKeys, valueKey } = source;
    const seq = this.#counter.seq++;
    const ofRun = type === "run:start" || type === "run:end";
    const id = ofRun ? source.id : (subject ?? `${source.id}.${seq}`);
    const parentId = ofRun ? source.parentId : (within ?? source.id);
    const event = { type, id, parentId, seq, time: now(), runId, ns, outputKeys, ...data } as RunEvent;
    if (valueKey !== undefined) event.valueKey = valueKey;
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
