import { sleep, withRetries } from "@pawl/base";
import type { Wakeups } from "../queue/wakeups.ts";
import type { Batch, EventLog, NewEvent } from "../tables/event-log.ts";
import { outlast } from "../tables/outage.ts";
import type { Turn } from "../tables/runs.ts";

/** How long events gather before they are written together. */
const GATHER_MS = 2;

/** How much longer they gather when they are all tokens. */
const TOKEN_GATHER_MS = 25;

/** A write that the database refuses, as after a deadlock, is tried this often. An outage is waited out. */
const WRITE_TRIES = 3;
const RETRY_MS = 1000;

/** The characters that one run may have waiting before it is asked to hold back. */
const MAX_BACKLOG = 2 ** 20;

/** Where one attempt of a run puts its events. */
export interface RunOutput {
  append(event: NewEvent): void;
  /** Whether the run should wait for `written` before it goes on. */
  readonly full: boolean;
  /** Resolves when all that was appended has been written, or given up. */
  written(): Promise<void>;
}

interface Pending extends Batch {
  events: NewEvent[];
  size: number;
  onLost(reason: unknown): void;
}

/** Writes the events of all runs of a process to the log, many in one transaction. */
export class EventWriter {
  readonly #log: EventLog;
  readonly #wakeups: Wakeups;
  readonly #halt: AbortSignal;
  #pending = new Map<Turn, Pending>();
  /** The write that will take what is pending now, or else the last one. */
  #next: Promise<void> = Promise.resolve();

  constructor(log: EventLog, wakeups: Wakeups, halt: AbortSignal) {
    this.#halt = halt;
    this.#log = log;
    this.#wakeups = wakeups;
  }

  /** `onLost` is called if events cannot be written, as when another attempt has taken the run over. */
  open(turn: Turn, onLost: (reason: unknown) => void): RunOutput {
    let lastId = turn.lastEventId;
    let written = Promise.resolve();
    const output = {
      full: false,
      append: (event: NewEvent): void => {
        if (this.#pending.size === 0) this.#next = this.#next.then(() => this.#writePending());
        const batch = this.#pending.get(turn) ?? { turn, after: lastId, events: [], size: 0, onLost };
        this.#pending.set(turn, batch);
        batch.events.push(event);
        batch.size += event.data.length;
        lastId++;
        output.full = batch.size > MAX_BACKLOG;
        written = this.#next;
      },
      written: () => written,
    };
    return output;
  }

  async #writePending(): Promise<void> {
    await sleep(GATHER_MS);
    const onlyTokens = ({ events }: Pending): boolean => events.every(({ mode }) => mode === "messages-tuple");
    if ([...this.#pending.values()].every(onlyTokens)) await sleep(TOKEN_GATHER_MS);
    const batches = [...this.#pending.values()];
    this.#pending = new Map();
    try {
      const accepted = await this.#write(batches);
      for (const batch of batches) {
        if (accepted.has(batch)) this.#wakeups.notify(`progress:${batch.turn.runId}`);
        else batch.onLost(undefined);
      }
    } catch (error) {
      for (const batch of batches) batch.onLost(error);
    }
  }

  #write(batches: Batch[]): Promise<Set<Batch>> {
    return withRetries(() => outlast(() => this.#log.append(batches), this.#halt), {
      delayAfter: (_, attempt) => (attempt < WRITE_TRIES && !this.#halt.aborted ? RETRY_MS : undefined),
    });
  }
}
