import { quote } from "@pawl/base";
import {
  applyWrites,
  describeError,
  type GraphTable,
  inWriteOrder,
  planNext,
  type Run,
  restoreStep,
  type SavedCheckpoint,
  START,
  storableTasks,
  type TaskResult,
  tasksOf,
  type Values,
  type Write,
} from "@pawl/graph";
import { compareRoutes, compareStates, compareWaiting, type Finding } from "../compare/findings.ts";
import { textDiff } from "../compare/text-diff.ts";
import { attemptsOf, type SavedAttempt } from "../thread/saved-attempts.ts";
import { exchangesOf } from "../thread/saved-exchanges.ts";
import type { ReplaySteps } from "./child-stand-in.ts";
import { migrateStoredStep, unstableKeys } from "./migrated-steps.ts";
import type { Recording } from "./playback.ts";
import { replayAttempt } from "./replay-attempt.ts";
import { insideSandbox } from "./sandbox.ts";
import { pathTo, type ReplaySession } from "./session.ts";

/** The task of START leaves no record when it finishes. */
function inputAttempt({ checkpoint, log }: SavedCheckpoint, next: SavedCheckpoint): SavedAttempt {
  const result = { node: START, writes: checkpoint.tasks[0]?.args as Write[], routes: [] };
  const span = [checkpoint.createdAt, next.checkpoint.createdAt - checkpoint.createdAt] as const;
  return { task: 0, before: log, after: log, units: [], places: [], ending: { kind: "done", task: 0, result, span } };
}

function recordingsOf(stored: SavedCheckpoint, saved: SavedCheckpoint, next: SavedCheckpoint | undefined): Recording[] {
  const held = exchangesOf(stored);
  const attempts = attemptsOf(saved);
  if (next !== undefined && saved.checkpoint.tasks[0]?.trigger === "input") attempts.push(inputAttempt(saved, next));
  return attempts.map((attempt) => {
    const { task, places, ending } = attempt;
    const exchanges = held
      .filter((one) => one.task === task && places.includes(one.place) && !one.exchange.retried)
      .sort((a, b) => a.exchange.at - b.exchange.at || a.exchange.n - b.exchange.n);
    const [start, took] = ending?.span ?? [saved.checkpoint.createdAt, 0];
    const times = exchanges.map(({ exchange }) => exchange.at);
    const span = [Math.min(start, times[0] ?? start), Math.max(start + took, times.at(-1) ?? start)] as const;
    return { ...attempt, saved, exchanges, span };
  });
}

const without = (keys: readonly string[], values: Values): Values =>
  Object.fromEntries(Object.entries(values).filter(([key]) => !keys.includes(key)));

/** Applies a step's saved writes with today's reducers, and plans the next with today's edges and `routed` results. */
function compareAdvance(
  graph: GraphTable,
  saved: SavedCheckpoint,
  next: SavedCheckpoint,
  routed: ReadonlyMap<number, TaskResult>,
  ignored: readonly string[],
): Finding | undefined {
  const [step, after] = [restoreStep(graph, saved, true), restoreStep(graph, { ...next, log: [] }, true)];
  const results = step.tasks.map((_, task) => {
    const [then, today] = [step.log.results[task], routed.get(task)];
    return then && today ? { ...today, writes: then.writes } : (then ?? today);
  });
  const ordered = inWriteOrder(step.tasks, results);
  if (ordered.length < step.tasks.length) return undefined;
  const tolerance = { span: [saved.checkpoint.createdAt, next.checkpoint.createdAt] as const };
  const values = applyWrites(graph.fields, step.values, ordered);
  const planned = planNext(graph, step.frontier, ordered);
  return (
    compareStates(without(ignored, after.values), without(ignored, values), tolerance, " from its reducer") ??
    compareRoutes(after.tasks, storableTasks(graph, planned.tasks), tolerance) ??
    compareWaiting(after.frontier, planned)
  );
}

/** Runs code outside a task in a sandbox whose clock reads `now`, and returns its finding. */
function sandboxed(session: ReplaySession, now: number, code: () => Finding | undefined): Finding | undefined {
  const refuse = (what: string): never => {
    throw new Error(`A reducer cannot call ${what} in a replay.`);
  };
  const refuseRequest = (): never => refuse("an HTTP server");
  const noteEffect = (reason: string): void => session.skip([], reason);
  try {
    return insideSandbox({ now: () => now, refuse, refuseRequest, noteEffect }, code);
  } catch (error) {
    const { name, message } = describeError(error);
    return { kind: "error", summary: "The state refuses its update.", detail: textDiff("", `${name}: ${message}`) };
  }
}

/** Replays each attempt of a step on its saved state, and then the transition to the next step. */
export async function replayStep(
  session: ReplaySession,
  run: Run,
  stored: SavedCheckpoint,
  replaySteps: ReplaySteps,
): Promise<void> {
  const { graph } = run;
  const { search } = session;
  if (search !== undefined && !tasksOf(stored).some((_, task) => search.visits(stored, task))) return;
  const saved = migrateStoredStep(session, run, stored);
  if (saved === undefined) return;
  const { checkpoint } = saved;
  const following = session.index.after(stored);
  const next = following && migrateStoredStep(session, run, { ...following, log: [] });
  const recordings = recordingsOf(stored, saved, next);
  const tasks = tasksOf(saved);
  if (recordings.length === 0 && next === undefined) return;
  session.steps++;
  const lost = tasks.find(({ node }) => !graph.nodes.has(node))?.node;
  if (lost !== undefined) {
    const summary = `The graph no longer has the node ${quote(lost)}.`;
    return session.report(pathTo(run, lost), checkpoint, { kind: "route", summary, detail: "" });
  }

  const routed = new Map<number, TaskResult>();
  let [blamed = START] = tasks.map(({ node }) => node);
  for (const recording of recordings) {
    const { task, ending, span } = recording;
    if (search?.visits(saved, task) === false) continue;
    const result = await replayAttempt(session, run, recording, replaySteps);
    if (result === undefined || ending?.kind !== "done") continue;
    routed.set(task, result);
    const finding = compareRoutes(ending.result.routes, storableTasks(graph, result.routes), { span });
    if (finding === undefined) continue;
    // An edge may have taken a router's place, which shows only in the plan of the next step.
    if (next === undefined) session.report(pathTo(run, result.node), checkpoint, finding);
    else blamed = result.node;
  }
  if (next === undefined || search !== undefined) return;
  const path = pathTo(run, blamed);
  const ignored = [...graph.untrackedKeys, ...unstableKeys(run, following as SavedCheckpoint)];
  const finding = sandboxed(session, next.checkpoint.createdAt, () =>
    compareAdvance(graph, saved, next, routed, ignored),
  );
  if (finding !== undefined) session.report(path, checkpoint, finding);
}
