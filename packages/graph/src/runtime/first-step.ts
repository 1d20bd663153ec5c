import { isDeepStrictEqual } from "node:util";
import { GraphValueError } from "@pawl/base";
import { matchAnswers, nothingWaiting, rewind } from "../checkpoint/answers.ts";
import type { LogRecord, SavedCheckpoint, ThreadEntry } from "../checkpoint/checkpointer.ts";
import { commandStep, inputStep } from "../checkpoint/input-step.ts";
import { readOutput } from "../checkpoint/node-output.ts";
import { newTasks } from "../checkpoint/replace-step.ts";
import { checkNodesExist, checkTree, emptyStep, restoreStep, restoreWritten } from "../checkpoint/restore.ts";
import type { Step } from "../checkpoint/step.ts";
import { savedValues } from "../checkpoint/step-log.ts";
import {
  entriesOfTree,
  forkTree,
  type Load,
  loadExisting,
  loadLineage,
  loadTree,
  type StepTree,
} from "../checkpoint/step-tree.ts";
import { storableRecord } from "../checkpoint/storable.ts";
import { START } from "../constants.ts";
import { EmptyInputError } from "../errors.ts";
import { Command } from "../node/command.ts";
import type { Run } from "./run.ts";
import type { Thread } from "./thread.ts";

const isResume = (input: unknown): input is Command => input instanceof Command && input.resume !== undefined;

/** Starts from `base` with new input, or with a Command that is no resume. */
function startFrom(base: Step, input: unknown): Promise<Step> {
  if (isResume(input)) {
    if (base.run.thread !== undefined) throw nothingWaiting();
    throw new GraphValueError("MISSING_CHECKPOINTER", "Command({ resume }) needs a graph with a checkpointer.");
  }
  if (base.checkpoint !== undefined) base.announcePosition();
  if (!(input instanceof Command)) {
    if (input === null || input === undefined) throw new EmptyInputError();
    return inputStep(base, input);
  }
  if (input.update === undefined && input.goto.length === 0) throw new EmptyInputError();
  return commandStep(base, input);
}

function continueFrom(run: Run, saved: SavedCheckpoint): Step {
  const step = restoreStep(run, saved, true);
  checkNodesExist(run.graph, step.tasks);
  restoreWritten(run, saved);
  return step;
}

/** A child goes on from where the same call of the same task got to, whatever input it is given this time. */
async function openChild(run: Run, thread: Thread, input: unknown): Promise<Step> {
  const scope = run.parent;
  const again = scope?.restarted || scope?.attempt.step.restored || scope?.attempt.number !== 1;
  const head = again || run.graph.options.checkpointer === true ? await thread.load(run.place.ns) : undefined;
  if (head === undefined) return startFrom(emptyStep(run), input);
  if (isDeepStrictEqual({ ...head.checkpoint.caller }, run.place.caller)) return continueFrom(run, head);
  return startFrom(restoreStep(run, head, true), input);
}

/** Checks a resume, and only then stages it: on the paused step itself, or on a fork if the thread has moved on. */
async function resume(run: Run, thread: Thread, command: Command, paused: StepTree, fork: boolean): Promise<Step> {
  const { graph } = run;
  checkTree(graph, paused);
  const tree = fork ? forkTree(paused, run.id, true) : paused;
  const answers = matchAnswers(tree, command.resume);
  const { checkpoint, log } = tree.saved;
  const { writes, routes } = await readOutput(graph, savedValues(tree.saved, graph), START, command);
  const resumed: LogRecord = {
    kind: "resumed",
    runId: run.id,
    answers: Object.fromEntries(answers.map(({ question, value }) => [question.id, value])),
    writes,
    tasks: newTasks(tree.tasks, routes),
  };
  const records = answers.map(({ asker: { saved }, task, question, value }) => ({
    ns: saved.checkpoint.ns,
    checkpointId: saved.checkpoint.id,
    record: { kind: "answer", task, slot: question.slot, value } as const,
  }));
  const own = records.filter(({ checkpointId }) => checkpointId === checkpoint.id).map(({ record }) => record);
  const step = continueFrom(run, { checkpoint, log: [...log, resumed, ...own] });
  const marker: ThreadEntry = { ns: "", checkpointId: checkpoint.id, record: storableRecord(graph, resumed) };
  thread.stage([...(fork ? entriesOfTree(tree) : []), marker, ...records]);
  return step;
}

function belongsTo({ checkpoint, log }: SavedCheckpoint, runId: string): boolean {
  return checkpoint.runId === runId || log.some((record) => record.kind === "resumed" && record.runId === runId);
}

async function openThread(run: Run, thread: Thread, input: unknown): Promise<Step> {
  const load: Load = (ns, id) => thread.load(ns, id);
  const { checkpoint_id: id, checkpoint_ns: ns = "" } = run.config.configurable ?? {};
  const head = await load("");
  if (head !== undefined && belongsTo(head, run.id)) return continueFrom(run, head);

  const target = id || ns ? await loadExisting(load, ns, id || undefined) : head;
  if (target === undefined) return startFrom(emptyStep(run), input);
  const lineage = target === head ? undefined : await loadLineage(target, load);
  const current = lineage?.current ?? true;
  const root = lineage?.root.saved ?? target;

  if (isResume(input)) {
    const paused = current ? loadTree(root, load, "now") : rewind(root, target.checkpoint.id, input.resume, load);
    return resume(run, thread, input, await paused, !current);
  }
  if (input !== null && input !== undefined) return startFrom(restoreStep(run, root, current), input);
  if (lineage === undefined || current) return continueFrom(run, root);
  checkTree(run.graph, lineage.root);
  const replay = forkTree(lineage.root, run.id, false);
  thread.stage(entriesOfTree(replay));
  return continueFrom(run, replay.saved);
}

/** Works out, from a run's input and what its thread holds, the step with which it begins. */
export async function firstStep(run: Run, input: unknown): Promise<Step> {
  const { thread, events } = run;
  const step = await (thread === undefined
    ? startFrom(emptyStep(run), input)
    : thread.owner === run
      ? openThread(run, thread, input)
      : openChild(run, thread, input));
  // New input is saved together with the checkpoint after it, before any node runs.
  if (step.tasks[0]?.trigger === "input" && !step.restored) return step;
  await thread?.save();
  events?.emit("values", { step: step.number - 1, values: step.values });
  return step;
}
