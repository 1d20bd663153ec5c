/** Asks runs to stop at their next step boundary, as before a shutdown. They then throw GraphDrained. */
export class RunControl {
  #reason: string | undefined;

  requestDrain(reason = "shutdown"): void {
    this.#reason = reason;
  }

  get drainRequested(): boolean {
    return this.#reason !== undefined;
  }

  get drainReason(): string | undefined {
    return this.#reason;
  }
}
