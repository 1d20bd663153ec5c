/** The callbacks in this process that wait for new items in threads' inboxes. */
export class InboxWatchers {
  readonly #byThread = new Map<string, Set<() => void>>();

  get threadIds(): string[] {
    return [...this.#byThread.keys()];
  }

  get isEmpty(): boolean {
    return this.#byThread.size === 0;
  }

  /** Returns the function that removes it again. */
  add(threadId: string, onChange: () => void): () => void {
    const watchers = (this.#byThread.get(threadId) ?? new Set()).add(onChange);
    this.#byThread.set(threadId, watchers);
    return () => {
      if (watchers.delete(onChange) && watchers.size === 0) this.#byThread.delete(threadId);
    };
  }

  notify(threadId: string): void {
    for (const onChange of this.#byThread.get(threadId) ?? []) onChange();
  }
}
