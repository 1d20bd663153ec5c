import { AsyncLocalStorage } from "node:async_hooks";
import { linkSignal, PawlError, type Usage } from "@pawl/base";
import {
  GraphDrained,
  InvalidResumeError,
  NewerThreadError,
  RunControl,
  type RunListener,
  type StateSnapshot,
  usageAtHead,
} from "@pawl/graph";
import { LeaseLostError, type SqlLease } from "@pawl/savers";
import type { Backend } from "../backend/backend.ts";
import { currentState } from "../backend/thread-state.ts";
import { EventWriter } from "../events/event-writer.ts";
import { Recorder } from "../events/recorder.ts";
import { toFailure } from "../protocol/errors.ts";
import type { Execute } from "../queue/queue.ts";
import { isOutage, retryThroughOutage } from "../tables/outage.ts";
import { isUnfinished, type OutputShape, type RunAttempt, type RunEnding, type RunRecord } from "../tables/runs.ts";
import type { RestingStatus } from "../tables/threads.ts";
import { unboundResumeError } from "./bind-resume.ts";
import { claimRun } from "./claim.ts";
import { DeclinedRuns } from "./declined-runs.ts";
import { fencedStorage } from "./fenced-storage.ts";
import { outputShapeOf } from "./follow.ts";
import { inheritContext } from "./inherit-context.ts";
import { missedUpdates } from "./missed-updates.ts";
import { followUp } from "./next-wake.ts";
import { runGraph } from "./run-graph.ts";
import { UserGoneError } from "./unattended-runs.ts";

/** The reason with which a run's signal aborts. */
class RunStopped extends PawlError {
  override name = "AbortError";
}

const cancelled = (): RunStopped => new RunStopped("RUN_CANCELLED", "The run was cancelled.");

const suspended = (): RunStopped => new RunStopped("RUN_SUSPENDED", "The run is stopping here, and will be continued.");

const unloggable = (cause: unknown): RunStopped =>
  new RunStopped("EVENT_NOT_LOGGED", `An event of the run could not be logged: ${toFailure(cause).message}`);

/** The outcome of an attempt. `stepped` is false if the run was refused before any node ran. */
type AttemptOutcome = { status: "success" | "interrupted" } | { status: "error"; error: unknown; stepped: boolean };

/** What became of an attempt. After "suspended", another continues the run. */
type AttemptEnd = AttemptOutcome | { status: "suspended" };

/** Called when an attempt begins. Returns the function to call when it ends. */
export type AttemptObserver = (run: RunRecord, runAttempt: RunAttempt) => (end: AttemptEnd) => void;

/** The status that an attempt leaves its thread in; undefined if it changed nothing. */
function threadStatusAfter(outcome: AttemptOutcome, { next, tasks }: StateSnapshot): RestingStatus | undefined {
  if (outcome.status !== "error") return next.length > 0 ? "interrupted" : "idle";
  if (outcome.error instanceof InvalidResumeError) return undefined;
  return outcome.stepped || tasks.some((task) => task.error !== undefined) ? "error" : undefined;
}

/** A run also pauses if its node finds that an answer does not fit. */
const hasPaused = (outcome: AttemptOutcome): boolean =>
  outcome.status === "error"
    ? outcome.stepped && outcome.error instanceof InvalidResumeError
    : outcome.status === "success";

/** Executes the runs that the queue delivers to this process. It communicates only through the tables. */
export class Executor {
  readonly #backend: Backend;
  readonly #observers: readonly AttemptObserver[];
  readonly #writer: EventWriter;
  readonly #declined: DeclinedRuns;
  readonly #control = new RunControl();
  readonly #halt = linkSignal().controller;
  /** The attempts in which a model has been called. */
  readonly #spending = new WeakSet<RunAttempt>();
  readonly #shapes = new WeakMap<RunAttempt, OutputShape>();
  /**
   * Runs that are near their last attempt execute one at a time, so that the one that crashes the process takes no
   * others with it.
   */
  #suspects: Promise<unknown> = Promise.resolve();

  constructor(backend: Backend, observers: readonly AttemptObserver[]) {
    this.#observers = observers;
    this.#backend = backend;
    this.#declined = new DeclinedRuns(backend);
    this.#writer = new EventWriter(backend.events, backend.disk, this.#halt.signal);
  }

  /** Starts taking runs. */
  start(): void {
    // A node may ask this server for a run, which must not become its child.
    const execute = AsyncLocalStorage.bind<Execute>((runId) => this.#execute(runId));
    this.#backend.queue.work(execute, this.#backend.settings.concurrency);
  }

  /** Stops runs at their next step boundary, or after `graceMs` wherever they are. They stay in the queue. */
  async stop(graceMs: number): Promise<void> {
    this.#control.requestDrain();
    const timer = setTimeout(() => this.#halt.abort(suspended()), graceMs);
    await this.#backend.queue.stop();
    clearTimeout(timer);
  }

  async #execute(runId: string): ReturnType<Execute> {
    const backend = this.#backend;
    const run = await backend.runs.get(runId);
    if (run === undefined || !isUnfinished(run.status)) return "ended";
    if (this.#control.drainRequested) return "unfinished";
    if (!backend.settings.graphs.has(run.graphId)) this.#declined.addForMissingGraph(run);
    if (this.#declined.has(runId) && (await this.#declined.stillDeclines(runId))) return "declined";
    const { controller: stop, unlink } = linkSignal(this.#halt.signal);
    const unsubscribe = backend.wakeups.subscribe(`cancel:${runId}`, () => this.#checkCancelled(runId, stop));
    let lease: SqlLease | undefined;
    try {
      const held = await claimRun(backend, run, () => stop.abort(suspended()));
      if (held === undefined) return "unfinished";
      lease = held;
      // A run that is still "running" has had one more crash than its row says. A long run may hit a few unrelated
      // crashes.
      const suspectAt = Math.max(2, backend.settings.limits.maxAttempts - 2);
      if (run.status !== "running" || run.crashes + 1 < suspectAt) return await this.#takeTurn(run, held, stop);
      const mine = this.#suspects.then(() => this.#takeTurn(run, held, stop));
      this.#suspects = mine.catch(() => undefined);
      return await mine;
    } catch (error) {
      if (!(error instanceof LeaseLostError)) throw error;
      return "unfinished";
    } finally {
      unlink();
      unsubscribe();
      await lease?.release();
    }
  }

  #retryThroughOutage<T>(work: () => Promise<T>): Promise<T> {
    const { signal } = this.#halt;
    return retryThroughOutage(() => this.#backend.disk.persist(work, signal), signal);
  }

  async #takeTurn(run: RunRecord, lease: SqlLease, stop: AbortController): ReturnType<Execute> {
    const { runs } = this.#backend;
    if (this.#control.drainRequested) return "unfinished";
    const runAttempt = await runs.begin(run, lease).catch(async (error: unknown) => {
      // If the commit succeeded and only its response was lost, the attempt has begun and would count as a crash, so
      // release it.
      await this.#retryThroughOutage(() => runs.release({ runId: run.id, attempt: run.attempts + 1, lease }));
      throw error;
    });
    if (runAttempt === undefined) return "ended";
    const listeners = this.#observers.map((observe) => observe(run, runAttempt));
    let end: AttemptEnd = { status: "suspended" };
    try {
      const outcome = await this.#attempt(run, runAttempt, stop);
      if (outcome === undefined) await this.#retryThroughOutage(() => runs.release(runAttempt));
      else if (await this.#end(run, runAttempt, outcome)) end = outcome;
    } finally {
      for (const listener of listeners) listener(end);
    }
    if (end.status !== "suspended") return "ended";
    return this.#declined.has(run.id) ? "declined" : "unfinished";
  }

  /** False if the claim has been lost. */
  async #end(run: RunRecord, runAttempt: RunAttempt, outcome: AttemptOutcome): Promise<boolean> {
    const { runs, saver, wakeups } = this.#backend;
    const usage = await this.#retryThroughOutage(() => this.#usageOf(runAttempt));
    const end = async (): Promise<boolean> => {
      const ending = await this.#ending(run, outcome);
      const ended = await runs.end(runAttempt, { ...ending, usage, outputShape: this.#shapes.get(runAttempt) });
      if (ending.followUp !== undefined) wakeups.wake("sleepers");
      return ended;
    };
    try {
      if (!(await this.#retryThroughOutage(end))) {
        await this.#retryThroughOutage(() =>
          saver.rollback(run.threadId, run.id).then(() => runs.discard(runAttempt, usage)),
        );
      }
    } catch (error) {
      if (!(error instanceof LeaseLostError)) throw error;
      // An earlier try whose response was lost may have ended the run, and released the claim with it.
      const now = await this.#retryThroughOutage(() => runs.progress(run.id));
      if (now?.attempts !== runAttempt.attempt || isUnfinished(now.status)) return false;
    }
    wakeups.notify(`progress:${run.id}`);
    return true;
  }

  /** Gives undefined if the run is to be continued by another attempt. */
  async #attempt(
    run: RunRecord,
    runAttempt: RunAttempt,
    controller: AbortController,
  ): Promise<AttemptOutcome | undefined> {
    const { limits, onError } = this.#backend.settings;
    if (runAttempt.cancelled) return { status: "interrupted" };
    if (runAttempt.crashes >= limits.maxAttempts) {
      const message = `The run was started ${runAttempt.crashes} times, and its process died each time (limits.maxAttempts).`;
      return { status: "error", error: new PawlError("TOO_MANY_ATTEMPTS", message), stepped: true };
    }

    const { signal } = controller;
    const output = this.#writer.open(runAttempt, signal, (fault) => {
      if (fault !== undefined) onError(fault);
      controller.abort(suspended());
    });
    const recorder = new Recorder(this.#backend.eventCodec, output, this.#backend.settings.trace);
    let stepped = runAttempt.attempt > 1;
    const steps: RunListener = {
      wants: (type, nested) => (type === "step" || type === "run:start") && !nested,
      onEvent: (event) => {
        if (event.type === "run:start") this.#shapes.set(runAttempt, outputShapeOf(event));
        else stepped = true;
      },
    };
    const storage = fencedStorage(this.#backend, runAttempt, {
      signal,
      suspend: () => controller.abort(suspended()),
      onLoaded: (checkpoint) => recorder.loaded(checkpoint),
      onCommit: (committed) => output.noteCommit(committed),
    });
    try {
      if (run.unboundResume !== undefined) throw unboundResumeError(run.unboundResume.openIds);
      const ready = await this.#retryThroughOutage(() => this.#withContext(run, runAttempt));
      const missed =
        runAttempt.attempt > 1 ? await this.#retryThroughOutage(() => missedUpdates(this.#backend, run)) : [];
      for (const event of missed) recorder.record(event);
      const listeners = [steps, ...recorder.listeners((fault) => controller.abort(unloggable(fault)))];
      const onUsage = (): unknown => this.#spending.add(runAttempt);
      await runGraph(this.#backend, ready, output, { storage, signal, control: this.#control, listeners, onUsage });
      return { status: "success" };
    } catch (error) {
      if (signal.reason?.code === "EVENT_NOT_LOGGED") return { status: "error", error: signal.reason, stepped };
      if (signal.aborted) return signal.reason.code === "RUN_CANCELLED" ? { status: "interrupted" } : undefined;
      // This counts as a step, so that the thread is not woken again.
      if (error instanceof UserGoneError) return { status: "error", error, stepped: true };
      const isNewer = error instanceof NewerThreadError;
      if (isNewer) this.#declined.add(run.id, error);
      return isNewer || error instanceof GraphDrained ? undefined : { status: "error", error, stepped };
    } finally {
      await output.written();
    }
  }

  async #withContext(read: RunRecord, runAttempt: RunAttempt): Promise<RunRecord> {
    // While this process waited for the claim, another attempt may have stored the context.
    const run = runAttempt.attempt === read.attempts + 1 ? read : ((await this.#backend.runs.get(read.id)) ?? read);
    if (run.ownContext === undefined) return run;
    const ready = await inheritContext(this.#backend, run);
    await this.#backend.runs.saveContext(runAttempt, ready);
    return ready;
  }

  /** Aborts the attempt if any process has cancelled the run. */
  async #checkCancelled(runId: string, attempt: AbortController): Promise<void> {
    try {
      if ((await this.#backend.runs.progress(runId))?.cancelled) attempt.abort(cancelled());
    } catch (error) {
      if (!isOutage(error)) this.#backend.settings.onError(error);
    }
  }

  /** What a run has used in all its attempts. A thread that cannot be read must not keep its run from ending. */
  async #usageOf(runAttempt: RunAttempt): Promise<Usage | undefined> {
    if (runAttempt.attempt === 1 && !this.#spending.has(runAttempt)) return undefined;
    const usage = usageAtHead(this.#backend.saver, runAttempt.threadId, runAttempt.runId);
    return usage.catch((error: unknown) => (isOutage(error) ? Promise.reject(error) : undefined));
  }

  async #ending(run: RunRecord, outcome: AttemptOutcome): Promise<RunEnding> {
    const failure = outcome.status === "error" ? toFailure(outcome.error) : undefined;
    try {
      const state = await currentState(this.#backend, run.threadId, run.graphId);
      const turnedDown = outcome.status === "error" && !outcome.stepped;
      const checkpointId = turnedDown ? undefined : state.config.configurable.checkpoint_id;
      const ending = { status: outcome.status, failure, checkpointId, threadStatus: threadStatusAfter(outcome, state) };
      const waiting = hasPaused(outcome) ? state.waiting : undefined;
      return { ...ending, interrupts: state.interrupts, followUp: await followUp(this.#backend, run, ending, waiting) };
    } catch (error) {
      // A thread that cannot be read must not keep its failed run from ending.
      if (failure === undefined || isOutage(error)) throw error;
      return { status: "error", failure, checkpointId: undefined, threadStatus: "error" };
    }
  }
}
