import { isPlainObject, quote, yieldToHost } from "@pawl/base";
import {
  currentTask,
  ENTRYPOINT_KEYS,
  emptyStep,
  GraphInterrupt,
  type GraphTable,
  inputForStateful,
  inputStep,
  inWriteOrder,
  isCommand,
  parentThreadOf,
  parentUnit,
  Run,
  type RunEnd,
  restoreStep,
  type SavedCheckpoint,
  type SavedUnit,
  type Scope,
  stateBeforeUpdate,
  toInterrupt,
  type Write,
} from "@pawl/graph";
import { compareValues, type Finding } from "../compare/findings.ts";
import { migrateStoredStep } from "./migrated-steps.ts";
import { isWithin, type Playback } from "./playback.ts";
import { savedErrorOf, throwIfTimedOut, unitName } from "./unit-stand-in.ts";

/** Replays steps of one graph. */
export type ReplaySteps = (run: Run, steps: readonly SavedCheckpoint[]) => Promise<void>;

const stepsOf = ({ session, attempt }: Playback, { id, child }: SavedUnit): readonly SavedCheckpoint[] =>
  session.index.stepsOf(child?.ns, attempt.taskId, parentUnit(id));

/** The saved call that matches the current one: an identical one, or else an unmatched one of the same name. */
async function savedCallOf(playback: Playback, { unit, place }: Scope): Promise<SavedUnit | undefined> {
  const equal = playback.log?.units.get(unit);
  if (equal?.child !== undefined) return equal;
  // Yield, so that parallel calls with unchanged inputs match their saved calls first.
  await yieldToHost();
  const left = playback.log?.unitsIn(parentUnit(unit)).filter(({ id, child }) => child && !playback.used.has(id)) ?? [];
  const found = left.find(({ args }) => args === place?.args) ?? left.find(({ name }) => name === place?.spec.name);
  if (found !== undefined) playback.used.add(found.id);
  return found;
}

async function otherInput(
  playback: Playback,
  run: Run,
  input: unknown,
  first: SavedCheckpoint,
): Promise<Finding | undefined> {
  const { graph, name = "graph" } = run;
  const { source, tasks, values } = first.checkpoint;
  if (source !== "input" || isCommand(input) || playback.isLive) return undefined;
  const { attempt } = playback;
  const isState = run.stateful && input === attempt.input && attempt.task.trigger !== "send";
  const given = isState && first.checkpoint.parentId ? inputForStateful(input, attempt.run.graph, graph) : input;
  const step = await inputStep(graph, emptyStep(graph), given, undefined);
  // A state that a node passes on whole may have gained keys.
  const keys = input === attempt.input ? ((tasks[0]?.args ?? []) as Write[]).map(({ key }) => key) : undefined;
  const isCompared = ({ key }: Write): boolean => !graph.untrackedKeys.includes(key) && keys?.includes(key) !== false;
  const byKey = (writes: unknown): unknown =>
    Object.fromEntries((writes as Write[]).filter(isCompared).map(({ key, value }) => [key, value]));
  const [saved, today] =
    graph.entrypoint === undefined
      ? [byKey(tasks[0]?.args ?? []), byKey(step.tasks[0]?.args)]
      : [values[ENTRYPOINT_KEYS.input], step.values[ENTRYPOINT_KEYS.input]];
  const about = {
    kind: "arguments",
    summary: `It gives ${unitName("graph", name)} another input.`,
    name: "input",
  } as const;
  return compareValues(about, saved, today, playback.tolerance);
}

/** Where a child stood when the saved attempt of its parent ended. */
function positionOf(playback: Playback, unit: SavedUnit, steps: readonly SavedCheckpoint[]): SavedCheckpoint {
  const { ending } = playback.recording;
  const at = ending?.kind === "done" ? undefined : playback.log?.children.get(unit.child?.ns as string);
  const then = at?.unit === unit.id ? playback.session.index.get(at.checkpointId) : undefined;
  return then ? { ...then, log: then.log.slice(0, at?.logLength) } : (steps.at(-1) as SavedCheckpoint);
}

/** Replays the steps of a child graph that today's code calls, and gives its caller what the saved call gave. */
export async function standInForGraph(
  playback: Playback,
  run: Run,
  input: unknown,
  replaySteps: ReplaySteps,
): Promise<RunEnd> {
  const { session, attempt } = playback;
  const name = unitName("graph", run.name ?? "graph");
  if (parentThreadOf(run) === undefined) playback.cannot(`It calls ${name}, which does not save to this thread.`);
  const scope = currentTask() as Scope;
  if (playback.stopped) playback.stop();
  const unit = await savedCallOf(playback, scope);
  const failure = savedErrorOf(playback, unit?.id ?? scope.unit);
  const steps = unit === undefined ? [] : stepsOf(playback, unit);
  const [first] = steps;
  if (unit === undefined || first === undefined) {
    if (failure !== undefined) playback.rethrow(failure);
    throwIfTimedOut(playback, scope);
    if (unit !== undefined && !playback.isPartial) playback.cannot(`The steps of ${name} are no longer in the thread.`);
    playback.lacks({ kind: "call", summary: `It calls ${name}, which it did not call here.`, detail: "" });
  }
  if (!session.replayed.has(first)) {
    session.replayed.add(first);
    const start = playback.units.includes(unit) ? migrateStoredStep(session, run, first) : undefined;
    if (start !== undefined) playback.find(await otherInput(playback, run, input, start));
    playback.flush();
    const replaying = replaySteps(run, steps);
    playback.children.push(replaying);
    await replaying;
  }
  if (failure !== undefined) playback.rethrow(failure);

  const position = migrateStoredStep(session, run, positionOf(playback, unit, steps)) ?? playback.stop();
  const step = restoreStep(run.graph, position, true);
  run.step = step;
  if (input === attempt.input && attempt.task.trigger !== "send" && isPlainObject(input)) {
    const isEarlier = first.checkpoint.parents?.[attempt.step.checkpoint?.ns ?? ""] !== attempt.step.id;
    const goesOn = isEarlier || !playback.recording.units.some(({ id, child }) => id === unit.id && child);
    const load = async (_: string, id?: string): Promise<SavedCheckpoint | undefined> => {
      const stored = session.index.get(id);
      return stored && migrateStoredStep(session, attempt.run, stored);
    };
    if (goesOn) run.beforeUpdate = await stateBeforeUpdate(attempt.step, load);
  }
  const { values, tasks, log } = step;
  if (tasks.length === 0) return { values };
  const handoff = inWriteOrder(tasks, log.results);
  if (handoff.length === tasks.length && handoff.some((result) => result.handoff)) return { values, handoff };
  throwIfTimedOut(playback, scope);
  if (playback.isPartial || playback.recording.ending?.kind !== "interrupted") playback.stop();
  const open = playback.log?.listPending().filter((interrupt) => interrupt.unit === unit.id) ?? [];
  throw new GraphInterrupt(open.map(toInterrupt));
}

const fits = ({ nodes, options }: GraphTable, unit: SavedUnit, steps: readonly SavedCheckpoint[]): boolean =>
  options.name === unit.name || steps.every(({ checkpoint }) => checkpoint.tasks.every(({ node }) => nodes.has(node)));

/** Replays the declared children of code that was stubbed, and reports the rest of that code as unchecked. */
export async function replayWithinStubs(playback: Playback, replaySteps: ReplaySteps): Promise<void> {
  const { session, attempt, recording, log } = playback;
  for (const outer of playback.stubbed) {
    const { of, name } = log?.units.get(outer) ?? log?.units.get(parentUnit(outer)) ?? {};
    const who = outer === "" || of === undefined ? attempt.node.name : (name as string);
    const advice = `To check it, name ${quote(who)} under run.`;
    const isUnchecked = (held: (typeof recording.exchanges)[number]): boolean =>
      held.exchange.of === "model" && isWithin(held.exchange.unit, outer) && !playback.used.has(held);
    if (recording.exchanges.some(isUnchecked)) session.skip(playback.path, `A model call was not checked. ${advice}`);

    for (const unit of log?.units.values() ?? []) {
      const steps = unit.child && isWithin(unit.id, outer) ? stepsOf(playback, unit) : [];
      if (steps[0] === undefined || session.replayed.has(steps[0])) continue;
      const { subgraphs } = attempt.node;
      const named = subgraphs.find(({ options }) => options.name === unit.name);
      const table = named ?? subgraphs.find((one) => fits(one, unit, steps));
      if (table === undefined) session.skip(playback.path, `A child graph was not checked. ${advice}`);
      else {
        session.replayed.add(steps[0]);
        const run = attempt.scope.enter(() => new Run({ table, defaults: undefined }, undefined), undefined);
        run.caller = steps[0].checkpoint.caller;
        await replaySteps(run, steps).finally(() => run.unlink());
      }
    }
  }
}
