import { stateAt, type TraceEvent, type TraceOrigin } from "@pawl/trace/format";
import { noteEdits } from "./edits.ts";
import { idOf, START } from "./node-id.ts";
import { type Saved, type Span, type Status, type Step, type Thread, type Visit, walkSpans } from "./thread.ts";

function addStep(thread: Thread, id: string, parent: Step | undefined, time: number): Step {
  const step: Step = {
    id,
    kind: "open",
    checkpointId: parent?.checkpointId,
    parent,
    children: [],
    time,
    values: parent?.values ?? {},
    changes: [],
    next: [],
    tasks: [],
    visits: new Map(),
    replies: new Map(),
    answers: [],
    tokens: 0,
  };
  (parent?.children ?? thread.roots).push(step);
  thread.steps.set(id, step);
  return step;
}

function reach(thread: Thread, step: Step, runId: string): Step {
  thread.head = step;
  thread.refusal = undefined;
  if (thread.running.has(runId)) thread.running.set(runId, step);
  step.ending = undefined;
  return step;
}

/** The unfinished step after a checkpoint of the outermost graph, which a run is now working on. */
export function openStep(thread: Thread, checkpointId: string, { time, runId }: TraceOrigin): Step {
  const saved = thread.checkpoints.get(checkpointId);
  const id = `${checkpointId}+`;
  const known = saved?.open ?? thread.steps.get(id);
  const step = known?.kind === "open" ? known : addStep(thread, id, saved?.step, time);
  if (saved !== undefined) saved.open = step;
  return reach(thread, step, runId);
}

/** What a node did from a checkpoint, made on first use. */
export function visitOf(thread: Thread, step: Step, checkpointId: string, nodeId: string): Visit {
  const from = thread.checkpoints.get(checkpointId)?.original ?? checkpointId;
  const key = `${from} ${nodeId}`;
  const visit = step.visits.get(key) ?? { nodeId, tasks: new Map(), sends: 0, from: thread.checkpoints.get(from) };
  step.visits.set(key, visit);
  if (!thread.seen.has(nodeId)) {
    thread.seen.set(nodeId, new Set());
    thread.seenCount++;
  }
  return visit;
}

/** Notes that a node finished, and where it chose to go. */
export function noteRoutes(thread: Thread, visit: Visit, targets: readonly string[], followsEdges = true): void {
  visit.followsEdges ||= followsEdges;
  visit.routes ??= new Set();
  const seen = thread.seen.get(visit.nodeId);
  for (const target of targets) {
    visit.routes.add(target);
    if (seen?.has(target) !== false) continue;
    seen.add(target);
    thread.seenCount++;
  }
}

/** Marks a step's spans that have some status as stopped. */
export function stopSpans(step: Step, status: Status): void {
  for (const [span] of walkSpans(step.tasks)) if (span.status === status && !span.restarted) span.status = "stopped";
}

/**
 * Marks as waiting the spans that never ended and have an open wait within them, and says whether there were any. That is
 * how a saved thread looks while its run waits in a process.
 */
function keepSleeping(spans: readonly Span[]): boolean {
  const sleepers = spans.filter((span) => span.status === "running" && keepSleeping(span.children));
  for (const span of sleepers) span.status = "waiting";
  return sleepers.length > 0 || spans.some(({ kind, end }) => kind === "wait" && end === undefined);
}

/**
 * The step that a checkpoint comes after. An edit or new input takes the place of a branch's unfinished work, which
 * can happen once. A run's fork leaves that work as it is, and has tasks of its own.
 */
function stepBefore(thread: Thread, event: TraceEvent<"checkpoint">, parent: Saved | undefined): Step | undefined {
  const open = parent?.open;
  if (open === undefined || open.children.length > 0) return parent?.step;
  if (event.source === "fork" && !event.next.some(({ id }) => parent?.next.has(id))) return parent?.step;
  if (open !== thread.head && open.tasks.every(({ status }) => status === "done")) return parent?.step;
  stopSpans(open, "waiting");
  return open;
}

function finishStep(thread: Thread, event: TraceEvent<"checkpoint">, saved: Saved, parent: Saved | undefined): Step {
  const { id, source, changes, next, time } = event;
  const open = source === "loop" ? parent?.open : undefined;
  const step = open ?? addStep(thread, id, stepBefore(thread, event, parent), time);
  if (open !== undefined && parent !== undefined) parent.open = undefined;
  const kind = source === "loop" && parent?.source === "input" ? "input" : source === "resume" ? "fork" : source;
  Object.assign(step, { id, checkpointId: id, kind, values: saved.values, changes, next });
  step.replies.clear();
  thread.steps.set(id, step);
  return reach(thread, step, event.runId);
}

/** Keeps a checkpoint's state, and for the outermost graph ends a step with it. */
export function addCheckpoint(thread: Thread, event: TraceEvent<"checkpoint">): void {
  if (thread.checkpoints.has(event.id)) return;
  const parent = thread.checkpoints.get(event.parentId ?? "");
  const saved: Saved = {
    values:
      thread.outer?.checkpoints.get(event.id)?.values ?? stateAt(event, (id) => thread.checkpoints.get(id)?.values),
    source: event.source,
    next: new Map(event.next.map((task, place) => [task.id, { ...task, place }])),
    sends: new Map(),
  };
  for (const { node, trigger } of event.next) {
    if (trigger === "send") saved.sends.set(node, (saved.sends.get(node) ?? 0) + 1);
  }
  thread.checkpoints.set(event.id, saved);
  const left = thread.checkpoints.get(parent?.original ?? "") ?? parent;
  if (event.source === "loop" && left !== undefined) left.ledTo = event.next;

  // A copied checkpoint adds no step. The branch's unfinished step continues from it.
  if (event.source === "resume" && parent !== undefined) {
    Object.assign(saved, { step: parent.step, open: parent.open, original: parent.original ?? event.parentId });
    if (saved.open !== undefined) saved.open.checkpointId = event.id;
    parent.open = undefined;
    return;
  }
  // A run's first checkpoint holds the state before its input, which the step before it shows already.
  if (event.source === "input") {
    if (event.ns === "") saved.step = stepBefore(thread, event, parent);
    return;
  }
  if (event.ns === "") saved.step = finishStep(thread, event, saved, parent);
  const caller = thread.callers.get(event.ns);
  const step = saved.step ?? caller?.step;
  if (parent?.source === "input" && step !== undefined && (event.ns === "" || caller?.nodeId !== undefined)) {
    const targets = event.next.map(({ node }) => idOf(node, caller?.nodeId));
    noteRoutes(thread, visitOf(thread, step, event.parentId ?? "", idOf(START, caller?.nodeId)), targets);
  }
}

/** Notes the answers that a run brought. Their interrupts close at once, also in the step that its fork is a copy of. */
export function noteAnswers(thread: Thread, event: TraceEvent<"resume">): Step {
  const step = openStep(thread, event.checkpointId, event);
  step.answers.push(...Object.values(event.answers));
  const forked = step.parent?.kind === "fork" ? step.parent.parent?.children : undefined;
  for (const asker of [step, ...(forked ?? [])]) {
    for (const task of asker.tasks) {
      const ids = task.interrupts?.flatMap(({ id }) => (Object.hasOwn(event.answers, id) ? id : []));
      if (ids?.length) task.answered = [...(task.answered ?? []), ...ids];
      noteEdits(step, task, event.answers);
    }
  }
  return step;
}

/** Starts a run. If it is running already, this is its next attempt, and the process of the last one died. */
export function startRun(thread: Thread, { runId }: TraceEvent<"run:start">): void {
  const cutOff = thread.running.get(runId);
  if (cutOff !== undefined) stopSpans(cutOff, "running");
  thread.running.set(runId, undefined);
}

/** Ends a run at the step that it reached. One that failed before any step, as for a bad answer, changes none. */
export function endRun(thread: Thread, { runId, status, error, refused }: TraceEvent<"run:end">): void {
  const step = thread.running.get(runId);
  thread.running.delete(runId);
  if (step === undefined) {
    thread.refusal = status === "failed" ? error : undefined;
    return;
  }
  const sleeps = status === "stopped" && keepSleeping(step.tasks);
  stopSpans(step, "running");
  // If only the node can validate an answer, the refusal comes after its step has started.
  if (refused) thread.refusal = error;
  step.ending = refused || sleeps ? { status: "paused" } : { status, error };
}
