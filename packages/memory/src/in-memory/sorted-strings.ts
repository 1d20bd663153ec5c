const MAX_RUN = 512;

/** How many leading entries of a sorted list are before `target`. */
function countBefore<T>(list: T[], target: string, textOf: (entry: T) => string): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (textOf(list[middle] as T) < target) low = middle + 1;
    else high = middle;
  }
  return low;
}

const itself = (text: string): string => text;
const lastOf = (run: string[]): string => run[run.length - 1] as string;

/** Distinct strings in order. They are kept in short runs, so that adding one moves few others. */
export class SortedStrings {
  readonly #runs: string[][] = [];

  /** Adds a string that is not in the set. */
  add(text: string): void {
    const position = Math.min(countBefore(this.#runs, text, lastOf), this.#runs.length - 1);
    const run = this.#runs[position];
    if (!run) {
      this.#runs.push([text]);
      return;
    }
    run.splice(countBefore(run, text, itself), 0, text);
    if (run.length > MAX_RUN) this.#runs.splice(position + 1, 0, run.splice(MAX_RUN / 2));
  }

  /** Removes a string that is in the set. */
  delete(text: string): void {
    const position = countBefore(this.#runs, text, lastOf);
    const run = this.#runs[position] as string[];
    run.splice(countBefore(run, text, itself), 1);
    if (run.length === 0) this.#runs.splice(position, 1);
  }

  /** The first string that is not before `text`. */
  firstFrom(text: string): string | undefined {
    const run = this.#runs[countBefore(this.#runs, text, lastOf)];
    return run?.[countBefore(run, text, itself)];
  }
}
