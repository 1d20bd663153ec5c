import {
  Attempt,
  applyWrites,
  type Checkpointer,
  needsRouting,
  type Run,
  RunningStep,
  restoreStep,
  route,
  runAttempt,
  StepLog,
  savedFailure,
  type TaskResult,
  Thread,
  unitOfInterrupt,
} from "@pawl/graph";
import { noteHidden } from "../compare/hidden-text.ts";
import { type ReplaySteps, replayWithinStubs } from "./child-stand-in.ts";
import { type AttemptOutcome, compareOutcomes, openInterrupts } from "./outcome.ts";
import { isWithin, Playback, type Recording } from "./playback.ts";
import { insideSandbox } from "./sandbox.ts";
import type { ReplaySession } from "./session.ts";
import { omittedCall } from "./unit-stand-in.ts";

const playbacks = new WeakMap<Attempt, Playback>();

/** The playback of an attempt that a replay has started. */
export const playbackOf = (attempt: Attempt): Playback => playbacks.get(attempt) as Playback;

function ignore(): void {}

const NOWHERE: Checkpointer = {
  acquire: async () => ({ stage: ignore, commit: ignore, release: ignore }),
  get: async () => undefined,
  list: async () => [],
};

/** The interrupts whose units the attempt left waiting without running them. */
function leftWaiting({ before, after, task, units, exchanges, ending }: Recording): Set<string> {
  const [then, later] = [before, after].map((log) => new StepLog(log).tasks[task]);
  const raised = ending?.kind === "interrupted" ? ending.raised.map(({ id }) => id) : [];
  const active = [...units.map(({ id }) => id), ...exchanges.map(({ exchange }) => exchange.unit)];
  const open = (then?.listPending() ?? []).filter((interrupt) => {
    const { id, slot = "" } = interrupt;
    const outermost = unitOfInterrupt(interrupt).split("/", 2).join("/");
    const isIdle = !then?.answers.has(slot) && !active.some((unit) => isWithin(unit, outermost));
    return isIdle && later?.pending.has(id) && !raised.includes(id);
  });
  return new Set(open.map(({ id }) => id));
}

/** Whether an older Pawl, or LangGraph.js, saved the attempt. */
const isOld = ({ attempt, recording: { saved, ending } }: Playback): boolean =>
  saved.checkpoint.v === undefined || attempt.log?.origin !== undefined || (ending !== undefined && !ending.span);

/** Asks today's routers where a saved result leads. */
async function reroute(playback: Playback, saved: TaskResult): Promise<TaskResult> {
  const { run, node, step, scope } = playback.attempt;
  const { commanded, beforeRouters, ...rest } = saved;
  const own = saved.routes.slice(0, commanded).filter(({ trigger }) => trigger !== "edge");
  const writes = beforeRouters
    ? [...saved.writes.filter(({ key }) => !beforeRouters.keys.includes(key)), ...beforeRouters.writes]
    : saved.writes;
  const result = { ...rest, writes, routes: own };
  if (!needsRouting(node, result)) return result;
  const state = applyWrites(run.graph.fields, step.values, [result]);
  const routed = await route(run.graph, node, result, state, scope.runtime);
  if (routed.commanded === undefined || !isOld(playback)) return routed;
  // An old result does not record whether its Sends came from a router. If a router returns Sends now, assume that they
  // did.
  return { ...routed, routes: routed.routes.filter((task) => task.trigger !== "send" || !own.includes(task)) };
}

/** Whether the node's own code is to run. */
function runsCode(playback: Playback): boolean {
  const { session, attempt, recording } = playback;
  const { node, task, failure } = attempt;
  if (task.trigger === "input") return true;
  const isNamed = session.isNamed(node.name, true) || session.search?.runsCode === true;
  if (!isNamed && (!node.runsInReplay || failure !== undefined)) {
    if (session.search !== undefined) session.search.blockedBy = node.name;
    return false;
  }
  if (!isOld(playback)) return !recording.ending?.cached;
  session.skip(playback.path, "It ran before threads kept what a replay needs.");
  return false;
}

async function play(playback: Playback, code: () => Promise<TaskResult>): Promise<AttemptOutcome | undefined> {
  const ended = insideSandbox(playback, code).then(
    (result): AttemptOutcome => ({ result }),
    (error: unknown): AttemptOutcome => ({ error }),
  );
  const outcome = await Promise.race([ended, playback.abandoned]);
  await Promise.allSettled(playback.children);
  playback.session.throwIfFailed();
  return playback.stopped ? undefined : (outcome as AttemptOutcome);
}

/** Runs today's code for one saved attempt, and reports its first difference. Gives today's result if it has none. */
export async function replayAttempt(
  session: ReplaySession,
  run: Run,
  recording: Recording,
  replaySteps: ReplaySteps,
): Promise<TaskResult | undefined> {
  const { saved, task, before, ending, span } = recording;
  const step = restoreStep(run.graph, { ...saved, log: before }, true);
  const context = await session.contexts.enter(run, saved, before);
  run.step = step;
  run.config.metadata = saved.checkpoint.metadata;
  run.thread = new Thread(session.threadId, NOWHERE, await NOWHERE.acquire("", { onBusy: "wait" }), {
    onBusy: "wait",
    onLost: ignore,
  });
  run.thread.stillOpen = leftWaiting(recording);
  const running = new RunningStep(run, step);
  const attempt = new Attempt(
    running,
    task,
    ending?.attempt ?? 1,
    ending?.span?.[0] ?? span[0],
    savedFailure(running, task),
  );
  const playback = new Playback(session, attempt, recording, context);
  playbacks.set(attempt, playback);
  if (run.parent === undefined) noteHidden(playback.hidden);
  if (session.trail !== undefined) {
    playback.trail = { saved, task, units: [], interrupts: [], requests: [] };
    session.trail.set(`${saved.checkpoint.id}:${task}:${recording.after.length}`, playback.trail);
  }
  if (ending?.kind === "failed" && ending.handling && attempt.node.errorHandler === undefined) {
    playback.find({ kind: "error", summary: "It no longer has an error handler.", detail: "" });
  }

  const runs = runsCode(playback);
  let outcome: AttemptOutcome | undefined;
  if (runs) outcome = await play(playback, () => runAttempt(attempt));
  else if (ending?.kind === "done") {
    outcome = await play(playback, async () => attempt.scope.enter(() => reroute(playback, ending.result), undefined));
  }
  if (outcome !== undefined) {
    // An earlier try may have made calls of its own.
    const isWhole = runs && !playback.isPartial && attempt.number === 1 && !playback.isLive;
    const finding = compareOutcomes(playback, outcome);
    playback.find(finding?.kind === "state" && isWhole ? (omittedCall(playback) ?? finding) : finding);
    if (isWhole) playback.find(omittedCall(playback));
  }
  playback.trail?.interrupts.push(...openInterrupts(playback).filter(({ slot }) => slot !== undefined));
  playback.flush();
  if (!runs) playback.stubbed.splice(0, Number.POSITIVE_INFINITY, "");
  await replayWithinStubs(playback, replaySteps);
  return outcome !== undefined && "result" in outcome && playback.finding === undefined ? outcome.result : undefined;
}
