import type { CompiledStateGraph, Loose, StateSnapshot } from "pawl";
import { describeInterrupt } from "./answers.ts";
import type { Application } from "./application.ts";
import type { Faults } from "./faults.ts";
import { FaultySaver, SAVE_FAILED } from "./faulty-saver.ts";
import type { Release } from "./release.ts";
import { UNFINISHED } from "./scheduler.ts";
import type { Storage } from "./storage.ts";
import { MISSING_MESSAGE } from "./tools.ts";
import { CUSTOMER, EFFECT_FAILED, type World } from "./world.ts";

/** How the last run left the thread. After `refused-update`, only new input helps. */
export type Status = "empty" | "paused" | "ended" | "stopped" | "refused-update";

export interface RunOptions {
  /** An older checkpoint to run from. */
  readonly from?: StateSnapshot;
  /** Whether a random fault may hit the run. */
  readonly faulty?: boolean;
  /** Whether this is new input other than the first, which is the only one whose update can be refused. */
  readonly laterInput?: boolean;
  /** Called once the input has been saved. */
  readonly onAccepted?: () => void;
}

const describeError = (error: Loose): string => `${error?.name} ${error?.code ?? ""}: ${error?.message}`;

const mentions = (error: Loose, text: string): boolean =>
  error instanceof Error && (error.message.includes(text) || mentions(error.cause as Loose, text));

/** Threads get ids that this process has not used, as the engine remembers unsaved work by them. */
let threads = 0;

/** Calls the engine for one thread, and checks how each call ends. */
export class Client {
  status: Status = "empty";
  state: StateSnapshot | undefined;
  /** The version of the code that last saved to the thread. */
  savedBy = 1;
  readonly #world: World;
  readonly #application: Application;
  readonly #faults: Faults;
  readonly #saver: FaultySaver;
  #graph: CompiledStateGraph;
  #threadId = `thread-${++threads}`;

  constructor(world: World, application: Application, faults: Faults, storage: Storage) {
    this.#world = world;
    this.#application = application;
    this.#faults = faults;
    this.#saver = new FaultySaver(storage, world.scheduler, faults.planCommit);
    this.#graph = application.build(world, this.#saver);
    world.waits.recipient = () => ({ graph: this.#graph, saver: this.#saver.real, threadId: this.#threadId });
  }

  get threadId(): string {
    return this.#threadId;
  }

  /** Runs the graph. Of several inputs, which are sent at once, all but one must be refused. */
  async run(inputs: readonly unknown[], options: RunOptions): Promise<void> {
    const { from, faulty = false, laterInput = false, onAccepted } = options;
    const { record, scheduler, ledger } = this.#world;
    const faults = this.#faults;
    const config = { ...this.#config(from), signal: faults.arm(faulty) };
    let accepted = false;
    faults.onAccepted = () => {
      accepted = true;
      this.savedBy = this.#world.release.version;
      onAccepted?.();
    };
    const runs = inputs.map((input) => this.#graph.invoke(input as Loose, config));
    const result = await scheduler.drive(Promise.allSettled(runs));
    const { struck } = faults;
    faults.disarm();
    ledger.endRun();

    let status: Status = "stopped";
    if (result === UNFINISHED || result.status === "rejected") {
      record.check("thread-goes-on", struck === "crash", () => "The run waits for ever.");
      await this.restart();
    } else {
      const outcome = inputs.length > 1 ? this.#soleAccepted(result.value) : result.value[0];
      if (outcome?.status === "rejected") status = this.#judge(outcome.reason, struck, laterInput);
      else if (outcome?.value.__interrupt__?.length) status = "paused";
      else if (outcome?.value.__waiting__ === undefined) status = "ended";
    }
    // A run that a fault stopped before it saved anything has left the thread as it was.
    if (accepted || status !== "stopped" || struck === undefined || (inputs[0] === null && !from)) this.status = status;
    await this.#observe(status === "ended");
  }

  /** Sends an input that must be refused, and gives the error. */
  async refusal(input: unknown, overrides: Loose = {}, from?: StateSnapshot): Promise<Loose | undefined> {
    const run = this.#graph.invoke(input as Loose, { ...this.#config(from), ...overrides });
    const result = await this.#world.scheduler.drive(run);
    const error = result !== UNFINISHED && result.status === "rejected" ? result.reason : undefined;
    this.#world.record.log(error ? `  refused: ${error.code}` : "  not refused");
    return error;
  }

  /** Has a process with another release try the thread. It must fail with `code`, and save nothing. */
  async refusedBy(change: Partial<Release>, code: string, input: unknown): Promise<void> {
    const { release, record } = this.#world;
    await this.deploy(change);
    let saved = false;
    this.#faults.onAccepted = () => {
      saved = true;
    };
    const error = await this.refusal(input);
    const problems = (await this.#must("getState", this.#graph.getState(this.#thread())))?.problems;
    this.#faults.disarm();
    const detail = () => `It ${saved ? "saved" : "saved nothing"}, and ended with ${describeError(error as Loose)}`;
    record.check(
      "other-version-changes-nothing",
      !saved && error?.code === code && problems?.[0]?.code === code,
      detail,
    );
    await this.deploy({ migrationFails: undefined, version: release.version });
  }

  async history(): Promise<StateSnapshot[]> {
    const read = async () => {
      const snapshots: StateSnapshot[] = [];
      for await (const snapshot of this.#graph.getStateHistory(this.#thread(), { limit: 8 })) snapshots.push(snapshot);
      return snapshots;
    };
    return (await this.#must("getStateHistory", read())) ?? [];
  }

  async updateState(update: Loose | null, asNode?: string): Promise<void> {
    const updated = this.#graph.updateState(this.#thread(), update, asNode).then(
      () => {
        this.savedBy = this.#world.release.version;
      },
      (error) => {
        // After a step of several nodes, an update has to name one of them.
        if (asNode !== undefined || error?.code !== "AMBIGUOUS_UPDATE") throw error;
      },
    );
    await this.#must("updateState", updated);
    if (this.status !== "refused-update") this.status = "stopped";
    await this.#observe(false);
  }

  /** Copies the thread, and goes on with the copy. */
  async moveToCopy(): Promise<void> {
    const copy = `thread-${++threads}`;
    await this.#saver.real.copyThread(this.#threadId, copy);
    this.#threadId = copy;
    await this.#observe(false);
  }

  /** Changes the release. New code needs a new process; new data does not. */
  async deploy(change: Partial<Release>): Promise<void> {
    this.#world.release = { ...this.#world.release, ...change };
    if ("data" in change) return;
    await this.restart();
    this.#graph = this.#application.build(this.#world, this.#saver);
  }

  async restart(): Promise<void> {
    this.#world.scheduler.kill();
    this.#world.ledger.restart();
    await this.#saver.restart();
  }

  #thread(from?: StateSnapshot): Loose {
    return from?.config ?? { configurable: { thread_id: this.#threadId } };
  }

  #config(from: StateSnapshot | undefined): Loose {
    const { onMismatch, waits } = this.#world;
    const onWait = waits.returns ? "return" : "wait";
    return { ...this.#thread(from), context: { customer: CUSTOMER }, onWait, ...(onMismatch && { onMismatch }) };
  }

  #soleAccepted<T>(outcomes: PromiseSettledResult<T>[]): PromiseSettledResult<T> | undefined {
    const taken = outcomes.filter((each) => each.status === "fulfilled" || each.reason?.name !== "InvalidResumeError");
    const detail = () => `${taken.length} of ${outcomes.length} equal answers were accepted.`;
    this.#world.record.check("spent-answer-is-refused", taken.length === 1, detail);
    return taken[0];
  }

  /** Checks that something which the simulation did explains a run's failure. */
  #judge(error: Loose, struck: Faults["struck"], laterInput: boolean): Status {
    const world = this.#world;
    const { deployed, record } = world;
    record.log(`  fails: ${typeof error?.code === "string" ? error.code : error?.message}`);
    if (mentions(error, MISSING_MESSAGE)) {
      record.check("thread-goes-on", !laterInput, () => `New input fails for an earlier turn: ${describeError(error)}`);
      return "refused-update";
    }
    const mismatch = error?.code === "REPLAY_MISMATCH" && world.onMismatch === undefined;
    const explained =
      (struck === "cancel" && error?.name === "AbortError") ||
      (struck === "failed-save" && mentions(error, SAVE_FAILED)) ||
      (struck === "effect-throws" && mentions(error, EFFECT_FAILED)) ||
      (error?.code === "UNSTABLE_INTERRUPT" && deployed.size > 0) ||
      (mismatch && (deployed.has("deploy-data") || deployed.has("deploy-defaults")));
    record.check("thread-goes-on", explained, () => `The run failed with ${describeError(error)}`);
    if (mismatch || error?.code === "UNSTABLE_INTERRUPT") record.count(error.code);
    if (mismatch) world.onMismatch = deployed.has("deploy-defaults") || world.release.data > 1 ? "reuse" : "rerun";
    return "stopped";
  }

  async #observe(ended: boolean): Promise<void> {
    const { record } = this.#world;
    this.state = await this.#must("getState", this.#graph.getState(this.#thread()));
    if (this.state === undefined) return;
    const { values, next, interrupts } = this.state;
    const open = interrupts.map(describeInterrupt);
    record.log(`  ${this.status}; next: [${next}]; open: [${open.join(", ")}]`);
    if (this.status === "paused") record.check("thread-goes-on", open.length > 0, () => "No interrupt is open.");
    this.#application.check(this.#world, values, ended);
    await this.#world.waits.check(this.state, ended);
  }

  async #must<T>(name: string, call: Promise<T>): Promise<T | undefined> {
    const result = await this.#world.scheduler.drive(call);
    const failure = result === UNFINISHED ? "waits for ever" : result.status === "rejected" && result.reason;
    const detail = () => `${name} ${typeof failure === "string" ? failure : `threw ${describeError(failure)}`}`;
    this.#world.record.check("thread-goes-on", failure === false, detail);
    return result !== UNFINISHED && result.status === "fulfilled" ? result.value : undefined;
  }
}
