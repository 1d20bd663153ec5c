/** Asks runs to stop at their next step boundary, as before a shutdown. They then throw GraphDrained. */
export class RunControl {
  readonly #drained = new AbortController();

  requestDrain(reason = "shutdown"): void {
    this.#drained.abort(reason);
  }

  get drainRequested(): boolean {
    return this.#drained.signal.aborted;
  }

  get drainReason(): string | undefined {
    return this.#drained.signal.reason;
  }

  /** Aborts when a drain is requested. */
  get signal(): AbortSignal {
    return this.#drained.signal;
  }
}
