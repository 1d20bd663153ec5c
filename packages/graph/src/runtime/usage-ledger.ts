import type { TokenCounts } from "@pawl/base";
import type { ThreadEntry } from "../checkpoint/checkpointer.ts";
import type { SavedCheckpoint, SavedUsage } from "../checkpoint/saved.ts";
import { latestUsage, withCall } from "../checkpoint/saved-usage.ts";
import { freezeValue } from "../state/freeze.ts";
import type { Journal } from "./journal.ts";

/**
 * The token totals of an acquired thread. They are saved in every root checkpoint, so the head has them after any fork
 * or prune. They get a record of their own only in a commit with no root checkpoint.
 */
export class UsageLedger {
  readonly #journal: Journal;
  readonly #runId: string;
  #usage: SavedUsage | undefined;
  #headId: string | undefined;
  #unstaged = false;

  constructor(journal: Journal, runId = "") {
    this.#journal = journal;
    this.#runId = runId;
  }

  /** Starts from the totals in the thread's head, the first time that the head is read. */
  open(head: SavedCheckpoint): void {
    if (this.#headId !== undefined) return;
    this.#headId = head.checkpoint.id;
    this.#usage = latestUsage(head);
  }

  add(model: string, counts: TokenCounts): void {
    const { thread = [], run = [], runId } = this.#usage ?? {};
    const ofRun = withCall(runId === this.#runId ? run : [], model, counts);
    this.#usage = freezeValue({
      ...this.#usage,
      thread: withCall(thread, model, counts),
      run: ofRun,
      runId: this.#runId,
    });
    this.#unstaged = true;
  }

  countOf(key: string): number | undefined {
    return this.#usage?.counts?.[key];
  }

  setCount(key: string, count: number): void {
    this.#usage = freezeValue({ thread: [], ...this.#usage, counts: { ...this.#usage?.counts, [key]: count } });
    this.#unstaged = true;
  }

  /** Stages entries, with the totals in those that become the thread's head. */
  stage(entries: readonly ThreadEntry[]): void {
    let usage = this.#usage;
    let headId: string | undefined;
    const stamped = entries.map((entry) => {
      if (!("checkpoint" in entry) || entry.checkpoint.ns !== "") return entry;
      headId = entry.checkpoint.id;
      const endsRun = entry.checkpoint.source === "input" && usage?.run !== undefined && usage.runId !== this.#runId;
      if (endsRun) {
        const { thread, counts } = usage as SavedUsage;
        usage = freezeValue({ thread, ...(counts && { counts }) });
      }
      return usage === undefined ? entry : { checkpoint: Object.assign({}, entry.checkpoint, { usage }) };
    });
    this.#journal.stage(stamped);
    if (headId === undefined) return;
    this.#headId = headId;
    this.#usage = usage;
    this.#unstaged = false;
  }

  /** Stages the totals if no checkpoint has them. To be called before a commit. */
  stageRest(): void {
    if (!this.#unstaged || this.#headId === undefined) return;
    this.#unstaged = false;
    const record = { kind: "usage", usage: this.#usage as SavedUsage } as const;
    this.#journal.stage([{ ns: "", checkpointId: this.#headId, record }]);
  }
}
