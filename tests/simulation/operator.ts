import type { Interrupt, StateSnapshot } from "pawl";
import { type Answer, bare, byId, describeAnswers, enterDecisions, randomAnswer } from "./answers.ts";
import type { Application } from "./application.ts";
import type { Client, RunOptions } from "./client.ts";
import type { Branch } from "./ledger.ts";
import type { Random } from "./random.ts";
import type { World } from "./world.ts";

/** A checkpoint at which the thread paused, with the ledger's branch for going on from there. */
export interface Bookmark {
  readonly state: StateSnapshot;
  readonly branch: Branch;
}

export const checkpointId = (state: StateSnapshot | undefined): unknown => state?.config.configurable?.checkpoint_id;

/** The person who uses a thread: the ordinary things that they do, and what they remember having seen. */
export class Operator {
  /** Whether random faults may hit runs. */
  faulty = true;
  /** The tips of branches that were left while they were stopped. */
  leftStopped: Bookmark[] = [];
  /** The tips of branches that were left while they were paused. */
  leftOpen: Bookmark[] = [];
  /** The checkpoints that were answered, as they were before that. */
  answered: (Bookmark & { readonly answers: readonly Answer[] })[] = [];
  /** The last answer that was sent to each interrupt, or meant for it, by id. */
  readonly sent = new Map<string, Answer>();
  #inputs = 0;

  constructor(
    readonly world: World,
    readonly application: Application,
    readonly client: Client,
    readonly random: Random,
  ) {}

  get open(): readonly Interrupt[] {
    return this.client.state?.interrupts ?? [];
  }

  /** Does what takes the thread nearer to its end. */
  proceed(): Promise<unknown> {
    const { status } = this.client;
    if (status === "paused" || (status === "stopped" && this.open.length > 0 && this.random.chance(0.5))) {
      return this.answer();
    }
    if (status !== "stopped") return this.sendInput();
    const wakeAt = this.client.state?.waiting?.wakeAt;
    if (wakeAt !== undefined && this.random.chance(0.9)) this.world.scheduler.skipTo(Date.parse(wakeAt));
    this.world.record.log("continue with null");
    return this.client.run([null], { faulty: this.faulty });
  }

  /** Starts a new job, or reminds the agent of `job`. */
  sendInput(job?: number, options?: RunOptions): Promise<void> {
    const nth = ++this.#inputs;
    this.world.record.log(`send input ${nth}, for job ${job ?? nth}`);
    for (const shown of this.open) {
      if (!this.sent.has(shown.id)) this.sent.set(shown.id, randomAnswer(shown, this.random));
    }
    return this.client.run([this.application.input(nth, job ?? nth)], {
      faulty: this.faulty,
      laterInput: nth > 1,
      ...options,
    });
  }

  /** Answers some or all of what is open, with `copies` equal requests at once. */
  async answer({ copies = 1, faulty = this.faulty } = {}): Promise<Answer[]> {
    const { client, random, open } = this;
    const { ledger, record } = this.world;
    const chosen = this.faulty && random.chance(0.4) ? [random.pick(open)] : open;
    const answers = chosen.map((shown) => randomAnswer(shown, random));
    const isBare = open.length === 1 && random.chance(0.5);
    record.log(`answer ${isBare ? "bare" : "by id"}: ${describeAnswers(answers)}`);
    const before = client.status === "paused" && { state: client.state as StateSnapshot, branch: ledger.branch.fork() };
    const inputs = Array.from({ length: copies }, () => (isBare ? bare(answers[0] as Answer) : byId(answers)));
    await client.run(inputs, {
      faulty,
      onAccepted: () => {
        this.accept(answers);
        if (before) this.answered.push({ ...before, answers });
      },
    });
    return answers;
  }

  accept(answers: readonly Answer[]): void {
    enterDecisions(this.world.ledger, answers);
    for (const answer of answers) this.sent.set(answer.shown.id, answer);
  }

  /** Follows the thread to another branch. Call it before the client has read the new state. */
  switchTo(branch: Branch): void {
    const { status, state } = this.client;
    const { ledger } = this.world;
    if (status === "paused") this.leftOpen.push({ state: state as StateSnapshot, branch: ledger.branch });
    if (status === "stopped") this.leftStopped.push({ state: state as StateSnapshot, branch: ledger.branch });
    ledger.branch = branch;
    this.world.waits.leaveBranch();
  }
}
