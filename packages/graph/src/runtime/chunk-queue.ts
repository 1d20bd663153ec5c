import { type Awaitable, onAbort, setTimer } from "@pawl/base";

/**
 * How long a run waits for its stream's reader before each step. After that it continues, so that it never holds a
 * thread for ever.
 */
const READER_WAIT_MS = 5000;

const DONE: IteratorReturnResult<undefined> = Object.freeze({ done: true, value: undefined });

/** Carries chunks from a run to its reader, and keeps the run from getting a step ahead. */
export class ChunkQueue<Chunk> {
  #chunks: Chunk[] = [];
  #read = 0;
  readonly #readers: ((result: Awaitable<IteratorResult<Chunk, undefined>>) => void)[] = [];
  #end: { failed: boolean; error?: unknown } | undefined;
  #waiting: { ready: Promise<void>; release(): void } | undefined;
  #givenUp = false;

  push(chunk: Chunk): void {
    if (this.#end !== undefined) return;
    const reader = this.#readers.shift();
    if (reader === undefined) this.#chunks.push(chunk);
    else reader({ done: false, value: chunk });
  }

  /** Ends the stream after the chunks that are queued, with an error if `failed`. */
  close(failed: boolean, error?: unknown): void {
    this.#end ??= { failed, error };
    this.#waiting?.release();
    for (const reader of this.#readers.splice(0)) reader(this.next());
  }

  /** Ends the stream at once, as its reader has left. */
  discard(): void {
    this.#chunks = [];
    this.#read = 0;
    this.#end = undefined;
    this.close(false);
  }

  next(): Promise<IteratorResult<Chunk, undefined>> {
    if (this.#read < this.#chunks.length) {
      const value = this.#chunks[this.#read++] as Chunk;
      // Drop consumed chunks only once they are half of the list, so that time and memory both stay linear.
      if (this.#read * 2 >= this.#chunks.length) {
        this.#chunks = this.#chunks.slice(this.#read);
        this.#read = 0;
      }
      return Promise.resolve({ done: false, value });
    }
    if (this.#end !== undefined) {
      const { failed, error } = this.#end;
      this.#end = { failed: false };
      return failed ? Promise.reject(error) : Promise.resolve(DONE);
    }
    this.#givenUp = false;
    this.#waiting?.release();
    return new Promise((resolve) => this.#readers.push(resolve));
  }

  /** Resolves once the reader has had every chunk and asks for another, or when `signal` aborts. */
  ready(signal: AbortSignal): Awaitable<void> {
    if (this.#readers.length > 0 || this.#givenUp || this.#end !== undefined || signal.aborted) return;
    if (this.#waiting !== undefined) return this.#waiting.ready;
    let release = (): void => undefined;
    const ready = new Promise<void>((resolve) => {
      release = () => {
        timer.cancel();
        unfollow();
        this.#waiting = undefined;
        resolve();
      };
    });
    const unfollow = onAbort(signal, release);
    const timer = setTimer(READER_WAIT_MS, () => {
      this.#givenUp = true;
      release();
    });
    this.#waiting = { ready, release };
    return ready;
  }
}
