const BAR_WIDTH = 24;

/** Shows how far a command has got on stderr: on one line of a terminal, or now and then as a line of a log. */
export class Progress {
  readonly #isTerminal = process.stderr.isTTY;
  #nextAt = 0;

  show(label: string, done: number, total: number): void {
    if (Date.now() < this.#nextAt && done !== total) return;
    this.#nextAt = Date.now() + (this.#isTerminal ? 100 : 2000);
    const bar = "#".repeat(done >= total ? BAR_WIDTH : (BAR_WIDTH * done) / total).padEnd(BAR_WIDTH, "-");
    this.clear();
    process.stderr.write(`[${bar}] ${label}: ${done} of ${total}${this.#isTerminal ? "" : "\n"}`);
  }

  /** Frees the terminal's line for other text. */
  clear(): void {
    if (this.#isTerminal) process.stderr.write("\r\x1b[K");
  }
}
