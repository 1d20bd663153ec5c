import { setImmediate } from "node:timers/promises";
import { sleep, withRetries } from "@pawl/base";
import type { Values } from "@pawl/graph";
import { BLOB_REFERENCE, type SavedTexts } from "@pawl/savers";
import { type DiskFullRetry, isDiskFull } from "../tables/disk-full-retry.ts";
import { type Batch, type EventLog, IDS_PER_LINE } from "../tables/event-log.ts";
import { isOutage, retryThroughOutage } from "../tables/outage.ts";
import type { RunAttempt } from "../tables/runs.ts";

/** How long events gather before they are written together. */
const GATHER_MS = 2;

/** How much longer they gather when they are all tokens. */
const TOKEN_GATHER_MS = 25;

/** How long a run's events wait for a commit of its thread, so that a step's events go out in one write. */
const COMMIT_WAIT_MS = 50;

/** A write that the database refuses, as after a deadlock, is tried this often. An outage is waited out. */
const WRITE_TRIES = 3;
const RETRY_MS = 1000;

/** How many unwritten characters a run may have before it must wait. */
const MAX_BACKLOG = 2 ** 20;

/** Where one attempt of a run puts the lines of its log. */
export class RunOutput {
  readonly runAttempt: RunAttempt;
  /** Aborts when the attempt is to stop. */
  readonly signal: AbortSignal;
  /** The commit of the run's thread that is under way. It does not reject. */
  #committing: Promise<void> | undefined;
  readonly #writer: EventWriter;
  readonly #texts: SavedTexts;
  readonly #onLost: (reason: unknown) => void;
  #lastId: number;
  #ready: string[] = [];
  #readySince = 0;
  #backlog = 0;
  #states = new Map<string, Values>();
  /** Lines that are held until it is known which of their long strings the thread has saved, and those strings. */
  #held: string[] = [];
  #heldTexts = new Map<string, string>();
  #settling: Promise<void> | undefined;
  #writing: Promise<void> | undefined;
  /** A write that is waiting for disk space. Later lines must not overtake it. It never rejects. */
  #stalled: Promise<void> | undefined;
  #lost = false;

  constructor(
    writer: EventWriter,
    texts: SavedTexts,
    runAttempt: RunAttempt,
    signal: AbortSignal,
    onLost: (reason: unknown) => void,
  ) {
    this.runAttempt = runAttempt;
    this.signal = signal;
    this.#writer = writer;
    this.#texts = texts;
    this.#onLost = onLost;
    this.#lastId = runAttempt.lastEventId;
  }

  /** Whether the run should wait for `written` before it goes on. */
  get full(): boolean {
    return this.#backlog > MAX_BACKLOG || this.#stalled !== undefined;
  }

  get onlyTokens(): boolean {
    return this.#ready.every((line) => line.startsWith("token ") || line.startsWith("message "));
  }

  /** `texts` are the long strings that the line refers to by hash. */
  append(line: string, texts: ReadonlyMap<string, string>): void {
    if (this.#lost) return;
    this.#backlog += line.length;
    if (texts.size === 0 && this.#settling === undefined) this.#enqueue(line);
    else {
      this.#held.push(line);
      for (const [hash, text] of texts) this.#heldTexts.set(hash, text);
      for (const text of texts.values()) this.#backlog += text.length;
      this.#settling ??= this.#settle();
    }
  }

  /** Shares a checkpoint's values with readers in this process, so that they need not load it. */
  share(checkpointId: string, values: Values): void {
    this.#states.set(checkpointId, values);
  }

  /** Called when a commit of the run's thread begins. */
  noteCommit(committed: Promise<void>): void {
    const ended = (): void => {
      this.#committing = undefined;
    };
    this.#committing = committed.then(ended, ended);
  }

  /** Resolves when all that was appended has been written, or given up. */
  async written(): Promise<void> {
    await this.#settling;
    const target = this.#lastId + IDS_PER_LINE * this.#ready.length;
    while (this.#lastId < target && !this.#lost) await (this.#stalled ?? this.#writer.schedule(this));
    await this.#writing;
    await this.#stalled;
  }

  /** Holds back the lines that follow until a write has ended. */
  stall(write: Promise<void>): void {
    this.#stalled = write.then(() => {
      this.#stalled = undefined;
      if (this.#ready.length > 0) this.#writer.schedule(this);
    });
  }

  /** Gives the lines that are ready. It keeps them, for a short while, if more will follow when a commit ends. */
  take(write: Promise<void>): Batch | undefined {
    if (this.#ready.length === 0 || this.#stalled !== undefined) return undefined;
    if (this.#committing !== undefined && performance.now() - this.#readySince < COMMIT_WAIT_MS) {
      this.#writer.schedule(this);
      return undefined;
    }
    const batch = { runAttempt: this.runAttempt, after: this.#lastId, lines: this.#ready, states: this.#states };
    this.#lastId += IDS_PER_LINE * batch.lines.length;
    this.#ready = [];
    if (this.#states.size > 0) this.#states = new Map();
    this.#backlog = 0;
    this.#writing = write;
    return batch;
  }

  /** Stops all further writes, because each line depends on those before it. */
  lose(reason: unknown): void {
    this.#lost = true;
    this.#ready = [];
    this.#onLost(reason);
  }

  #enqueue(line: string): void {
    if (this.#lost || this.#ready.push(line) > 1) return;
    this.#readySince = performance.now();
    this.#writer.schedule(this);
  }

  /** A long result is saved just after its event. If the thread does not have it by then, the log keeps a copy. */
  async #settle(): Promise<void> {
    while (this.#held.length > 0) {
      const [lines, texts] = [this.#held, this.#heldTexts];
      [this.#held, this.#heldTexts] = [[], new Map()];
      // What is staged during one commit goes into the next.
      for (let round = 0; round < 2 && texts.size > 0; round++) await setImmediate().then(() => this.#committing);
      const present =
        texts.size === 0 ? [] : await this.#texts.present(this.runAttempt.threadId, [...texts.keys()]).catch(() => []);
      for (const hash of present) texts.delete(hash);
      const copy = (reference: string, hash: string): string => texts.get(hash) ?? reference;
      for (const line of lines) this.#enqueue(texts.size === 0 ? line : line.replace(BLOB_REFERENCE, copy));
    }
    this.#settling = undefined;
  }
}

/** Writes the events of all runs of a process to the log, many in one commit. */
export class EventWriter {
  readonly #log: EventLog;
  readonly #disk: DiskFullRetry;
  readonly #halt: AbortSignal;
  #pending = new Set<RunOutput>();
  /** The write that will take what is pending now, or else the last one. */
  #next: Promise<void> = Promise.resolve();

  constructor(log: EventLog, disk: DiskFullRetry, halt: AbortSignal) {
    this.#disk = disk;
    this.#halt = halt;
    this.#log = log;
  }

  /** `onLost` is called if events cannot be written, as when another attempt has taken the run over. */
  open(runAttempt: RunAttempt, signal: AbortSignal, onLost: (reason: unknown) => void): RunOutput {
    return new RunOutput(this, this.#log.texts, runAttempt, signal, onLost);
  }

  /** Makes an output part of the next write, and gives that write. */
  schedule(output: RunOutput): Promise<void> {
    if (this.#pending.size === 0) this.#next = this.#next.then(() => this.#writePending());
    this.#pending.add(output);
    return this.#next;
  }

  async #writePending(): Promise<void> {
    await sleep(GATHER_MS);
    if ([...this.#pending].every(({ onlyTokens }) => onlyTokens)) await sleep(TOKEN_GATHER_MS);
    const [outputs, write] = [this.#pending, this.#next];
    this.#pending = new Set();
    const batches = new Map<Batch, RunOutput>();
    for (const output of outputs) {
      const batch = output.take(write);
      if (batch !== undefined) batches.set(batch, output);
    }
    if (batches.size === 0) return;
    try {
      const accepted = await this.#write([...batches.keys()]);
      for (const [batch, output] of batches) if (!accepted.has(batch)) output.lose(undefined);
    } catch (error) {
      for (const [batch, output] of batches) {
        if (isDiskFull(error)) output.stall(this.#writeAlone(batch, output));
        else output.lose(error);
      }
    }
  }

  /** One run's events that do not fit on the disk must not hold up those of the others. */
  async #writeAlone(batch: Batch, output: RunOutput): Promise<void> {
    try {
      if ((await this.#disk.persist(() => this.#write([batch]), output.signal)).size === 0) output.lose(undefined);
    } catch (error) {
      output.lose(output.signal.aborted ? undefined : error);
    }
  }

  #write(batches: Batch[]): Promise<Set<Batch>> {
    const passes = (error: unknown): boolean => isOutage(error) && !isDiskFull(error);
    return withRetries(() => retryThroughOutage(() => this.#log.append(batches), this.#halt, passes), {
      delayAfter: (error, attempt) =>
        attempt < WRITE_TRIES && !isDiskFull(error) && !this.#halt.aborted ? RETRY_MS : undefined,
    });
  }
}
