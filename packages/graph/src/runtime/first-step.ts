import { GraphValueError } from "@pawl/base";
import {
  answersOpen,
  type Binding,
  matchAnswers,
  nothingToResumeError,
  openIds,
  refuseRepeat,
  rewind,
} from "../checkpoint/answers.ts";
import { entriesOfTree, forkTree, isBranchEnd, latestCopy, reopenBranch } from "../checkpoint/changes/fork.ts";
import { commandChange, endsThread, inputStep } from "../checkpoint/changes/input-step.ts";
import { withPartialsInState } from "../checkpoint/changes/partial-replies.ts";
import { newTasks, replaceStep } from "../checkpoint/changes/replace-step.ts";
import type { ThreadEntry } from "../checkpoint/checkpointer.ts";
import { inputForStateful, stateBeforeUpdate } from "../checkpoint/child-input.ts";
import { defaultAnswers, mayHaveExpired, refuseLate } from "../checkpoint/deadlines.ts";
import { branchAt, type Load, loadExisting, onBranch } from "../checkpoint/load.ts";
import { readOutput } from "../checkpoint/node-output.ts";
import { checkContinuable } from "../checkpoint/reconcile.ts";
import { emptyStep, restoreStep, savedValues } from "../checkpoint/restore.ts";
import type { Checkpoint, ResumeRecord, SavedCheckpoint } from "../checkpoint/saved.ts";
import { entryOf, Step, succeedStep, type Transition } from "../checkpoint/step.ts";
import { checkTree, hasCheckpoint, loadLineage, loadTree, type StepTree, toTree } from "../checkpoint/step-tree.ts";
import { START } from "../constants.ts";
import { EmptyInputError } from "../errors.ts";
import { Command } from "../node/command.ts";
import { applyWrites } from "../state/apply.ts";
import { checkObject } from "../state/object-checks.ts";
import { announcePosition } from "./announce.ts";
import type { Attempt } from "./attempt.ts";
import { childHead } from "./child-head.ts";
import { checkContextKeys } from "./context.ts";
import { responseSchemasOf } from "./response-schemas.ts";
import type { Run } from "./run.ts";
import { inputAfterSteering, isPaused, STEERED_INPUT, steeredTurn } from "./steering.ts";
import type { Thread } from "./thread.ts";

const isResume = (input: unknown): input is Command => input instanceof Command && input.resume !== undefined;

const isNothing = (input: unknown): input is null | undefined => input === null || input === undefined;

/** Reads the thread on its current branch. */
const loaderOf = ({ reader, branch }: Thread): Load => onBranch(reader.load, branch);

/** Starts with new input, or with a Command that is no resume, from a saved step or from nothing. */
async function startFrom(run: Run, input: unknown, saved?: SavedCheckpoint, current = true): Promise<Transition> {
  const { graph, thread } = run;
  if (isResume(input)) {
    if (thread !== undefined) throw nothingToResumeError();
    throw new GraphValueError("MISSING_CHECKPOINTER", "Command({ resume }) needs a graph with a checkpointer.");
  }
  const isCommand = input instanceof Command;
  if (isCommand ? input.update === undefined && input.goto.length === 0 : isNothing(input)) throw new EmptyInputError();
  const base = saved === undefined ? emptyStep(graph) : restoreStep(graph, saved, current);
  if (saved !== undefined) announcePosition(run, base);
  if (!isCommand) {
    const step = await inputStep(graph, base, input, thread && loaderOf(thread), run.config.filterInput);
    if (thread === undefined) return { step, entries: [] };
    const dropsStep = run.ownsThread && base.current && base.tasks.length > 0;
    return dropsStep ? inputAfterSteering(run, thread, base, step) : succeedStep(base, step, run, "input");
  }
  if (saved !== undefined) checkContinuable(saved, graph);
  if (saved !== undefined && run.ownsThread) checkContextKeys(saved, run.contextKeys);
  const edited =
    thread === undefined || endsThread(input) ? base : await withPartialsInState(graph, base, loaderOf(thread));
  const transition = replaceStep(edited, run, await commandChange(graph, edited, input, thread && loaderOf(thread)));
  if (thread === undefined) transition.step.checkpoint = undefined;
  return transition;
}

function continueFrom(run: Run, saved: SavedCheckpoint, entries: readonly ThreadEntry[] = []): Transition {
  const { checkpoint } = saved;
  checkContinuable(saved, run.graph);
  if (run.ownsThread) {
    checkContextKeys(saved, run.contextKeys);
    (run.thread as Thread).branch = branchAt(saved, true);
  }
  const step = restoreStep(run.graph, saved, true);
  // A run that reached a breakpoint must stop there again if it is retried. Only a later run passes it.
  step.arrived = checkpoint.source === "loop" && run.made(checkpoint);
  step.arrived ||= step.log.halted && run.owner.config.keepBreakpoints === true;
  return { step, entries };
}

/**
 * A child continues from where the same call of the same task stopped. `again` is true if an earlier attempt made the
 * call.
 */
async function openChild(run: Run, thread: Thread, input: unknown, again: boolean): Promise<Transition> {
  const { caller } = run.place;
  if (!again && !run.stateful) return startFrom(run, input);
  const head = await childHead(run, thread);
  const theirs = head?.checkpoint.caller;
  const same = theirs?.taskId === caller?.taskId && theirs?.unit === caller?.unit && theirs?.nth === caller?.nth;
  if (head === undefined) return startFrom(run, input);
  const parent = run.parent as Attempt;
  const isParentState = input === parent.input && parent.task.trigger !== "send";
  if (!same) return startFrom(run, isParentState ? inputForStateful(input, parent.run.graph, run.graph) : input, head);
  if (isParentState) run.beforeUpdate = await stateBeforeUpdate(parent.step, thread.reader.load);
  return continueFrom(run, head);
}

/**
 * Validates a resume against `tree`, and returns the entries that save it, after those that make the tree the thread's
 * head. Expired interrupts get their default answers. Without a `command`, those are the only answers.
 */
async function resume(
  run: Run,
  command: Command | undefined,
  tree: StepTree,
  binding: Binding | undefined,
  before: (answers: ResumeRecord["answers"]) => readonly ThreadEntry[] = () => [],
): Promise<Transition> {
  const { graph, runId, runKey, contextKeys } = run;
  const { checkpoint, log } = tree.saved;
  checkTree(graph, tree);
  const given = command === undefined ? [] : matchAnswers(tree, command.resume, binding, responseSchemasOf(run));
  refuseLate(tree, given, run.requestedAt);
  const thread = run.thread as Thread;
  const key = run.config.idempotencyKey;
  if (binding !== undefined && key !== undefined) await refuseRepeat(thread.reader, key, tree);
  const matched = [...given, ...defaultAnswers(tree, run.requestedAt)];
  const values = savedValues(tree.saved, graph);
  const result = await readOutput(graph, values, START, command);
  // A reducer or a refinement must refuse the update now, while nothing is saved.
  checkObject(graph.stateChecks, applyWrites(graph.fields, values, [result]), [START], values);
  const answers = Object.fromEntries(matched.map(({ interrupt, value }) => [interrupt.id, value]));
  const tasks = newTasks(tree.tasks, result.routes);
  const resumed: ResumeRecord = { kind: "resumed", runId, runKey, answers, writes: result.writes, tasks, contextKeys };
  const answered = matched.map(({ tree: asker, task, slot, value, expired }) => ({
    at: asker.saved.checkpoint,
    record: { kind: "answered", task, slot, value, ...(expired && { expired }) } as const,
  }));
  const own = answered.filter(({ at }) => at.id === checkpoint.id).map(({ record }) => record);
  const entries = [
    ...before(answers),
    entryOf(checkpoint, resumed, graph),
    ...answered.map(({ at, record }) => entryOf(at, record)),
  ];
  const transition = continueFrom(run, { checkpoint, log: [...log, resumed, ...own] }, entries);
  if (command !== undefined && result.writes.length === 0)
    thread.stillOpen = new Set(openIds(tree).filter((id) => !(id in answers)));
  thread.hasExpired = matched.length > given.length;
  if (result.writes.length + tasks.length > 0) {
    const holdsTargets = given.some(({ interrupt }) => interrupt.response_schema !== undefined);
    transition.step.beforeResume = { values, taskCount: tree.tasks.length, holdsTargets };
  }
  return transition;
}

/** Answers a step that is not the thread's head: on its own branch if it is still open there, and otherwise on a fork. */
async function resumeOlder(
  run: Run,
  thread: Thread,
  command: Command,
  root: SavedCheckpoint,
  target: Checkpoint,
  binding: Binding | undefined,
): Promise<Transition> {
  const { load } = thread.reader;
  if (isBranchEnd(toTree(root))) {
    const end = await loadTree(root, onBranch(load, branchAt(root, true)), "now");
    if (hasCheckpoint(end, target.id) && answersOpen(end, command.resume)) {
      const { tree, entries } = reopenBranch(end, run);
      return resume(run, command, tree, target.ns === "" ? binding : undefined, () => entries);
    }
  }
  const fork = forkTree(await rewind(root, target.id, command.resume, load), run, true);
  const before = (answers: ResumeRecord["answers"]): ThreadEntry[] => [
    entryOf(root.checkpoint, { kind: "forked", answers }),
    ...entriesOfTree(fork),
  ];
  return resume(run, command, fork, undefined, before);
}

/** Continues the unfinished end of an older branch, or else replays an older step on a fork. */
function continueOlder(run: Run, root: StepTree, target: Checkpoint): Transition {
  checkTree(run.graph, root);
  if (target.ns === "" && isBranchEnd(root)) {
    const { tree, entries } = reopenBranch(root, run);
    return continueFrom(run, tree.saved, entries);
  }
  const replay = forkTree(root, run, false);
  return continueFrom(run, replay.saved, entriesOfTree(replay));
}

/** A paused thread keeps its steered messages until it resumes. The run then gets an empty step with no checkpoint. */
async function startSteered(run: Run, head: SavedCheckpoint | undefined): Promise<Transition> {
  const base = head === undefined ? emptyStep(run.graph) : restoreStep(run.graph, head, true);
  const turn = isPaused(base) ? undefined : await steeredTurn(run, base);
  if (turn !== undefined && head !== undefined) announcePosition(run, base);
  return turn ?? { step: new Step(base.number, base.values, { tasks: [] }, []), entries: [] };
}

const belongsTo = ({ checkpoint, log }: SavedCheckpoint, run: Run): boolean =>
  run.made(checkpoint) || log.some((record) => record.kind === "resumed" && run.made(record));

async function openThread(run: Run, thread: Thread, input: unknown, binding: Binding | undefined): Promise<Transition> {
  const { checkpoint_id: id, checkpoint_ns: ns = "" } = run.config.configurable ?? {};
  const head = await thread.head(run.graph);
  if (head !== undefined && run.config.idempotencyKey !== undefined && belongsTo(head, run))
    return continueFrom(run, head);
  thread.branch = branchAt(head, true);
  if (input === STEERED_INPUT) return startSteered(run, head);
  const load = loaderOf(thread);

  let target = id || ns ? await loadExisting(load, ns, id || undefined) : head;
  if (target === undefined) return startFrom(run, input);
  const continues = isResume(input) || isNothing(input);
  if (continues && target !== head) target = await latestCopy(target, load);
  let lineage = target === head ? undefined : await loadLineage(target, load);
  if (lineage !== undefined && (await thread.migration.migrate(lineage.root.saved, run.graph)) !== lineage.root.saved) {
    lineage = await loadLineage(await loadExisting(load, target.checkpoint.ns, target.checkpoint.id), load);
  }
  const root = lineage?.root.saved ?? target;

  if (lineage === undefined || lineage.current) {
    if (isResume(input)) return resume(run, input, await loadTree(root, load, "now"), binding);
    if (!continues) return startFrom(run, input, root);
    const tree = mayHaveExpired(root, run.requestedAt) ? await loadTree(root, load, "now") : undefined;
    const hasDefaults = tree !== undefined && defaultAnswers(tree, run.requestedAt).length > 0;
    return hasDefaults ? resume(run, undefined, tree, undefined) : continueFrom(run, root);
  }
  if (isResume(input)) return resumeOlder(run, thread, input, root, target.checkpoint, binding);
  if (continues) return continueOlder(run, lineage.root, target.checkpoint);
  const current = isBranchEnd(lineage.root);
  thread.branch = branchAt(root, current);
  return startFrom(run, input, root, current);
}

/** What `firstStep` needs to know about how the run opened its thread. */
export interface Opening {
  /** For a run that has taken its thread, and whose input is an answer without an id. */
  readonly binding?: Binding | undefined;
  /** For a child: whether an earlier attempt of its task made the same call. */
  readonly again?: boolean;
}

/** Works out, from a run's input and what its thread holds, the step with which it begins. */
export async function firstStep(run: Run, input: unknown, { binding, again = false }: Opening): Promise<Step> {
  const { thread, events } = run;
  const { step, entries } = await (thread === undefined
    ? startFrom(run, input)
    : run.ownsThread
      ? openThread(run, thread, input, binding)
      : openChild(run, thread, input, again));
  const migrations = (run.ownsThread && thread?.migration.take(step)) || [];
  if (thread !== undefined && entries.length + migrations.length > 0) {
    thread.stage([...entries, ...migrations]);
    if (run.stateful && !run.ownsThread) thread.advanceStateful(step.checkpoint as Checkpoint);
  }
  // New input is saved together with the checkpoint after it, before any node runs.
  if (step.takesInput && !step.current) return step;
  await thread?.save();
  // What an entrypoint holds as it starts is the result of its last call.
  if (run.graph.entrypoint === undefined) events?.emit("values", { step: step.number - 1, values: step.values });
  return step;
}
