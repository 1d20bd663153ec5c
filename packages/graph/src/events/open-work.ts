/** Emits the end event of work that will not report its own end in time. */
type CutOff = (error: unknown) => void;

/**
 * The tasks, calls and child graphs of a run that have started but not ended. It ensures that each start event gets one
 * end event.
 */
export class OpenWork {
  readonly #byParent = new Map<string, Map<unknown, CutOff>>();

  add(parentId: string, key: unknown, cutOff: CutOff): void {
    this.#byParent.set(parentId, (this.#byParent.get(parentId) ?? new Map<unknown, CutOff>()).set(key, cutOff));
  }

  /** Whether it was still open. */
  delete(parentId: string, key: unknown): boolean {
    const siblings = this.#byParent.get(parentId);
    if (!siblings?.delete(key)) return false;
    if (siblings.size === 0) this.#byParent.delete(parentId);
    return true;
  }

  /** Ends what is open within a task or call that has failed. */
  cutOffWithin(parentId: string, error: unknown): void {
    for (const cutOff of [...(this.#byParent.get(parentId)?.values() ?? [])]) cutOff(error);
  }

  /** Ends all that is open, innermost first. */
  cutOffAll(error: () => unknown): void {
    for (const parentId of [...this.#byParent.keys()].reverse()) this.cutOffWithin(parentId, error());
  }
}
