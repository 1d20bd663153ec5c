import { yieldToHost } from "@pawl/base";

/** Finishes the running saved calls one at a time, in their original order, so that a race has the same winner. */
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
