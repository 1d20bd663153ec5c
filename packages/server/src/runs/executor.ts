import { AsyncLocalStorage } from "node:async_hooks";
import { linkSignal, PawlError, sleep, type Usage } from "@pawl/base";
import {
  GraphDrained,
  InvalidResumeError,
  RunControl,
  type RunListener,
  type StateSnapshot,
  usageAtHead,
} from "@pawl/graph";
import { DatabaseError } from "@pawl/storage";
import type { Backend } from "../backend/backend.ts";
import { currentState } from "../backend/thread-state.ts";
import { EventWriter } from "../events/event-writer.ts";
import { Recorder } from "../events/recorder.ts";
import { toFailure } from "../protocol/errors.ts";
import type { Execute } from "../queue/queue.ts";
import { changes } from "../queue/wakeups.ts";
import { isOutage, outlast } from "../tables/outage.ts";
import { type Ending, isUnfinished, type RunRecord, type Turn } from "../tables/runs.ts";
import type { RestingStatus } from "../tables/threads.ts";
import { unboundResumeError } from "./bind-resume.ts";
import { fencedStorage } from "./fenced-storage.ts";
import { inheritContext } from "./inherit-context.ts";
import { missedUpdates } from "./missed-updates.ts";
import { runGraph } from "./run-graph.ts";

const MAX_BACKOFF_MS = 60_000;

/** The reason with which a run's signal aborts. */
class RunStopped extends PawlError {
  override name = "AbortError";
}

const cancelled = (): RunStopped => new RunStopped("RUN_CANCELLED", "The run was cancelled.");

const suspended = (): RunStopped => new RunStopped("RUN_SUSPENDED", "The run is stopping here, and will be continued.");

const unloggable = (cause: unknown): RunStopped =>
  new RunStopped("EVENT_NOT_LOGGED", `An event of the run could not be logged: ${toFailure(cause).message}`);

/** How an attempt went. `stepped` is false if the run was turned down before any node ran. */
type Outcome = { status: "success" | "interrupted" } | { status: "error"; error: unknown; stepped: boolean };

/** What became of an attempt. After "suspended", another continues the run. */
type AttemptEnd = Outcome | { status: "suspended" };

/** Hears that an attempt has begun, and gives the function that hears of its end. */
export type AttemptObserver = (run: RunRecord, turn: Turn) => (end: AttemptEnd) => void;

/** The status that an attempt leaves its thread in; undefined if it changed nothing. */
function threadStatusAfter(outcome: Outcome, { next, tasks }: StateSnapshot): RestingStatus | undefined {
  if (outcome.status !== "error") return next.length > 0 ? "interrupted" : "idle";
  if (outcome.error instanceof InvalidResumeError) return undefined;
  return outcome.stepped || tasks.some((task) => task.error !== undefined) ? "error" : undefined;
}

/** Executes the runs that the queue hands to this process. All that it knows and tells goes through the tables. */
export class Executor {
  readonly #backend: Backend;
  readonly #observers: readonly AttemptObserver[];
  readonly #writer: EventWriter;
  readonly #control = new RunControl();
  readonly #halt = linkSignal().controller;
  /** The attempts in which a model has been called. */
  readonly #spending = new WeakSet<Turn>();
  /** Runs that are near their last attempt go one by one, so that the culprit takes no others down with it. */
  #suspects: Promise<unknown> = Promise.resolve();

  constructor(backend: Backend, observers: readonly AttemptObserver[]) {
    this.#observers = observers;
    this.#backend = backend;
    this.#writer = new EventWriter(backend.events, this.#halt.signal);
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
    const run = await this.#backend.runs.get(runId);
    if (run === undefined) return "ended";
    // A run that is still "running" has had one crash more than its row says. A long one may meet a few by chance.
    const suspectAt = Math.max(2, this.#backend.settings.limits.maxAttempts - 2);
    if (run.status !== "running" || run.crashes + 1 < suspectAt) return this.#takeTurn(run);
    const mine = this.#suspects.then(() => this.#takeTurn(run));
    this.#suspects = mine.catch(() => undefined);
    return mine;
  }

  #outlast<T>(work: () => Promise<T>): Promise<T> {
    return outlast(work, this.#halt.signal);
  }

  async #takeTurn(run: RunRecord): ReturnType<Execute> {
    const { runs } = this.#backend;
    if (this.#control.drainRequested) return "unfinished";
    const turn = await runs.claim(run).catch(async (error: unknown) => {
      // If only the answer was lost, the claim stands, and would count as a crash.
      await this.#outlast(() => runs.release({ runId: run.id, attempt: run.attempts + 1 }));
      throw error;
    });
    if (turn === undefined) return "ended";
    const listeners = this.#observers.map((observe) => observe(run, turn));
    let end: AttemptEnd = { status: "suspended" };
    try {
      const outcome = await this.#attempt(run, turn);
      if (outcome === undefined) await this.#outlast(() => runs.release(turn));
      else if (await this.#outlast(() => this.#end(run, turn, outcome))) end = outcome;
    } finally {
      for (const listener of listeners) listener(end);
    }
    return end.status === "suspended" ? "unfinished" : "ended";
  }

  /** False if the turn has been lost. It may be called again after a failure. */
  async #end(run: RunRecord, turn: Turn, outcome: Outcome): Promise<boolean> {
    const { runs, saver, wakeups } = this.#backend;
    if (turn.attempt > 1 && outcome.status !== "success") {
      // This attempt may never have had the thread's lease, which an earlier one that is only frozen could still use.
      await (await saver.acquire(run.threadId, { onBusy: "wait", signal: this.#halt.signal })).release();
    }
    const usage = await this.#usageOf(turn);
    if (!(await runs.end(turn, { ...(await this.#ending(run, outcome)), usage }))) {
      const now = await runs.progress(run.id);
      if (now !== undefined && (now.attempts !== turn.attempt || now.status === "pending")) return false;
      if (now !== undefined && isUnfinished(now.status)) {
        // The turn is still this one's, so what stood in the way is a request to roll back.
        await saver.rollback(run.threadId, run.id);
        await runs.discard(turn, usage);
      }
    }
    wakeups.notify(`progress:${run.id}`);
    return true;
  }

  /** Gives undefined if the run is to be continued by another attempt. */
  async #attempt(run: RunRecord, turn: Turn): Promise<Outcome | undefined> {
    const { limits, onError } = this.#backend.settings;
    if (turn.cancelled) return { status: "interrupted" };
    if (turn.crashes >= limits.maxAttempts) {
      const message = `The run was started ${turn.crashes} times, and its process died each time (limits.maxAttempts).`;
      return { status: "error", error: new PawlError("TOO_MANY_ATTEMPTS", message), stepped: true };
    }

    const { controller, unlink } = linkSignal(this.#halt.signal);
    const { signal } = controller;
    const output = this.#writer.open(turn, (fault) => {
      if (fault !== undefined) onError(fault);
      controller.abort(suspended());
    });
    const recorder = new Recorder(this.#backend.eventCodec, output);
    const watching = new AbortController();
    const watched = this.#watch(turn, controller, watching.signal);
    let stepped = turn.attempt > 1;
    let noRoom: DatabaseError | undefined;
    const steps: RunListener = {
      wants: (type, nested) => type === "step" && !nested,
      onEvent() {
        stepped = true;
      },
    };
    const storage = fencedStorage(this.#backend, turn, {
      suspend(cause) {
        controller.abort(suspended());
        if (cause instanceof DatabaseError && cause.code === "DATABASE_FULL") noRoom = cause;
      },
      onHeld: async () => {
        if (turn.attempt === 1) return;
        for (const event of await missedUpdates(this.#backend, run)) recorder.record(event);
      },
      onLoaded: (checkpoint) => recorder.loaded(checkpoint),
      onCommit: (committed) => output.noteCommit(committed),
    });
    try {
      if (run.unboundResume !== undefined) throw unboundResumeError(run.unboundResume.openIds);
      const ready = await this.#outlast(() => this.#withContext(run, turn));
      const listeners = [steps, ...recorder.listeners((fault) => controller.abort(unloggable(fault)))];
      const onUsage = (): unknown => this.#spending.add(turn);
      await runGraph(this.#backend, ready, output, { storage, signal, control: this.#control, listeners, onUsage });
      return { status: "success" };
    } catch (error) {
      if (signal.reason?.code === "EVENT_NOT_LOGGED") return { status: "error", error: signal.reason, stepped };
      if (signal.aborted) return signal.reason.code === "RUN_CANCELLED" ? { status: "interrupted" } : undefined;
      return error instanceof GraphDrained ? undefined : { status: "error", error, stepped };
    } finally {
      unlink();
      watching.abort(null);
      await Promise.all([watched, output.written()]);
      if (noRoom !== undefined) await this.#awaitRoom(noRoom, turn);
    }
  }

  /** A disk may have room for the queue's small writes and none for a run's result, which would be retried without pause. */
  async #awaitRoom(fault: DatabaseError, { attempt }: Turn): Promise<void> {
    const { settings, draining } = this.#backend;
    settings.onError(fault);
    await sleep(Math.min(1000 * 2 ** (attempt - 1), MAX_BACKOFF_MS), draining).catch(() => undefined);
  }

  async #withContext(run: RunRecord, turn: Turn): Promise<RunRecord> {
    if (run.ownContext === undefined) return run;
    const ready = await inheritContext(this.#backend, run);
    await this.#backend.runs.saveContext(turn, ready);
    return ready;
  }

  /** Aborts the attempt when any process cancels the run, or takes it over. */
  async #watch(turn: Turn, attempt: AbortController, until: AbortSignal): Promise<void> {
    const { runs, wakeups, settings } = this.#backend;
    for await (const _ of changes(wakeups, `cancel:${turn.runId}`, until)) {
      try {
        const now = await runs.progress(turn.runId);
        if (now?.attempts !== turn.attempt) attempt.abort(suspended());
        else if (now.cancelled) attempt.abort(cancelled());
      } catch (error) {
        if (!isOutage(error)) settings.onError(error);
      }
    }
  }

  /** What a run has used in all its attempts. A thread that cannot be read must not keep its run from ending. */
  async #usageOf(turn: Turn): Promise<Usage | undefined> {
    if (turn.attempt === 1 && !this.#spending.has(turn)) return undefined;
    const usage = usageAtHead(this.#backend.saver, turn.threadId, turn.runId);
    return usage.catch((error: unknown) => (isOutage(error) ? Promise.reject(error) : undefined));
  }

  async #ending(run: RunRecord, outcome: Outcome): Promise<Ending> {
    const failure = outcome.status === "error" ? toFailure(outcome.error) : undefined;
    try {
      const state = await currentState(this.#backend, run.threadId, run.graphId);
      const turnedDown = outcome.status === "error" && !outcome.stepped;
      const checkpointId = turnedDown ? undefined : state.config.configurable.checkpoint_id;
      return { status: outcome.status, failure, checkpointId, threadStatus: threadStatusAfter(outcome, state) };
    } catch (error) {
      // A thread that cannot be read must not keep its failed run from ending.
      if (failure === undefined || isOutage(error)) throw error;
      return { status: "error", failure, checkpointId: undefined, threadStatus: "error" };
    }
  }
}
