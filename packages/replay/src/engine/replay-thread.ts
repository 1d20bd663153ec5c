import { setImmediate } from "node:timers/promises";
import { GraphValueError, quote } from "@pawl/base";
import { type Attempt, type CompiledStateGraph, internalsOf, Run, type StandIns } from "@pawl/graph";
import { InMemoryStore } from "@pawl/memory";
import type { SentCall } from "@pawl/models";
import type { StoredThread } from "../thread/stored-thread.ts";
import { type ReplaySteps, standInForGraph } from "./child-stand-in.ts";
import { standInForModel } from "./model-stand-in.ts";
import type { CodeOptions } from "./options.ts";
import { playbackOf } from "./replay-attempt.ts";
import { replayStep } from "./replay-step.ts";
import { withSandboxes } from "./sandbox.ts";
import { type Difference, ReplaySession, type Skipped } from "./session.ts";
import { standInForStore } from "./store-stand-in.ts";
import { standInForUnit } from "./unit-stand-in.ts";
import { standInForSteering, standInForWait } from "./wait-stand-in.ts";

/** What the replay of one thread has found. */
export interface ReplayReport {
  readonly threadId: string;
  /** Whether nothing differs and nothing was skipped. */
  readonly passed: boolean;
  /** The first difference. */
  readonly difference: Difference | undefined;
  /** Each step starts from its saved state, so one difference does not cause the others. */
  readonly differences: readonly Difference[];
  /** What could not be checked, and why. */
  readonly skipped: readonly Skipped[];
  /** How many steps and model calls were checked, at any depth. */
  readonly steps: number;
  readonly modelCalls: number;
}

/** A replay waits for no I/O, so it must pause this often for the rest of the process to go on. */
const PAUSE_EVERY_MS = 10;

function standInsFor(replaySteps: ReplaySteps): StandIns {
  return {
    graph(run, input) {
      if (run.parent !== undefined) return standInForGraph(playbackOf(run.parent as Attempt), run, input, replaySteps);
      throw new GraphValueError(
        "OUTSIDE_RUN",
        "A graph was called after its node had ended, which a replay does not allow.",
      );
    },
    unit: (spec, work) => (scope, describe) =>
      standInForUnit(playbackOf(scope.attempt), scope, spec, () => work(scope, describe)),
    model(scope, request, id) {
      const playback = playbackOf(scope.attempt);
      playback.trail?.units.push({ id: id(), name: "model" });
      return standInForModel(playback, scope, request as SentCall);
    },
    store: (scope, operations) => standInForStore(playbackOf(scope.attempt), operations),
    wait: (scope, spec) => standInForWait(playbackOf(scope.attempt), scope, spec),
    steering: (scope, id) => standInForSteering(playbackOf(scope.attempt), id),
    refuse: (scope, what) => playbackOf(scope.attempt).refuse(what),
  };
}

/** Replays each step of a thread, on every branch. */
export function replayThread(
  graph: CompiledStateGraph,
  thread: StoredThread,
  options: CodeOptions,
  { trail, search }: Partial<Pick<ReplaySession, "trail" | "search">> = {},
): Promise<ReplayReport> {
  const session = new ReplaySession(thread, options);
  session.trail = trail;
  let paused = performance.now();
  session.search = search;
  const replaySteps: ReplaySteps = async (run, steps) => {
    const { thread: own } = run;
    try {
      for (const saved of steps) {
        await replayStep(session, run, saved, replaySteps);
        if (run.parent !== undefined || performance.now() - paused < PAUSE_EVERY_MS) continue;
        await setImmediate();
        paused = performance.now();
      }
    } catch (error) {
      session.fail(error);
    } finally {
      run.thread = own;
    }
  };

  return withSandboxes(async () => {
    const configured = internalsOf(graph);
    // An empty store. Like every Pawl store, it passes its operations to the replay's stand-ins.
    const store = new InMemoryStore();
    const { timeout: _, signal: _signal, ...defaults } = configured.defaults ?? {};
    const config = { configurable: { ...options.configurable, thread_id: thread.id }, storeFor: () => store };
    const run = new Run({ ...configured, defaults }, config, undefined, standInsFor(replaySteps));
    await replaySteps(run, session.index.stepsOf()).finally(() => run.unlink());
    const { differences, steps, modelCalls } = session;
    if (steps === 0) {
      const message = `The thread ${quote(thread.id)} has no step to replay. It was pruned, saved with durability "exit", or has not run.`;
      throw new GraphValueError("NOTHING_TO_REPLAY", message);
    }
    const skipped = session.skipped(configured.table);
    const passed = differences.length + skipped.length === 0;
    return { threadId: thread.id, passed, difference: differences[0], differences, skipped, steps, modelCalls };
  });
}
