import { isDeepStrictEqual } from "node:util";
import type { SeedRecord } from "./record.ts";

/** A side effect that a program makes. */
export interface Effect {
  /** The piece of work, which is to be done once. */
  readonly work: string;
  /** The call that does it. A model that was told of a cancelled call makes another for the same work. */
  readonly call: string;
  readonly args: unknown;
  readonly key: string | undefined;
}

/** What a person decided on a tool call, and for which arguments. */
export type Verdict = { readonly rejected: true } | { readonly rejected: false; readonly args: unknown };

/** A finished effect. Until it is saved, only the process that finished it can know of it. */
interface Finish {
  readonly process: number;
  saved: boolean;
}

/** What has happened on one line of a thread's history. */
export class Branch {
  readonly finished = new Map<string, Finish>();
  /** The idempotency key of each call that began, by call and arguments. */
  readonly keys = new Map<string, string | undefined>();
  readonly verdicts = new Map<string, Verdict>();

  /** A new branch that starts with what this one has saved. */
  fork(): Branch {
    const branch = new Branch();
    for (const [work, finish] of this.finished) if (finish.saved) branch.finished.set(work, finish);
    for (const [call, verdict] of this.verdicts) branch.verdicts.set(call, verdict);
    return branch;
  }
}

/** The outside world's account of side effects and decisions, against which each new effect is checked. */
export class Ledger {
  branch = new Branch();
  readonly #record: SeedRecord;
  readonly #uses = new Map<string | undefined, { call: string; branch: Branch }>();
  #process = 0;
  #unsaved: Finish[] = [];

  constructor(record: SeedRecord) {
    this.#record = record;
  }

  begin({ work, call, args, key }: Effect): void {
    const { branch } = this;
    const record = this.#record;
    const made = `${call} ${JSON.stringify(args)}`;
    record.log(`    begins ${made}`);

    const finish = branch.finished.get(work);
    const done = finish !== undefined && (finish.saved || finish.process === this.#process);
    record.check("finished-stays-finished", !done, () => `${work} had finished, and ran again.`);
    if (branch.keys.has(made)) {
      record.check("repeat-keeps-its-key", branch.keys.get(made) === key, () => `${made} has a new key.`);
    }
    branch.keys.set(made, key);

    const use = this.#uses.get(key) ?? { call: made, branch };
    this.#uses.set(key, use);
    record.check("key-has-one-set-of-arguments", use.call === made, () => `${made} has the key of ${use.call}.`);
    record.check("key-has-one-branch", use.branch === branch, () => `${made} has the key that it had elsewhere.`);
  }

  finish({ work }: Effect): void {
    const finish = { process: this.#process, saved: false };
    this.branch.finished.set(work, finish);
    this.#unsaved.push(finish);
    this.#record.log(`    finishes ${work}`);
  }

  /** Checks a tool call that is starting against the last decision on it. */
  admit(call: string, args: unknown, needsVerdict: boolean): void {
    const record = this.#record;
    const verdict = this.branch.verdicts.get(call);
    if (needsVerdict) record.check("approval-is-asked", verdict !== undefined, () => `${call} ran unasked.`);
    if (verdict === undefined) return;
    if (verdict.rejected) record.check("rejected-never-runs", false, () => `${call} was rejected, and ran.`);
    else {
      const detail = () => `${call} ran with ${JSON.stringify(args)}, not ${JSON.stringify(verdict.args)}.`;
      record.check("runs-as-shown", isDeepStrictEqual(args, verdict.args), detail);
    }
  }

  decide(call: string, verdict: Verdict): void {
    this.branch.verdicts.set(call, verdict);
    // This rule holds by nothing happening, so it is counted here.
    if (verdict.rejected) this.#record.count("rejected-never-runs");
  }

  /** Notes that a commit was asked for. Call the result if it takes effect. */
  beginSave(): () => void {
    const covered = this.#unsaved.splice(0);
    return () => {
      for (const finish of covered) finish.saved = true;
    };
  }

  /** A later run's commits say nothing about what this one left unsaved. */
  endRun(): void {
    this.#unsaved = [];
  }

  restart(): void {
    this.#process++;
  }
}
