import { yieldToHost } from "@pawl/base";

/** Ends the saved calls that are under way one at a time, in the order in which they ended, so a race has its winner. */
export class FinishOrder {
  readonly #waiting: { rank: number; wake(): void }[] = [];

  get isIdle(): boolean {
    return this.#waiting.length === 0;
  }

  /** Resolves once no call of a lower rank is under way, and the code that the last one woke has run. */
  turn(rank: number): Promise<void> {
    const turn = new Promise<void>((wake) => this.#waiting.push({ rank, wake }));
    if (this.#waiting.length === 1) void this.#wakeAll();
    return turn;
  }

  async #wakeAll(): Promise<void> {
    while (this.#waiting.length > 0) {
      await yieldToHost();
      this.#waiting
        .sort((a, b) => a.rank - b.rank)
        .shift()
        ?.wake();
    }
  }
}
